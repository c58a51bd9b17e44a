"""Items that are held: stacks, inventories and loot."""

import weakref
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeAlias

from ecsworld.components.checked import Checked
from ecsworld.errors import BadValueError

MAX_STACK = 64
"""Of an item that states no other."""
MAX_SLOTS = 1024
MAX_COUNT = 1_000_000

LootTable: TypeAlias = Mapping[str, float | tuple[int, int]]
"""By item: a count, a chance below 1, or the least and the most."""


def to_count(value: object, what: str, low: int = 0, high: int = MAX_COUNT) -> int:
    if not isinstance(value, (int, Integral)) or isinstance(value, bool) or not low <= int(value) <= high:
        raise BadValueError(f"{what} is a whole number from {low} to {high:,}, not {value!r:.60}.")
    return int(value)


def to_item_name(value: object) -> str:
    if not isinstance(value, str) or not value:
        raise BadValueError(f"An item is given by its name, not as {_shown(value)}.")
    return value


def _shown(value: object) -> str:
    return text if len(text := repr(value)) <= 60 else f"this {type(value).__name__}"


def to_loot(value: object) -> dict[str, float | tuple[int, int]]:
    """A lone name stands for one of that item."""
    if not isinstance(value, str | Mapping):
        raise BadValueError(f'Loot is an item, or a dict such as {{"coal": (1, 3), "apple": 0.1}}, not {value!r:.60}.')
    table: dict[str, float | tuple[int, int]] = {}
    for item, amount in ({value: 1} if isinstance(value, str) else value).items():
        if isinstance(amount, list | tuple) and len(amount) == 2:
            least = to_count(amount[0], f"The least of {item!r}")
            table[to_item_name(item)] = least, to_count(amount[1], f"The most of {item!r}", least)
        elif isinstance(amount, Real) and 0 <= float(amount) <= MAX_COUNT:
            table[to_item_name(item)] = float(amount)
        else:
            raise BadValueError(f"The loot {item!r} needs a count, a chance or a pair of counts, not {amount!r:.60}.")
    return table


@dataclass(frozen=True, slots=True)
class Stack:
    """So many of one item. It cannot be changed, so two slots may safely hold the same one."""

    item: str
    count: int = 1
    _: KW_ONLY
    wear: int = 0
    """How many of a tool's uses are spent."""
    key: str = field(default="", init=False, repr=False, compare=False)
    """Which item the name meant, once that is known. A plugin may later take the name of a built-in one."""

    def __post_init__(self) -> None:
        to_item_name(self.item)
        object.__setattr__(self, "count", to_count(self.count, "A stack's count", 1))
        object.__setattr__(self, "wear", to_count(self.wear, "A stack's wear"))

    def with_count(self, count: int) -> "Stack | None":
        """A copy with another count. None, which is an empty slot, for 0."""
        return None if count == 0 else self._keyed(replace(self, count=count))

    def with_wear(self, wear: int) -> "Stack":
        return self._keyed(replace(self, wear=wear))

    def stacks_with(self, other: "Stack") -> bool:
        return self.item == other.item and self.wear == other.wear

    def _keyed(self, copy: "Stack") -> "Stack":
        object.__setattr__(copy, "key", self.key)
        return copy


class ItemCatalogue(Protocol):
    """What an Inventory asks about items. `Items` is one."""

    def __contains__(self, name: str) -> bool: ...

    def checked(self, stack: Stack) -> Stack:
        """The stack under its item's present name. Raises if there is no such item."""

    def renamed(self, stack: Stack) -> Stack:
        """The same, but a stack of an unknown item is left as it is."""

    def stack_limit(self, stack: Stack) -> int: ...

    def names_for(self, item_or_group: str) -> Iterable[str]:
        """The names that stacks of it have."""


open_catalogues = weakref.WeakValueDictionary[int, ItemCatalogue]()
"""Those of the apps that are open, by id, with the newest last."""


class _AnyItems:
    """For an inventory that is in no world. It goes by the newest app's items, and takes any other name as it is."""

    def __contains__(self, name: str) -> bool:
        return True

    def checked(self, stack: Stack) -> Stack:
        return stack if (items := self._knowing(stack.item)) is None else items.renamed(stack)

    renamed = checked

    def stack_limit(self, stack: Stack) -> int:
        return MAX_STACK if (items := self._knowing(stack.item)) is None else items.stack_limit(stack)

    def names_for(self, item_or_group: str) -> Iterable[str]:
        if (items := self._knowing(to_item_name(item_or_group))) is not None:
            return items.names_for(item_or_group)
        if item_or_group.startswith("#"):
            raise BadValueError(f"There are no groups such as {item_or_group!r} until an App has Items.")
        return (item_or_group,)

    def _knowing(self, name: str) -> ItemCatalogue | None:
        return next((it for it in [*open_catalogues.values()][-1:] if name.startswith("#") or name in it), None)


