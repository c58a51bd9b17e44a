"""The palette's screen, and its search."""

import math
from collections.abc import Callable

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.core.input import Devices, Input
from ecsworld.ecs.world import World
from ecsworld.screens.dialog import title_bar
from ecsworld.screens.page import Page
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Button, Column, Grid, Image, Row, Scroll, Text, TextField, Widget
from ecsworld.widgets.block_icons import BlockIcons
from ecsworld.widgets.scroll import BAR_ROOM, reveal

TILE, SPACING = 26, 2
COLUMNS, MAX_ROWS = 12, 6
HINT = "Click: into the chosen slot · 1 to 9: into that slot · Enter: take and close"
PAD_HINT = "X: into the chosen slot · LB, RB: another slot · A: take and close"
_PITCH = TILE + SPACING


def holdable_blocks(blocks: BlockIds) -> list[str]:
    """The blocks that a hotbar can hold. Placeholders are not listed."""
    return [name for name in blocks if blocks.type(name).shape != "empty"]


def search(names: list[str], text: str) -> list[str]:
    """The names that contain every word. An exact match comes first, and then prefix matches."""

    def plain(name: str) -> str:
        return " ".join(name.casefold().replace("_", " ").split())

    def rank(name: str) -> tuple[bool, bool]:
        short = plain(name.rpartition(":")[2])
        return short != wanted, not short.startswith(wanted)

    wanted = plain(text)
    return sorted((name for name in names if all(word in plain(name) for word in wanted.split())), key=rank)


class PaletteScreen(Page):
    """Typing always goes to the search, while the arrows and the pointer highlight a block."""

    def __init__(self, world: World, bar: Hotbar) -> None:
        self._blocks, self._icons, self._bar = world.resource(BlockIds), world.resource(BlockIcons), bar
        self.field = TextField(placeholder="Type to search", max_length=64)
        self.grid, self.slots = Grid(gap=SPACING), Row(gap=SPACING, align="center")
        self._list = Scroll(self.grid)
        self.names: list[str] = []
        self._highlighted = 0
        self._listed_for: object = None
        self._slot_names: list[str] = []
        super().__init__(
            world,
            Column(
                title_bar("Blocks"),
                self.field,
                self._list,
                Text(self._caption, color="accent", align="center", wrap=False),
                self.slots,
                Text(
                    lambda world: PAD_HINT if world.resource(Devices).using_pad else HINT, color="faint", align="center"
                ),
                width=COLUMNS * _PITCH - SPACING + BAR_ROOM,
            ),
        )
        self.set_focus(self.field)

    def refresh(self) -> bool:
        if self._listed_for != (self._blocks.version, self.field.value):
            self._listed_for = self._blocks.version, self.field.value
            self._list_blocks()
        if self._slot_names != self._bar.slots:
            self._slot_names = list(self._bar.slots)
            self.slots.set_children(self._slot(slot, name) for slot, name in enumerate(self._slot_names))
        return super().refresh()

    def set_hover(self, widget: Widget | None) -> bool:
        if widget is not None and widget is not self.hover and widget.parent is self.grid:
            self._highlight(self.grid.children.index(widget))
        return super().set_hover(widget)

    def on_pick(self, widget: Widget) -> None:
        """The search keeps the focus."""

    def on_click_outside(self) -> None:
        self.close()

    def on_text(self, text: str) -> None:
        # A digit may also be part of a name, such as wool_2.
        names = self.field.value and search(holdable_blocks(self._blocks), self.field.value + text)
        if text in map(str, range(1, len(self._bar.slots) + 1)) and not names:
            self._put_in_slot(self._highlighted, int(text) - 1)
        else:
            super().on_text(text)

    def on_key(self, key: KeyPress) -> None:
        columns = self.grid.count
        page = columns * (self._list.box.height // _PITCH + 1)
        moves = {"left": -1, "right": 1, "up": -columns, "down": columns, "pageup": -page, "pagedown": page}
        if key.name in moves and not (key.ctrl or key.shift):
            self.set_hover(None)
            if self.names:
                self._highlight(max(min(self._highlighted + moves[key.name], len(self.names) - 1), 0))
                reveal(self.grid.children[self._highlighted])
        elif key.name == "tab" and self._bar.slots:
            self._bar.selected = (self._bar.selected + (-1 if key.shift else 1)) % len(self._bar.slots)
        elif key.name == "enter" or key.pad == "pad_x":
            self._put_in_slot(self._highlighted, self._bar.selected)
            if key.name == "enter" and self.names:
                self.close()
        elif key.name == "escape" or key.pad in self.world.resource(Input).keys("palette"):
            self.close()
        else:
            self.field.on_key(key, self)

    def _caption(self, world: World) -> str:
        return self._icons.title(self.names[self._highlighted]) if self.names else "No block matches"

    def _highlight(self, number: int) -> None:
        for each, selected in ((self._highlighted, False), (number, True)):
            for tile in self.grid.children[each : each + 1]:
                tile.assign("selected", selected)
        self._highlighted = number

    def _put_in_slot(self, number: int, slot: int) -> None:
        if self.names and self._bar.slots:
            self._highlight(number)
            self._bar.selected = slot % len(self._bar.slots)
            self._bar.slots[self._bar.selected] = self.names[number]

    def _slot(self, slot: int, name: str) -> Button:
        tile = _tile(self._icons.known(name), lambda world: setattr(self._bar, "selected", slot), str(slot + 1))
        tile.selected = lambda world: self._bar.selected == slot
        return tile

    def _list_blocks(self) -> None:
        def tile(number: int, name: str) -> Button:
            return _tile(name, lambda world: self._put_in_slot(number, self._bar.selected))

        holdable = holdable_blocks(self._blocks)
        self.names = search(holdable, self.field.value)
        # It keeps its height while a search narrows.
        self._list.height = min(math.ceil(len(holdable) / COLUMNS), MAX_ROWS) * _PITCH - SPACING
        self.grid.set_children(tile(number, name) for number, name in enumerate(self.names))
        self._list.offset = 0
        self.set_hover(None)
        self._highlight(0)


def _tile(block: str | None, action: Callable[[World], object], number: str = "") -> Button:
    return Button(Image(block, text=number), action, width=TILE, height=TILE)
