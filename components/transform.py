from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from pyglm import glm

from ecsworld.ecs.packed.decorator import packed
from ecsworld.ecs.packed.table import place_of
from ecsworld.maths import Point, Quat, Vec3, to_quat, to_scale, to_vec3


@packed
@dataclass(init=False, slots=True, weakref_slot=True)
class Transform:
    """Where an entity is, relative to its parent. What is assigned is checked, converted and copied."""

    position: Vec3
    rotation: Quat
    scale: Vec3 = Vec3(1)  # noqa: RUF009 - a packed field copies it

    _CONVERT: ClassVar[dict[str, Any]] = {
        "position": partial(to_vec3, what="A position"),
        "rotation": to_quat,
        "scale": to_scale,
    }

    def __init__(self, position: Point = (0, 0, 0), rotation: Quat | None = None, scale: Point | float = 1) -> None:
        self.position = position  # type: ignore[assignment]
        if rotation is not None:
            self.rotation = rotation
        if type(scale) is not int or scale != 1:
            self.scale = scale  # type: ignore[assignment]

    @property
    def world_matrix(self) -> glm.dmat4:
        """A copy of the matrix from local to world space, as of the last TRANSFORM stage."""
        transforms, row = place_of(self)
        if transforms is not None and not transforms.dirty[row]:
            (xx, yx, zx), (xy, yy, zy), (xz, yz, zz) = transforms.bases[row].tolist()
            x, y, z = transforms.origins[row].tolist()
            return glm.dmat4(xx, xy, xz, 0.0, yx, yy, yz, 0.0, zx, zy, zz, 0.0, x, y, z, 1.0)
        return glm.dmat4(glm.translate(self.position) * glm.mat4_cast(self.rotation) * glm.scale(self.scale))
