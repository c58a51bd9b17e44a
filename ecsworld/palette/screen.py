"""The palette's screen, and its search."""

import math
from collections.abc import Callable, Hashable

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.ecs.world import World
from ecsworld.hud.block_icons import ICON_SIZE, BlockIcons
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.dialog import Title
from ecsworld.ui.layout import Panel, Row, ScrollList
from ecsworld.ui.modal import Modal
from ecsworld.ui.text_field import TextField
from ecsworld.ui.theme import ACCENT, BACKDROP, FAINT, WHITE
from ecsworld.ui.widget import KeyPress, Widget
from ecsworld.ui.widgets import Button, Label

TILE, SPACING = 26, 2
COLUMNS, MAX_ROWS = 12, 6
HINT = "Click: into the chosen slot · 1 to 9: into that slot · Enter: take and close"
_PADDING, _SCROLL_BAR = 10, 6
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


class BlockTile(Button):
    height = TILE

    def __init__(self, icons: BlockIcons, block: str, action: Callable[[], object], number: str = "") -> None:
        super().__init__(block, action, width=TILE)
        self._icons, self._number = icons, number

    def paint(self, canvas: Canvas) -> None:
        self.paint_background(canvas)
        self._icons.paint(canvas, self.x + (TILE - ICON_SIZE) // 2, self.y + (TILE - ICON_SIZE) // 2, self.label)
        for shift, color in ((1, (0.0, 0.0, 0.0, 0.8)), (0, ACCENT if self.focused else WHITE)):
            canvas.text(self.x + 2 + shift, self.y + shift, self._number, color)


class PaletteScreen(Modal):
    """Typing always goes to the search, while the arrows and the pointer highlight a block."""

    hides = ("hotbar",)

    def __init__(self, world: World, bar: Hotbar) -> None:
        self._blocks, self._icons, self._bar = world.resource(BlockIds), world.resource(BlockIcons), bar
        self.field = TextField(placeholder="Type to search", on_change=lambda text: self._rebuild_grid(), max_length=64)
        self.grid = ScrollList((), TILE, SPACING, fill=True)
        self.caption, self.slots = Label("", ACCENT, 0.5, one_line=True), Row(gap=SPACING)
        self.tiles: list[BlockTile] = []
        self._highlighted, self._columns, self._rows = 0, COLUMNS, MAX_ROWS
        self._built_for: Hashable = None
        self._last_hover: Widget | None = None
        hotbar, hint = Row(Label(""), self.slots, Label(""), gap=0), Label(HINT, FAINT, 0.5)
        rows = Title("Blocks"), self.field, self.grid, self.caption, hotbar, hint
        super().__init__(Panel(*rows, gap=4, padding=_PADDING))

    @property
    def highlighted(self) -> BlockTile | None:
        return self.tiles[self._highlighted] if self.tiles else None

    def repaint_key(self) -> Hashable:
        return self._icons.version, self._bar.selected, *self._bar.slots

    def layout(self, width: int, height: int) -> None:
        edges = 2 * _PADDING + _SCROLL_BAR - SPACING
        self._columns = max(min((width - 8 - edges) // _PITCH, COLUMNS), 1)
        self.width = self._columns * _PITCH + edges
        if self._built_for != (self._blocks.version, self._columns):
            self._rebuild_grid()
        if [tile.label for tile in self.slots.children] != self._bar.slots:
            self.slots.children = [self._slot(slot, name) for slot, name in enumerate(self._bar.slots)]
            self.slots.fixed_width = len(self._bar.slots) * _PITCH - SPACING
        if self.hover is not self._last_hover and isinstance(self.hover, BlockTile) and self.hover in self.tiles:
            self._highlighted = self.tiles.index(self.hover)
        self.focus, self._last_hover = self.field, self.hover
        self.caption.label = self._icons.title(self.highlighted.label) if self.highlighted else "No block matches"
        super().layout(width, height)
        rows = min((height - 8 - self.root.height + self.grid.height + SPACING) // _PITCH, self._rows)
        self.grid.max_height = max(rows, 1) * _PITCH - SPACING
        super().layout(width, height)

    def paint(self, canvas: Canvas) -> None:
        for tile in (self.highlighted, *self.slots.children[self._bar.selected :][:1]):
            if tile is not None:
                tile.focused = True
        canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, BACKDROP)
        super().paint(canvas)

    def on_click_outside(self) -> None:
        self.close()

    def on_text(self, text: str) -> None:
        # A digit may also be part of a name, such as wool_2.
        names = self.field.text and search(holdable_blocks(self._blocks), self.field.text + text)
        if text in map(str, range(1, len(self._bar.slots) + 1)) and not names:
            self._put_in_slot(self._highlighted, int(text) - 1)
        else:
            self.field.on_text(text)

    def on_key(self, key: KeyPress) -> None:
        page = self._columns * (self.grid.height // _PITCH + 1)
        moves = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns, "pageup": -page, "pagedown": page}
        if key.name in moves and not (key.ctrl or key.shift):
            self._highlighted, self.hover = max(min(self._highlighted + moves[key.name], len(self.tiles) - 1), 0), None
            if self.highlighted is not None:
                self.grid.scroll_to(self.highlighted)
        elif key.name == "tab" and self._bar.slots:
            self._bar.selected = (self._bar.selected + (-1 if key.shift else 1)) % len(self._bar.slots)
        elif key.name == "enter" and self.tiles:
            self._put_in_slot(self._highlighted, self._bar.selected)
            self.close()
        elif key.name == "escape":
            self.close()
        else:
            self.field.on_key(key)

    def _put_in_slot(self, number: int, slot: int) -> None:
        if self.tiles and self._bar.slots:
            self._highlighted, self._bar.selected = number, slot % len(self._bar.slots)
            self._bar.slots[self._bar.selected] = self.tiles[number].label

    def _slot(self, slot: int, name: str) -> BlockTile:
        return BlockTile(self._icons, name, lambda: setattr(self._bar, "selected", slot), str(slot + 1))

    def _tile(self, number: int, name: str) -> BlockTile:
        return BlockTile(self._icons, name, lambda: self._put_in_slot(number, self._bar.selected))

    def _rebuild_grid(self) -> None:
        holdable = holdable_blocks(self._blocks)
        names, columns = search(holdable, self.field.text), self._columns
        # It keeps its height while a search narrows.
        self._rows = min(math.ceil(len(holdable) / columns), MAX_ROWS)
        self.tiles = [self._tile(number, name) for number, name in enumerate(names)]
        self.grid.children = [Row(*self.tiles[at : at + columns], gap=SPACING) for at in range(0, len(names), columns)]
        self._built_for, self.hover = (self._blocks.version, columns), None
        self._highlighted = self.grid.first = 0