class _Slots(list[Stack | None]):
    """Refuses a wrong value at the line that assigns it, where it would otherwise break a built-in system later."""

    __slots__ = ()

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            value = _to_stacks(list(value))
        elif value is not None and not isinstance(value, Stack):
            raise BadValueError(f'A slot holds a Stack, such as Stack("apple", 3), or None, not {_shown(value)}.')
        super().__setitem__(index, value)

    def append(self, value: Stack | None) -> None:
        self[len(self) :] = [value]


def _to_stacks(value: object) -> list[Stack | None]:
    if isinstance(value, list | tuple) and all(each is None or isinstance(each, Stack) for each in value):
        to_count(len(value), "The number of slots", 0, MAX_SLOTS)
        return _Slots(value)
    raise BadValueError(f"An inventory's slots are a list of Stacks, with None for an empty one, not {value!r:.60}.")


@dataclass
class Inventory(Checked):
    """Slots that each hold a Stack, or None. It never has fewer than `size`."""

    size: int = 27
    _: KW_ONLY
    slots: list[Stack | None] = field(default_factory=list)

    _CONVERT: ClassVar[dict[str, Any]] = {
        "size": lambda value: to_count(value, "An inventory's size", 0, MAX_SLOTS),
        "slots": _to_stacks,
    }
    _items: ClassVar[ItemCatalogue] = _AnyItems()
    """An instance gets its world's from `Items.bind`."""

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if (slots := self.__dict__.get("slots")) is not None:
                while len(slots) > self.size and slots[-1] is None:
                    slots.pop()
                slots += [None] * (self.size - len(slots))

    def __getstate__(self) -> dict[str, object]:
        """A copy is in no world."""
        return {"size": self.size, "slots": _Slots(self.slots)}

    def add(self, item: str | Stack, count: int = 1) -> int:
        """Tops up its stacks of the item, and then fills empty slots. Returns how many did not fit."""
        if isinstance(item, Stack):
            if count != 1:
                raise BadValueError("Give a Stack or a count, not both: a Stack has its own.")
            stack, left = self._items.renamed(item), item.count
        else:
            stack, left = self._items.checked(Stack(item)), to_count(count, "The count to add")
        slots, limit = self._tidied(), self._items.stack_limit(stack)
        alike = [place for place, held in enumerate(slots) if held is not None and held.stacks_with(stack)]
        for place in alike + [place for place, held in enumerate(slots) if held is None]:
            has = 0 if (held := slots[place]) is None else held.count
            if (moved := min(left, limit - has)) > 0:
                slots[place], left = stack.with_count(has + moved), left - moved
        return left

    def take(self, item: str, count: int = 1) -> int:
        """Takes that many of an item or a #group, or none if there are too few. Returns how many it took."""
        found, left = self._find(item), to_count(count, "The count to take")
        if sum(stack.count for _, stack in found) < left:
            return 0
        # From the end, so that what is in a player's hotbar goes last.
        for place, stack in reversed(found):
            moved = min(left, stack.count)
            self.slots[place], left = stack.with_count(stack.count - moved), left - moved
        return count

    def count(self, item: str) -> int:
        """How many it holds of an item or a #group."""
        return sum(stack.count for _, stack in self._find(item))

    def _find(self, item: str) -> list[tuple[int, Stack]]:
        names = set(self._items.names_for(item))
        return [(place, held) for place, held in enumerate(self._tidied()) if held is not None and held.item in names]

    def _tidied(self) -> list[Stack | None]:
        """A stack that was assigned to a slot may have a short name, and the list may have been cleared."""
        missing = [None] * (self.size - len(self.slots))
        self.slots[:] = [*(held and self._items.renamed(held) for held in self.slots), *missing]
        return self.slots


@dataclass(slots=True)
class Loot(Checked):
    """What its entity drops when it dies."""

    items: dict[str, float | tuple[int, int]] = field(default_factory=dict)

    _CONVERT: ClassVar[dict[str, Any]] = {"items": to_loot}
