"""The Vec3 that a packed field gives out. It writes each change through to its row."""

from collections.abc import Callable
from math import isfinite
from typing import Any

from ecsworld.maths import Vec3

ADDED, WRITTEN = 1, 2
"""The values of a row's change flag."""
_PARTS = {name: (index, vars(Vec3)[name].__set__) for index, name in enumerate("xyz")}
_IN_PLACE = "iadd isub imul itruediv ifloordiv imod ipow imatmul".split()  # noqa: SIM905


class LinkedVec3(Vec3):
    """Arithmetic on one gives a plain Vec3, and so does copying it."""

    __slots__ = ("__weakref__", "_link")
    _link: Any
    """Its array and its row, or None while its component is not spawned."""

    def __setattr__(self, name: str, value: Any) -> None:
        # `position.y += 1` in a loop over a crowd is common enough to be spelt out here.
        link = self._link
        if link and type(value) is float and name in _PARTS and isfinite(value):
            array, row = link
            if array.is_plain and array.lent.get(row) is self:
                index, set_part = _PARTS[name]
                set_part(self, value)
                array.cells[3 * row + index], array.flags[row] = value, WRITTEN
                return
        _set_attribute(self, name, value)
        if link:
            link[0].write_through(link[1], self)

    def __setitem__(self, index: int, value: Any) -> None:
        _set_item(self, index, value)
        if link := self._link:
            link[0].write_through(link[1], self)

    def __reduce_ex__(self, protocol: object) -> Any:
        return Vec3, tuple(self)

    def __copy__(self, *_: object) -> Vec3:
        return Vec3(self)

    __deepcopy__ = __copy__

    def to_bytes(self) -> bytes:
        """pyglm's own gives no bytes for a subclass."""
        return Vec3(self).to_bytes()


def _writing_through(operator: Callable[[Vec3, Any], Any]) -> Callable[[LinkedVec3, Any], Any]:
    def in_place(self: LinkedVec3, other: Any) -> Any:
        if link := self._link:
            # Nearly always the vector is assigned back next, which writes it. If not, the array collects it.
            array = link[0]
            if array.unwritten is not None:
                array.collect()
            array.unwritten = self
        return operator(self, other)

    return in_place


_set_attribute, _set_item = Vec3.__setattr__, Vec3.__setitem__
set_link: Callable[[LinkedVec3, Any], None] = vars(LinkedVec3)["_link"].__set__
for _name in _IN_PLACE:
    setattr(LinkedVec3, f"__{_name}__", _writing_through(getattr(Vec3, f"__{_name}__")))
LinkedVec3.__name__ = Vec3.__name__  # So that it prints as any other.


def overwrite(vector: Any, values: Any) -> None:
    """Sets a Vec3's or a Quat's parts, without writing through."""
    set_item = _set_item if isinstance(vector, Vec3) else type(vector).__setitem__
    for index, value in enumerate(values):
        set_item(vector, index, value)
