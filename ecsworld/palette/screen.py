"""The palette's screen."""

import math
from dataclasses import dataclass
from functools import partial

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.core.input import Devices, Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.hud.help_card import key_titles
from ecsworld.palette.catalogue import ALL, blocks_by_tab, search
from ecsworld.palette.tabs import GAP, tab_buttons
from ecsworld.palette.tile import BlockTile, IconBudget
from ecsworld.screens.dialog import title_bar
from ecsworld.screens.page import Page
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Column, Grid, Row, Scroll, Text, TextField, Widget
from ecsworld.widgets.block_icons import BlockIcons
from ecsworld.widgets.scroll import BAR_ROOM, reveal

TILE, SLOT, SPACING = 32, 26, 2
COLUMNS, MAX_ROWS = 12, 6
ICONS_PER_FRAME = 12
HINT = "Click or 1 to 9: into a slot · Enter: take and close"
PAD_HINT = "X: into the slot · LB, RB: slot · LT, RT: category · A: take and close"
_PITCH = TILE + SPACING
_PADDING = 8
_LEAST_HEIGHT_FOR_HINTS = 220


@dataclass(slots=True)
class OpenTab:
    """The palette opens on the tab that it was closed on."""

    name: str = ALL


class PaletteScreen(Page):
    """The arrows and the pointer highlight a block, and typing goes to the search.

    The key that opened it closes it, unless the search has the focus. Then a letter is a letter.
    """

    def __init__(self, world: World, bar: Hotbar, tab: OpenTab) -> None:
        self._blocks, self._icons, self._bar, self._tab = world.resource(BlockIds), world.resource(BlockIcons), bar, tab
        self._budget = IconBudget(self._icons, math.inf if world.resource(Time).lockstep else ICONS_PER_FRAME)
        self.field = TextField(placeholder=self._placeholder, max_length=64, width=150)
        self.tabs, self.grid, self.slots = Row(gap=GAP), Grid(gap=SPACING), Row(gap=SPACING, align="center")
        self._list = Scroll(self.grid, height=MAX_ROWS * _PITCH - SPACING)
        self.names: list[str] = []
        self._by_tab: dict[str, list[str]] = {}
        self._tiles: dict[str, BlockTile] = {}
        self._highlighted = 0
        self._searching = False
        self._sorted_for = self._listed_for = self._tabs_for = object()
        self._slot_names: list[str] = []
        hint = Text(
            self._hint, color="faint", align="center", visible=lambda _: self.size[1] >= _LEAST_HEIGHT_FOR_HINTS
        )
        caption = Text(self._caption, color="accent", align="center", wrap=False)
        content = Column(title_bar("Blocks", self.field), self.tabs, self._list, caption, self.slots, hint, gap=3)
        super().__init__(world, content, padding=_PADDING)

    def refresh(self) -> bool:
        if self._sorted_for != self._blocks.version:
            self._sorted_for, self._by_tab, self._tiles = self._blocks.version, blocks_by_tab(self._blocks), {}
        # A search spans every tab.
        tab = self._tab.name if self._tab.name in self._by_tab and not self.field.value else ALL
        if self._listed_for != (self._sorted_for, tab, self.field.value):
            self._listed_for = self._sorted_for, tab, self.field.value
            self._list_blocks(search(self._by_tab[tab], self.field.value))
        if self._tabs_for != (self._sorted_for, tab, self.size):
            self._tabs_for = self._sorted_for, tab, self.size
            columns = min((self.room().width - 2 * _PADDING - BAR_ROOM + SPACING) // _PITCH, COLUMNS)
            self.content.width = width = max(columns, 1) * _PITCH - SPACING + BAR_ROOM
            self.tabs.set_children(tab_buttons(list(self._by_tab), tab, width, self._open_tab))
        if self._slot_names != self._bar.slots:
            self._slot_names = list(self._bar.slots)
            self.slots.set_children(self._slot(slot, name) for slot, name in enumerate(self._slot_names))
        return super().refresh() or self._budget.exceeded

    def paint(self, canvas: Canvas) -> None:
        self._budget.start_frame()
        super().paint(canvas)

    def set_hover(self, widget: Widget | None) -> bool:
        if widget is not None and widget is not self.hover and widget.parent is self.grid:
            self._highlight(self.grid.children.index(widget))
        return super().set_hover(widget)

    def set_focus(self, widget: Widget | None) -> None:
        """Only the search is ever focused."""
        super().set_focus(self.field if self._searching else None)

    def on_pick(self, widget: Widget) -> None:
        self._set_searching(widget is self.field)

    def on_click_outside(self) -> None:
        self.close()

    def on_text(self, text: str) -> None:
        # A digit may also be part of a name, such as wool_2.
        in_name = self._searching and self.field.value and search(self._by_tab[ALL], self.field.value + text)
        if text in map(str, range(1, len(self._bar.slots) + 1)) and not in_name:
            self._put_in_slot(self._highlighted, int(text) - 1)
            return
        if not self._searching:
            self.field.value = ""
            self._set_searching(True)
        if text != "/":
            super().on_text(text)

    def on_key(self, key: KeyPress) -> None:
        columns, step = self.grid.count, -1 if key.shift else 1
        moves = {"left": -1, "right": 1, "up": -columns, "down": columns}
        if key.name == "escape" or self._is_closing(key):
            self.close()
        elif key.name in moves and not (key.ctrl or key.shift):
            self.set_hover(None)
            if self.names:
                self._highlight(max(min(self._highlighted + moves[key.name], len(self.names) - 1), 0))
                reveal(self.grid.children[self._highlighted])
        elif key.name in ("pageup", "pagedown") or (key.name == "tab" and key.ctrl):
            tabs = list(self._by_tab)
            at = tabs.index(self._tab.name) if self._tab.name in tabs and not self.field.value else 0
            self._open_tab(tabs[(at + (-1 if key.name == "pageup" else step)) % len(tabs)])
        elif key.name == "tab" and self._bar.slots:
            self._bar.selected = (self._bar.selected + step) % len(self._bar.slots)
        elif key.name == "enter" or key.pad == "pad_x":
            self._put_in_slot(self._highlighted, self._bar.selected)
            if key.name == "enter" and self.names:
                self.close()
        else:
            if key.name == "backspace" or (key.ctrl and key.name in ("a", "f", "v")):
                self._set_searching(True)
            if self._searching:
                self.field.on_key(key, self)

    def _is_closing(self, key: KeyPress) -> bool:
        """With Shift, its letter starts a search."""
        is_bound = (key.pad or key.name) in self.world.resource(Input).keys("palette")
        return is_bound and not (self.is_typed(key) or key.shift or key.ctrl)

    def _set_searching(self, searching: bool) -> None:
        self._searching = searching
        self.set_focus(None)

    def _placeholder(self, world: World) -> str:
        return "Search every block" if self._searching else "Press / to search"

    def _caption(self, world: World) -> str:
        return self._icons.title(self.names[self._highlighted]) if self.names else "No block matches"

    def _hint(self, world: World) -> str:
        if world.resource(Devices).using_pad:
            return PAD_HINT
        closer = ("" if self._searching else key_titles(world.resource(Input), "palette")) or "Esc"
        return f"{HINT}\nTab: slot · PgUp, PgDn: category · {closer}: close"

    def _open_tab(self, tab: str) -> None:
        self._tab.name, self.field.value = tab, ""
        self._set_searching(False)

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
            self._set_searching(False)

    def _take(self, name: str) -> None:
        self._put_in_slot(self.names.index(name), self._bar.selected)

    def _slot(self, slot: int, name: str) -> BlockTile:
        tile = BlockTile(self._budget, name, SLOT, partial(setattr, self._bar, "selected", slot))
        tile.text = slot + 1
        tile.selected = lambda world: self._bar.selected == slot
        return tile

    def _list_blocks(self, names: list[str]) -> None:
        self._highlight(-1)
        self.names = names
        for name in names:
            if name not in self._tiles:
                self._tiles[name] = BlockTile(self._budget, name, TILE, partial(self._take, name))
        self.grid.set_children(self._tiles[name] for name in names)
        self._list.offset = 0
        self.set_hover(None)
        self._highlight(0)
