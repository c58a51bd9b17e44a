"""Moves stacks between slots. Each move reads the slots as they are now, and changes both ends at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ecsworld.components.items import Inventory, Stack
from ecsworld.items.api import Items


class SlotRef(NamedTuple):
    inventory: Inventory
    number: int

    def is_same(self, other: "SlotRef") -> bool:
        return self.inventory is other.inventory and self.number == other.number

    def get(self) -> Stack | None:
        return self.inventory.slots[self.number]

    def put(self, stack: Stack | None) -> None:
        self.inventory.slots[self.number] = stack


def transfer(items: Items, source: SlotRef, target: SlotRef, count: int) -> int:
    """Moves up to count to an empty slot or a like stack. Returns how many it moved."""
    if (stack := source.get()) is None or source.is_same(target):
        return 0
    stack, there = items.renamed(stack), target.get()
    if there is not None and not items.renamed(there).stacks_with(stack):
        return 0
    has = 0 if there is None else there.count
    if (moved := min(count, stack.count, items.stack_limit(there or stack) - has)) <= 0:
        return 0
    left, merged = stack.with_count(stack.count - moved), stack.with_count(has + moved)
    source.put(left)
    target.put(merged)
    return moved


def swap(first: SlotRef, second: SlotRef) -> None:
    one, other = first.get(), second.get()
    first.put(other)
    second.put(one)


def send(items: Items, source: SlotRef, targets: Sequence[SlotRef]) -> None:
    """Tops up like stacks, and then fills empty slots. What does not fit stays."""
    for target in sorted(targets, key=lambda each: each.get() is None):
        if (stack := source.get()) is not None:
            transfer(items, source, target, stack.count)


def hand_over(source: SlotRef, count: int, receive: Callable[[Stack], object]) -> None:
    """Takes count out, and gives it to a function. If that fails, it is put back."""
    if (stack := source.get()) is None or (taken := stack.with_count(min(count, stack.count))) is None:
        return
    source.put(left := stack.with_count(stack.count - taken.count))
    try:
        receive(taken)
    except BaseException:
        slots = source.inventory.slots
        if slots[source.number : source.number + 1] == [left]:
            source.put(stack)
        elif rest := source.inventory.add(taken):
            slots.append(taken.with_count(rest))
        raise
