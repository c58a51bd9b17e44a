"""The Vec3s that a packed field gives out."""

from collections.abc import Callable
from math import isfinite
from typing import Any

from ecsworld.ecs.packed.field_arrays import WRITTEN
from ecsworld.maths import Vec3

_PARTS = {name: (index, vars(Vec3)[name].__set__) for index, name in enumerate("xyz")}
_IN_PLACE = "iadd isub imul itruediv ifloordiv imod ipow imatmul".split()  # noqa: SIM905


class LentVec3(Vec3):
    """One that can become a LinkedVec3. Arithmetic on it gives a plain Vec3, and so does copying it."""

    __slots__ = ("__weakref__", "_link")
    _link: Any

    def __reduce_ex__(self, protocol: object) -> Any:
        return Vec3, tuple(self)

    def __copy__(self, *_: object) -> Vec3:
        return Vec3(self)

    __deepcopy__ = __copy__

    def to_bytes(self) -> bytes:
        """pyglm's own gives no bytes for a subclass."""
        return Vec3(self).to_bytes()


class LinkedVec3(LentVec3):
    """It writes each change through to its row. Its _link is its array and that row, or None."""

    __slots__ = ()

    def __setattr__(self, name: str, value: Any) -> None:
        # `position.y += 1` in a loop over a crowd is common enough to be spelt out here.
        link = getattr(self, "_link", None)
        if link and type(value) is float and name in _PARTS and isfinite(value):
            array, row = link
            if array.is_plain and array.lent.get(row) is self:
                index, set_part = _PARTS[name]
                set_part(self, value)
                if array.cells[at := 3 * row + index] != value:
                    array.cells[at], array.flags[row] = value, WRITTEN
                return
        _set_attribute(self, name, value)
        if link:
            link[0].write_through(link[1], self)


def _writing_through(change: Callable[..., Any]) -> Callable[..., Any]:
    def in_place(self: LinkedVec3, *arguments: Any) -> Any:
        result = change(self, *arguments)
        if link := getattr(self, "_link", None):
            link[0].write_through(link[1], self)
        return result

    return in_place


_set_attribute = Vec3.__setattr__
# pyglm's own __setattr__ ignores a new __class__.
_set_slot, _set_class = vars(LentVec3)["_link"].__set__, vars(object)["__class__"].__set__
for _name in (*_IN_PLACE, "setitem"):
    setattr(LinkedVec3, f"__{_name}__", _writing_through(getattr(Vec3, f"__{_name}__")))
LentVec3.__name__ = LinkedVec3.__name__ = Vec3.__name__  # So that they print as any other.


def set_link(vector: LentVec3, link: tuple[Any, int] | None) -> None:
    _set_slot(vector, link)
    _set_class(vector, LinkedVec3)


def overwrite(vector: Any, values: Any) -> None:
    """Sets a Vec3's or a Quat's parts, without writing through."""
    vector.__init__(*values)
