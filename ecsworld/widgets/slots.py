"""Slots, which shows an inventory. screens/slot_cursor.py moves the stacks."""

import colorsys
import math
import reprlib
from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any, Self, Unpack

from ecsworld.components.items import MAX_SLOTS, Inventory, Stack, to_count
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.items.api import Items
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.widgets.block_icons import ICON_SIZE
from ecsworld.widgets.item_icons import paint_item
from ecsworld.widgets.text import paint_shadowed
from ecsworld.widgets.values import Given, Value, check_function
from ecsworld.widgets.widget import Rect, Widget, WidgetOptions

SLOT_SIZE = 26
_SMALLEST_SLOT, _SMALLEST_ICON = 18, 16


def paint_stack(world: World, canvas: Canvas, box: Rect, stack: Stack, count: int) -> None:
    """Its icon, count and wear, for a slot that lies there."""
    side = max(box.width - (SLOT_SIZE - ICON_SIZE), _SMALLEST_ICON)
    inset = (box.width - side) // 2
    paint_item(world, canvas, box.x + inset, box.y + inset, stack.key or stack.item, side)
    if stack.wear and (tool := world.resource(Items).of(stack).tool) is not None and tool.uses:
        left, x, y, width = max(1 - stack.wear / tool.uses, 0), box.x + 4, box.bottom - 5, box.width - 8
        color = *colorsys.hsv_to_rgb(left / 3, 0.75, 0.95), 1.0
        canvas.rectangle(x, y, width, 2, (0.0, 0.0, 0.0, 0.85))
        canvas.rectangle(x, y, max(round(left * width), 1), 2, color)
    if count > 1:
        text = str(count) if count < 1000 else f"{count // 1000}k"
        paint_shadowed(canvas, box.right - 3, box.bottom - LINE_HEIGHT, text, 1)


class Slot(Widget):
    """One cell of a Slots."""

    interactive = True
    lifted = 0
    """How many of its stack are drawn on the cursor. They are still in the inventory."""
    marked = False
    """Whether it shows its focus, which only the keys and a gamepad need."""

    def __init__(self, grid: "Slots", index: int) -> None:
        super().__init__()
        self.grid, self.index = grid, index
        self._stack: Stack | None = None
        self._title = ""

    def show(self, stack: Stack | None, items: Items) -> None:
        self._stack, self._title, notes = stack, "", ""
        if stack is not None:
            info = items.of(stack)
            self._title = info.title
            if info.tool is not None and info.tool.uses:
                notes = f"\n{max(info.tool.uses - stack.wear, 0)} of {info.tool.uses} uses left"
        self._store("tooltip", self._title + notes)

    def texts(self) -> list[str]:
        return [] if self._stack is None else [f"{self._title} x{self._stack.count}"]

    def aliases(self) -> list[str]:
        return [self._title, f"{'slot' if self.grid.key is None else self.grid.key} {self.index}"]

    def paint(self, canvas: Canvas) -> None:
        (x, y, size, _), grid, stack = self.box, self.grid, self._stack
        inner = x + 1, y + 1, size - 2, size - 2
        chosen, marked = grid.selected == self.index, self.marked and self.focused
        canvas.panel(*inner, "hovered" if chosen or marked or (self.hovered and self.usable) else "control")
        if stack is not None:
            paint_stack(grid.world, canvas, self.box, stack, stack.count - self.lifted)
            if self.lifted >= stack.count or not self.usable:
                canvas.panel(*inner, (*canvas.color("panel")[:3], 0.7))
        if chosen:
            canvas.outline(*self.box, "accent")
        if marked:
            canvas.outline(*self.box, "text")
            canvas.outline(*inner, "text")


def _to_inventory(value: object) -> Inventory | None:
    if value is not None and not isinstance(value, Inventory):
        raise BadValueError(f"Slots shows an Inventory, such as world.get(chest, Inventory), not {value!r:.60}.")
    return value


