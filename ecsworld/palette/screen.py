"""The screen of every block, from which the hotbar is filled."""

import math
from collections.abc import Callable, Hashable

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.ecs.world import World
from ecsworld.hud.block_icons import ICON, BlockIcons
from ecsworld.ui.canvas import ACCENT, WHITE, Canvas
from ecsworld.ui.dialog import Title
from ecsworld.ui.layout import Panel, Row, ScrollList
from ecsworld.ui.modal import Modal
from ecsworld.ui.text_field import TextField
from ecsworld.ui.widget import FAINT, SHADE, Key, Widget
from ecsworld.ui.widgets import Label

TILE, SPACING = 26, 2
COLUMNS, MOST_ROWS = 12, 6
HINT = "Click: into the chosen slot · 1 to 9: into that slot · Enter: take and close"
_PADDING, _SCROLL_BAR = 10, 6
_PITCH = TILE + SPACING


def held_blocks(blocks: BlockIds) -> list[str]:
    """All that a hotbar can hold. A placeholder is not among the names."""
    return [name for name in blocks if blocks.type(name).shape != "empty"]


def search(names: list[str], text: str) -> list[str]:
    """Those that hold every word. An exact name comes first, and then those that start with the text."""

    def plain(name: str) -> str:
        return " ".join(name.casefold().replace("_", " ").split())

    def rank(name: str) -> tuple[bool, bool]:
        short = plain(name.rpartition(":")[2])
        return short != wanted, not short.startswith(wanted)

    wanted = plain(text)
    return sorted((name for name in names if all(word in plain(name) for word in wanted.split())), key=rank)


class Tile(Widget):
    height = fixed_width = TILE

    def __init__(self, icons: BlockIcons, block: str, action: Callable[[], object], number: str = "") -> None:
        self._icons, self.label, self._action, self._number = icons, block, action, number

    def paint(self, canvas: Canvas) -> None:
        self.paint_face(canvas)
        self._icons.paint(canvas, self.x + (TILE - ICON) // 2, self.y + (TILE - ICON) // 2, self.label)
        for shift, ink in ((1, (0.0, 0.0, 0.0, 0.8)), (0, ACCENT if self.focused else WHITE)):
            canvas.text(self.x + 2 + shift, self.y + shift, self._number, ink)

    def on_click(self, x: float, y: float) -> bool:
        self._action()
        return True


class PaletteScreen(Modal):
    """Typing always goes to the search, while the arrows and the pointer mark a block."""

    hides = ("hotbar",)

    def __init__(self, world: World, bar: Hotbar) -> None:
        self._blocks, self._icons, self._bar = world.resource(BlockIds), world.resource(BlockIcons), bar
        self.field = TextField(hint="Type to search", on_change=lambda text: self._refill(), longest=64)
        self.grid = ScrollList((), TILE, SPACING, fill=True)
        self.caption, self.slots = Label("", ACCENT, 0.5, one_line=True), Row(gap=SPACING)
        self.tiles: list[Tile] = []
        self._marked, self._columns, self._rows = 0, COLUMNS, MOST_ROWS
        self._made_for: Hashable = None
        self._pointed: Widget | None = None
        rows = (
            Title("Blocks"),
            self.field,
            self.grid,
            self.caption,
            Row(Label(""), self.slots, Label(""), gap=0),
            Label(HINT, FAINT, 0.5),
        )
        super().__init__(Panel(*rows, gap=4, padding=_PADDING))

    @property
    def marked(self) -> Tile | None:
        return self.tiles[self._marked] if self.tiles else None

    def state(self) -> Hashable:
        return self._icons.version, self._bar.selected, *self._bar.slots

    def arrange(self, width: int, height: int) -> None:
        edges = 2 * _PADDING + _SCROLL_BAR - SPACING
        self._columns = max(min((width - 8 - edges) // _PITCH, COLUMNS), 1)
        self.width = self._columns * _PITCH + edges
        if self._made_for != (self._blocks.version, self._columns):
            self._refill()
        if [tile.label for tile in self.slots.children] != self._bar.slots:
            self.slots.children = [self._slot(slot, name) for slot, name in enumerate(self._bar.slots)]
            self.slots.fixed_width = len(self._bar.slots) * _PITCH - SPACING
        if self.hover is not self._pointed and isinstance(self.hover, Tile) and self.hover in self.tiles:
            self._marked = self.tiles.index(self.hover)
        self.focus, self._pointed = self.field, self.hover
        self.caption.label = "No block matches" if self.marked is None else self._icons.title(self.marked.label)
        super().arrange(width, height)
        rows = min((height - 8 - self.root.height + self.grid.height + SPACING) // _PITCH, self._rows)
        self.grid.most_height = max(rows, 1) * _PITCH - SPACING
        super().arrange(width, height)

    def paint(self, canvas: Canvas) -> None:
        for tile in (self.marked, *self.slots.children[self._bar.selected :][:1]):
            if tile is not None:
                tile.focused = True
        canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, SHADE)
        super().paint(canvas)

    def on_click_outside(self) -> None:
        self.close()

    def on_text(self, text: str) -> None:
        # A digit may also be part of a name, such as wool_2.
        names = self.field.text and search(held_blocks(self._blocks), self.field.text + text)
        if text in map(str, range(1, len(self._bar.slots) + 1)) and not names:
            self._take(self._marked, int(text) - 1)
        else:
            self.field.on_text(text)

    def on_key(self, key: Key) -> None:
        page = self._columns * (self.grid.height // _PITCH + 1)
        moves = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns, "pageup": -page, "pagedown": page}
        if key.name in moves and not (key.ctrl or key.shift):
            self._marked, self.hover = max(min(self._marked + moves[key.name], len(self.tiles) - 1), 0), None
            if self.marked is not None:
                self.grid.reveal(self.marked)
        elif key.name == "tab" and self._bar.slots:
            self._bar.selected = (self._bar.selected + (-1 if key.shift else 1)) % len(self._bar.slots)
        elif key.name == "enter" and self.tiles:
            self._take(self._marked, self._bar.selected)
            self.close()
        elif key.name == "escape":
            self.close()
        else:
            self.field.on_key(key)

    def _take(self, number: int, slot: int) -> None:
        if self.tiles and self._bar.slots:
            self._marked, self._bar.selected = number, slot % len(self._bar.slots)
            self._bar.slots[self._bar.selected] = self.tiles[number].label

    def _slot(self, slot: int, name: str) -> Tile:
        return Tile(self._icons, name, lambda: setattr(self._bar, "selected", slot), str(slot + 1))

    def _tile(self, number: int, name: str) -> Tile:
        return Tile(self._icons, name, lambda: self._take(number, self._bar.selected))

    def _refill(self) -> None:
        every = held_blocks(self._blocks)
        names, columns = search(every, self.field.text), self._columns
        # It keeps its height while a search narrows.
        self._rows = min(math.ceil(len(every) / columns), MOST_ROWS)
        self.tiles = [self._tile(number, name) for number, name in enumerate(names)]
        self.grid.children = [Row(*self.tiles[at : at + columns], gap=SPACING) for at in range(0, len(names), columns)]
        self._made_for, self.hover = (self._blocks.version, columns), None
        self._marked = self.grid.first = 0
