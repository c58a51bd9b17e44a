"""The built-in menus' frame: a title, a scrolling list, a line for tooltips and errors, and a row of buttons."""

from collections.abc import Callable, Collection

from ecsworld.core.hud import EVERYTHING
from ecsworld.ecs.world import World
from ecsworld.screens.page import Page
from ecsworld.ui.canvas import Canvas
from ecsworld.widgets import Button, Column, Row, Scroll, Text, Widget
from ecsworld.widgets.container import Children

_MAX_LIST_HEIGHT = 240


def title_bar(title: str, status: Widget | None = None) -> Widget:
    rule = Row(Column(width=24, background="accent"), Column(grow=True, background="control"), height=1, gap=0)
    return Column(Row(Text(title, size=2, wrap=False, grow=True), status), rule, Column(height=1), gap=1)


class Dialog(Page):
    hides: Collection[str] = (*EVERYTHING, "messages")

    def __init__(self, world: World, title: str, rows: Children, buttons: Children = (), width: int = 260) -> None:
        self.list = Scroll(rows, gap=2, max_height=_MAX_LIST_HEIGHT)
        self.status = Text(color="error", wrap=False)
        # A blank line keeps the tooltip's place, so that nothing jumps when one shows.
        footer = Text(
            lambda _: self.error() or self.tooltip() or " " * self.has_tooltips,
            color=lambda _: "error" if self.error() else "muted",
        )
        self.has_tooltips = False
        super().__init__(world, Column(title_bar(title, self.status), self.list, footer, Row(buttons), width=width))

    def error(self) -> str:
        """Shown in red, in place of any tooltip."""
        return ""

    def tooltip(self) -> str:
        text = (self.hover or self.focus or self.root).tooltip
        self.has_tooltips |= bool(text)
        return text

    def paint_tooltip(self, canvas: Canvas, widget: Widget | None) -> None:
        """It has a line for that."""


class MessageDialog(Dialog):
    def __init__(self, world: World, title: str, text: str) -> None:
        super().__init__(world, title, text, Button("OK"), width=300)


class ConfirmDialog(Dialog):
    """Asks before something that cannot be undone. Cancel has the focus, so Enter alone is safe."""

    def __init__(
        self, world: World, title: str, text: str, verb: str, action: Callable[[], object], width: int = 230
    ) -> None:
        def confirm(world: World) -> None:
            self.close()
            action()

        super().__init__(world, title, [text, " "], [Button("Cancel"), Button(verb, confirm, color="error")], width)
