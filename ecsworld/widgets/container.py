"""The base class of widgets that hold others, and the sharing of room among those."""

import reprlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeAlias, Unpack

from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.theme import AnyColor
from ecsworld.ui.canvas import Canvas
from ecsworld.widgets.text import Text
from ecsworld.widgets.values import Given, Value, check_function, to_optional_ink, to_units
from ecsworld.widgets.widget import Rect, Widget, WidgetOptions

Children: TypeAlias = "Widget | str | Iterable[Children] | Callable[[World], Children] | None"
MAX_CHILDREN = 10_000


class ContainerOptions(WidgetOptions, total=False):
    gap: Given[float]
    padding: Given[float]
    background: Given[AnyColor | None]
    border: Given[AnyColor | None]


class Container(Widget):
    """A child is a widget, a string, None, a list of those, or a function of the world that returns any of them."""

    gap = Value(to_units, 4)
    padding = Value(to_units, 0)
    background = Value(to_optional_ink, None)
    border = Value(to_optional_ink, None)

    def __init__(self, *children: Children, **options: Unpack[ContainerOptions]) -> None:
        super().__init__(**options)  # type: ignore[misc]
        self._parts: list[Any] = []
        self.set_children(*children)

    def set_children(self, *children: Children) -> None:
        self._parts = _flattened(children, [], None)
        self._makes_children = any(map(callable, self._parts))
        self.children = []
        if not self._makes_children:
            self._replace_children(self._parts)
        Widget.reshapings += self.parent is not None
        self.touch()

    def inside(self, box: Rect) -> Rect:
        pad = self.padding
        return Rect(box.x + pad, box.y + pad, max(box.width - 2 * pad, 0), max(box.height - 2 * pad, 0))

    def paint(self, canvas: Canvas) -> None:
        self.paint_background(canvas)
        super().paint(canvas)

    def paint_background(self, canvas: Canvas) -> None:
        if self.background is not None:
            canvas.panel(*self.box, self.background)
        if self.border is not None:
            canvas.outline(*self.box, self.border)

    def _follow(self, world: World) -> bool:
        if not self._makes_children:
            return False
        if changed := not self._replace_children(_flattened(self._parts, [], world)):
            Widget.reshapings += 1
        return changed

    def _inherit(self, old: Self) -> bool:
        self.children = old.children
        return self._makes_children or self._replace_children(self._parts)

    def _replace_children(self, children: list[Widget]) -> bool:
        """Returns whether they look the same as the last, whose places they take."""
        old, self.children = self.children, children
        if len(present := set(children)) < len(children):
            raise BadValueError(f"One widget is in this {type(self).__name__} twice. Make one for each place.")
        for child in old:
            child.kept |= child in present and self._makes_children
        made_anew = [child for child in children if child.parent is None and not child.kept]
        for child in made_anew:
            child.signature()  # Before its functions have been read.
        gone = [child for child in old if child not in present and not child.kept]
        earlier, same = _pairs(made_anew, gone) if gone else {}, True
        for after, before in earlier.items():
            same &= after.take_over(before)
        return same and [earlier.get(child, child) for child in children] == list(old)


def _pairs(new: list[Widget], old: list[Widget]) -> dict[Widget, Widget]:
    """For each new widget, the old one that said the same, or else the next of its class and key."""
    pairs: dict[Widget, Widget] = {}
    likenesses: tuple[Callable[[Widget], object], ...] = Widget.signature, lambda each: (type(each), each.key)
    for likeness in likenesses:
        waiting: dict[object, list[Widget]] = {}
        for before in reversed(old):
            waiting.setdefault(likeness(before), []).append(before)
        for after in new:
            if after not in pairs and (alike := waiting.get(likeness(after))):
                pairs[after] = alike.pop()
        taken = set(pairs.values())
        old = [before for before in old if before not in taken]
    return pairs


def _flattened(children: Iterable[Any], found: list[Any], world: World | None) -> list[Any]:
    """With no world, the functions are left in."""
    for child in children:
        if isinstance(child, Widget):
            found.append(child)
        elif isinstance(child, str):
            found.append(Text(child))
        elif isinstance(child, type) and issubclass(child, Widget):
            raise BadValueError(f"A child is an instance: write {child.__name__}(...), not {child.__name__}.")
        elif callable(child) and world is None:
            check_function(child, "A function that gives widgets", "world")
            found.append(child)
        elif callable(child):
            _flattened([child(world)], found, world)
        elif isinstance(child, Iterable):
            _flattened(child, found, world)
        elif child is not None and child is not False:
            raise BadValueError(f"A child is a widget or a string, not {reprlib.repr(child)}. Put it in a Text.")
        if len(found) > MAX_CHILDREN:
            raise BadValueError(f"A widget holds up to {MAX_CHILDREN:,} others. Show a part of the list at a time.")
    return found


def share(room: int, wanted: Sequence[int], least: Sequence[int], growing: Sequence[bool]) -> list[int]:
    """Sizes that add up to room where they can.

    Spare room makes the growing ones as equal as it can. A shortage is taken from the largest, down to their least.
    """
    spare = room - sum(wanted)
    if not spare or (spare > 0 and not any(growing)):
        return list(wanted)
    lows, highs = (wanted, [room if grows else size for size, grows in zip(wanted, growing, strict=True)])
    if spare < 0:
        lows, highs = least, list(wanted)

    def sizes(level: int) -> list[int]:
        return [min(max(level, low), high) for low, high in zip(lows, highs, strict=True)]

    level, limit = 0, max(highs, default=0)
    while level < limit:
        middle = (level + limit + 1) // 2
        level, limit = (middle, limit) if sum(sizes(middle)) <= room else (level, middle - 1)
    result, larger = sizes(level), sizes(level + 1)
    left_over = room - sum(result)
    for number, size in enumerate(larger):
        if left_over > 0 and size > result[number]:
            result[number], left_over = size, left_over - 1
    return result