def _to_indices(value: Any) -> tuple[int, ...] | None:
    if value is None:
        return None
    if not isinstance(value, range | list | tuple) or len(value) > MAX_SLOTS:
        raise BadValueError(
            f"The indices of Slots are a range or a list of up to {MAX_SLOTS:,}, not {reprlib.repr(value)}."
        )
    return tuple(dict.fromkeys(to_count(index, "A slot's index", 0, MAX_SLOTS) for index in value))


def _to_selected(value: object) -> int | None:
    if value is not None and not isinstance(value, Integral):
        raise BadValueError(f"The selected of Slots is a slot's index, or None, not {reprlib.repr(value)}.")
    return None if value is None else int(value)


class Slots(Widget):
    """An inventory's slots, or those at some indices. On a screen, the player can move stacks among them.

    on_throw(world, stack) gets what is dropped outside the screen. Without it, nothing can be thrown away.
    """

    inventory = Value(_to_inventory, None)
    indices = Value(_to_indices, None)
    columns = Value(lambda value: to_count(value, "The columns of Slots", 1, MAX_SLOTS), 9)
    selected = Value(_to_selected, None)
    _state = (*Widget._state, "world", "entity", "shown", "_known", "_contents")
    _makes_children = True
    children: list[Slot]
    world: World
    entity: Entity | None = None
    """The one that had the inventory when it was first shown."""
    shown: Inventory | None = None
    """Its inventory, unless that has left its entity."""
    _known: Inventory | None = None
    _contents: object = None

    def __init__(
        self,
        inventory: Given[Inventory | None],
        indices: Given[Iterable[int] | None] = None,
        *,
        columns: Given[int] = 9,
        selected: Given[int | None] = None,
        on_throw: Callable[[World, Stack], object] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        if on_throw is not None:
            check_function(on_throw, "The on_throw of Slots", "world", "stack")
        super().__init__(**options)
        self.children, self.on_throw = [], on_throw
        self.inventory, self.indices, self.columns, self.selected = inventory, indices, columns, selected

    def poll(self, world: World) -> None:
        if self._read(world) | (self.visible and self._follow(world)):
            self.touch()

    def place(self, box: Rect) -> None:
        self.box, (columns, size) = box, self._fitted(box.width)
        for number, slot in enumerate(self.children):
            row, column = divmod(number, columns)
            slot.box = Rect(box.x + column * size, box.y + row * size, size, size)

    def _equal(self, name: str, value: object, other: object) -> bool:
        # Two inventories with the same contents are equal.
        return value is other if name == "inventory" else value == other

    def _inherit(self, old: Self) -> bool:
        self.children = old.children
        for slot in self.children:
            slot.grid = slot.parent = self
        return True

    def _follow(self, world: World) -> bool:
        items, inventory = world.resource(Items), self.inventory
        if inventory is not self._known:
            self._known = inventory
            self.entity = next((entity for entity, (held,) in world.query(Inventory) if held is inventory), None)
            if inventory is not None:
                items.bind(inventory)
        # What a despawned chest held may have been dropped, and what is put in it would be lost.
        gone = self.entity is not None and world.try_get(self.entity, Inventory) is not inventory
        self.world, self.shown = world, None if gone else inventory
        stacks = [] if self.shown is None else self.shown.slots
        if (stacks, self.indices, items.version) == self._contents:
            return False
        self._contents = list(stacks), self.indices, items.version
        every = range(len(stacks))
        indices = [index for index in (every if self.indices is None else self.indices) if index in every]
        if indices != [slot.index for slot in self.children]:
            self.children = [Slot(self, index) for index in indices]
            Widget.reshapings += 1
        for slot in self.children:
            slot.show(stacks[slot.index], items)
        return True

    def _fitted(self, width: int) -> tuple[int, int]:
        """The number of columns, and a slot's size. Slots get smaller before a row gets shorter."""
        columns = max(min(self.columns, len(self.children), width // _SMALLEST_SLOT), 1)
        return columns, min(max(width // columns, _SMALLEST_SLOT), SLOT_SIZE)

    def _natural_width(self) -> int:
        return min(self.columns, len(self.children)) * SLOT_SIZE

    def _natural_height(self, width: int) -> int:
        columns, size = self._fitted(width)
        return math.ceil(len(self.children) / columns) * size
