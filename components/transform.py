import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pyglm import glm

from ecsworld.maths import Point, Quat, Vec3, to_quat, to_scale, to_vec3

_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "position": lambda value: to_vec3(value, "A position"),
    "rotation": to_quat,
    "scale": to_scale,
}


def _references(parts: dict[str, Any]) -> list[int]:
    return [sys.getrefcount(parts[name]) for name in _CONVERTERS]


_UNSHARED = _references({name: Vec3() for name in _CONVERTERS})


@dataclass(init=False)
class Transform:
    """Where an entity is, relative to its parent. What is assigned is checked, converted and copied."""

    position: Vec3
    rotation: Quat
    scale: Vec3

    def __init__(self, position: Point = (0, 0, 0), rotation: Quat | None = None, scale: Point | float = 1) -> None:
        given = position, Quat() if rotation is None else rotation, scale
        self.__dict__.update({name: to(value) for (name, to), value in zip(_CONVERTERS.items(), given, strict=True)})

    @property
    def world_matrix(self) -> glm.dmat4:
        """A copy of the matrix from local to world space, as of the last TRANSFORM stage."""
        for link in self._links.values():
            if (matrix := link.world_matrix()) is not None:
                return glm.dmat4(matrix)
        return glm.dmat4(glm.translate(self.position) * glm.mat4_cast(self.rotation) * glm.scale(self.scale))

    # Its vectors can be changed in place, which only polling can detect. So that thousands of static Transforms cost
    # nothing, one whose vectors have no other references is put to sleep: they are hidden, and any access wakes it.

    @property
    def _links(self) -> dict[int, Any]:
        """For each entity that has it, a TransformLink to its row in the Transforms."""
        links: dict[int, Any] = self.__dict__.setdefault("_linked", {})
        return links

    def _sleep(self) -> bool:
        if len(self._links) != 1 or _references(self.__dict__) != _UNSHARED:
            return False
        self.__dict__["_hidden"] = {name: self.__dict__.pop(name) for name in _CONVERTERS}
        return True

    def _wake(self) -> None:
        if "_hidden" in self.__dict__:
            self.__dict__.update(self.__dict__.pop("_hidden"))
            for link in self._links.values():
                link.wake(self)

    def __getstate__(self) -> dict[str, object]:
        """A copy belongs to no entity."""
        return {name: type(getattr(self, name))(getattr(self, name)) for name in _CONVERTERS}

    # A type checker that saw these would accept any attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in _CONVERTERS or "_hidden" not in self.__dict__:
                raise AttributeError(f"A Transform has no {name}.")
            self._wake()
            return self.__dict__[name]

        def __setattr__(self, name, value):
            if name not in _CONVERTERS:
                raise AttributeError(f"A Transform's position, rotation and scale can be set, but not its {name}.")
            if "_hidden" in self.__dict__:
                self._wake()
            self.__dict__[name] = _CONVERTERS[name](value)
