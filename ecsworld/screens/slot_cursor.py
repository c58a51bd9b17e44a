"""What the player is carrying among a screen's Slots, and what each click and key does with it."""

import math
from dataclasses import dataclass
from functools import partial

from ecsworld.components import Hotbar
from ecsworld.components.items import Stack
from ecsworld.items.api import Items
from ecsworld.screens.slot_moves import SlotRef, hand_over, send, swap, transfer
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets.button import ACTIVATE_KEYS
from ecsworld.widgets.slots import Slot
from ecsworld.widgets.tree import WidgetTree
from ecsworld.widgets.widget import Widget

HOTBAR_KEYS = tuple("123456789")
_LEAST_DRAG = 4
"""Units. A click that slips less far is still a click."""
_PAD_VERBS = {"pad_a": "move", "pad_x": "split", "pad_y": "send", "pad_right_stick": "throw"}
_CONTROLS = {
    "mouse": {"move": "Click", "split": "Right-click", "send": "Shift-click", "throw": "Click outside"},
    "keys": {"move": "Enter", "split": "Ctrl+Enter", "send": "Shift+Enter", "throw": "Delete"},
    "pad": {"move": "A", "split": "X", "send": "Y", "throw": "Right stick click"},
}


@dataclass(slots=True)
class Carried:
    """A claim on part of a stack. The items stay in their slot until they are put down, so forgetting this is safe."""

    slot: Slot
    source: SlotRef
    stack: Stack
    """The slot's, when it was last checked."""
    count: int


def verb_of(key: KeyPress) -> str | None:
    """What a key does to a slot."""
    if key.pad:
        return _PAD_VERBS.get(key.pad)
    if key.name in ACTIVATE_KEYS:
        return "send" if key.shift else "split" if key.ctrl else "move"
    return "throw" if key.name == "delete" else key.name if key.name in HOTBAR_KEYS else None


def _ref(slot: Slot) -> SlotRef | None:
    inventory = slot.grid.shown
    if inventory is None or not slot.usable or slot.index >= len(inventory.slots):
        return None
    return SlotRef(inventory, slot.index)


class SlotCursor:
    """Its tree must be refreshed, and then check called, before each of the player's moves."""

    def __init__(self, tree: WidgetTree) -> None:
        self._tree, self._listed_for = tree, -1
        self.slots: list[Slot] = []
        self.carried: Carried | None = None
        self.drag_start: tuple[float, float] | None = None
        """Where the button that picked it up went down, while that is held."""

    def check(self) -> None:
        """Lets go of what the game has taken from the slot, or of all if the slot has gone."""
        if self._listed_for != Widget.reshapings:
            self._listed_for = Widget.reshapings
            self.slots = [each for each in self._tree.root.walk() if isinstance(each, Slot)]
        if (carried := self.carried) is None:
            return
        source = _ref(carried.slot) if carried.slot in self.slots else None
        stack = source.get() if source is not None and source.is_same(carried.source) else None
        if stack is None or not stack.stacks_with(carried.stack):
            self.cancel()
        else:
            # A whole stack stays whole when it grows.
            count = stack.count if carried.count == carried.stack.count else min(carried.count, stack.count)
            carried.stack = stack
            self._carry(count)

    def cancel(self) -> None:
        if self.carried is not None:
            self.carried.slot.lifted = 0
        self.carried = self.drag_start = None

    def act(self, verb: str, slot: Slot) -> None:
        """verb is "move", "split", "send", "throw" or a hotbar's digit."""
        if (ref := _ref(slot)) is None:
            return
        carried, stack = self.carried, ref.get()
        if verb in ("move", "split") and carried is not None:
            self._put_down(carried, ref, one=verb == "split")
        elif verb in HOTBAR_KEYS:
            self.cancel()
            for other in self._refs([each for each in self._hotbar() if each.index == int(verb) - 1])[:1]:
                swap(ref, other)
        elif verb == "throw" and carried is not None:
            self.throw()
        elif stack is not None and verb == "send":
            self.cancel()
            send(self._tree.world.resource(Items), ref, self._refs(self._destinations(slot)))
        elif stack is not None:
            self.carried = Carried(slot, ref, stack, 0)
            self._carry(math.ceil(stack.count / 2) if verb == "split" else stack.count)
            if verb == "throw":
                self.throw()

    def release(self, x: float, y: float, slot: Slot | None) -> None:
        """Ends a drag. After a mere click, the stack stays on the cursor."""
        start, self.drag_start = self.drag_start, None
        if start is None or self.carried is None or slot is self.carried.slot or math.dist(start, (x, y)) < _LEAST_DRAG:
            return
        if slot is not None:
            self.act("move", slot)
        elif not self._tree.root.box.contains(x, y):
            self.throw()
        self.cancel()

    def throw(self, one: bool = False) -> None:
        """Where nothing may be thrown away, it only lets go."""
        if (carried := self.carried) is None or (on_throw := carried.slot.grid.on_throw) is None:
            self.cancel()
            return
        count = 1 if one else carried.count
        self._carry(carried.count - count)
        self._tree.guard(hand_over, carried.source, count, partial(on_throw, self._tree.world))

    def hints(self, device: str) -> list[tuple[str, str]]:
        """Controls, and what they do now. device is "mouse", "keys" or "pad"."""
        controls, carried = _CONTROLS[device], self.carried
        if carried is None:
            hints = [(controls["move"], "Pick up"), (controls["split"], "Take half"), (controls["send"], "Send")]
            hints += [("B", "Close")] if device == "pad" else [("1-9", "Hotbar")] if self._hotbar() else []
            return hints
        hints = [(controls["move"], "Put down"), (controls["split"], "Put one")]
        hints += [(controls["throw"], "Throw")] if carried.slot.grid.on_throw is not None else []
        return hints + [("B", "Cancel")] * (device == "pad")

    def _carry(self, count: int) -> None:
        if self.carried is not None and count > 0:
            self.carried.count = self.carried.slot.lifted = count
        else:
            self.cancel()

    def _put_down(self, carried: Carried, target: SlotRef, one: bool) -> None:
        count, items = 1 if one else carried.count, self._tree.world.resource(Items)
        if moved := count if target.is_same(carried.source) else transfer(items, carried.source, target, count):
            carried.stack = carried.source.get() or carried.stack
            self._carry(carried.count - moved)
        elif not one and carried.count == carried.stack.count:
            # A part of a stack cannot swap, since the rest is in the way.
            swap(carried.source, target)
            self.cancel()

    def _hotbar(self) -> list[Slot]:
        """The first slots of a player's inventory."""
        world = self._tree.world
        owners = ((slot, slot.grid.entity) for slot in self.slots if slot.index < len(HOTBAR_KEYS))
        return [slot for slot, owner in owners if owner is not None and world.try_get(owner, Hotbar) is not None]

    def _destinations(self, slot: Slot) -> list[Slot]:
        """Other inventories, or else the other side of hotbar and bag, or else the other Slots."""
        hotbar, usable = self._hotbar(), [each for each in self.slots if each.usable]
        others = [each for each in usable if each.grid.shown is not slot.grid.shown]
        across = [each for each in usable if (each in hotbar) != (slot in hotbar)]
        found = others or across or [each for each in usable if each.grid is not slot.grid]
        return sorted(found, key=lambda each: each not in hotbar)

    def _refs(self, slots: list[Slot]) -> list[SlotRef]:
        return [ref for slot in slots if (ref := _ref(slot)) is not None]
