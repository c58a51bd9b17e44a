from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pyglm import glm

from ecsworld.maths import Point, Quat, Vec3, to_quat, to_scale, to_vec3

_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "position": lambda value: to_vec3(value, "A position"),
    "rotation": to_quat,
    "scale": to_scale,
    "_read_world": lambda value: value,
}


@dataclass(init=False)
class Transform:
    """Where an entity is, relative to its parent. What is assigned is checked, converted and copied."""

    position: Vec3
    rotation: Quat
    scale: Vec3

    def __init__(self, position: Point = (0, 0, 0), rotation: Quat | None = None, scale: Point | float = 1) -> None:
        self._read_world: Callable[[], glm.dmat4 | None] | None = None
        self._assign("position", position)
        self._assign("rotation", Quat() if rotation is None else rotation)
        self._assign("scale", scale)

    @property
    def world_matrix(self) -> glm.dmat4:
        """A copy of the matrix from local to world space, as of the last TRANSFORM stage."""
        if self._read_world is not None and (matrix := self._read_world()) is not None:
            return matrix
        return glm.dmat4(glm.translate(self.position) * glm.mat4_cast(self.rotation) * glm.scale(self.scale))

    def _assign(self, name: str, value: object) -> None:
        if name not in _CONVERTERS:
            raise AttributeError(f"A Transform's position, rotation and scale can be set, but not its {name}.")
        self.__dict__[name] = _CONVERTERS[name](value)

    # A type checker that saw __setattr__ would accept any attribute.
    if not TYPE_CHECKING:
        __setattr__ = _assign
