"""The inspector's screen: a panel at the side that shows the list or one entity."""

import re

from ecsworld.core.input import Input
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.inspector.entity_view import EntityView
from ecsworld.inspector.field_row import FieldRow
from ecsworld.inspector.list_view import ListView
from ecsworld.inspector.picking import entity_at
from ecsworld.inspector.value_box import HEIGHT, ValueBox
from ecsworld.screens.page import MARGIN, Page, unit_of
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Button, Checkbox, Column, Row, Widget
from ecsworld.widgets.scroll import reveal

_PADDING = 4
_NARROWEST, _WIDEST = 144, 230
_SHARE_OF_VIEW = 0.4
_PASSTHROUGH_ACTIONS = ("picture", "debug", "debug_view")


class InspectorScreen(Page):
    anchor = "top_right"

    def __init__(self, world: World) -> None:
        self.list = ListView(world, self.go_to)
        self.view: EntityView | None = None
        self._trail: list[Entity] = []
        """The entities that Back returns through, and last the one that is shown."""
        self._toggled: set[str] = set()
        self._back = Button("Back", lambda _: self.go_back(), height=HEIGHT, width=34)
        pause = Checkbox("Pause", lambda world: self in world.resource(Time).pauses, self._pause, height=HEIGHT)
        close = Button("x", height=HEIGHT, width=HEIGHT, tooltip="Close")
        self._top, self._panel = Row(self._back, pause, close, gap=2), Column(gap=3)
        super().__init__(world, self._panel, padding=_PADDING)
        actions = world.resource(Input)
        self.passthrough_actions = [
            name
            for name in filter(actions.has, _PASSTHROUGH_ACTIONS)
            if all(re.fullmatch("f[0-9]+", key) for key in actions.keys(name))
        ]
        self._trail += filter(None, [entity_at(world, actions.pointer)])
        self._show()

    def go_to(self, entity: Entity) -> None:
        if self._trail[-1:] != [entity]:
            self._trail.append(entity)
            self._show()

    def go_back(self) -> None:
        del self._trail[-1:]
        self._show()

    def search_for(self, text: str) -> None:
        self._trail.clear()
        self.list.field.value = text
        self._show()

    def refresh(self) -> bool:
        if self._panel.width != self._width():
            self._show()
        (self.view or self.list).sync()
        changed = super().refresh()
        # Or the rest of what is being typed would go into whichever field took its place.
        if changed and self.view is not None and self.focus not in (None, *self.root.walk()):
            self.set_focus(self._back)
        return changed

    def update(self) -> bool:
        row = self._focused_row()
        before = None if row is None else row.refusal.box.height
        if (changed := super().update()) and row is not None and row.refusal.box.height > (before or 0):
            reveal(row)
        return changed

    def set_focus(self, widget: Widget | None) -> None:
        if widget is not self.focus:
            if isinstance(self.focus, ValueBox):
                self.focus.discard()
            elif (row := self._focused_row()) is not None:
                row.refusal.text = ""
        super().set_focus(widget)

    def on_key(self, key: KeyPress) -> None:
        name = key.pad or key.name
        if name in self.world.resource(Input).keys("inspector") and not self.is_typed(key):
            self.close()
        elif key.pad == "pad_b" and self.view is not None:
            if self.focus is None or not self.focus.on_key(key, self):
                self.go_back()
        else:
            super().on_key(key)

    def on_text(self, text: str) -> None:
        if self.view is None and text.strip():
            self.set_focus(self.list.field)
        super().on_text(text)

    def on_click_outside(self) -> None:
        if (entity := entity_at(self.world, self.modals.pointer)) is not None:
            self.go_to(entity)

    def on_close(self) -> None:
        """Its rows would keep a plugin's old classes in memory."""
        super().on_close()
        self._trail.clear()
        self._show()

    def _show(self) -> None:
        self._panel.width = width = self._width()
        self.view = None
        for entity in self._trail[-1:]:
            self.view = EntityView(self.world, entity, width, self._toggled, self.go_to, self.search_for)
        self._back.visible = self.view is not None
        self._panel.set_children(self._top, self.view or self.list)
        self.set_hover(None)
        self.set_focus(self.list.field if self.view is None else self._back)

    def _width(self) -> int:
        share = int(self.world.resource(Screen).width / unit_of(self.world) * _SHARE_OF_VIEW)
        return min(max(share - MARGIN - 2 * _PADDING, _NARROWEST), _WIDEST)

    def _pause(self, world: World, on: bool) -> None:
        pauses = world.resource(Time).pauses
        pauses.add(self) if on else pauses.discard(self)

    def _focused_row(self) -> FieldRow | None:
        around = () if self.focus is None else self.focus.ancestors()
        return next((each for each in around if isinstance(each, FieldRow)), None)
