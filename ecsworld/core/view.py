"""The camera's position and frustum in this frame."""

from dataclasses import dataclass, field

import numpy as np
from pyglm import glm

from ecsworld.maths import Array, Vec3


@dataclass(slots=True)
class View:
    """The matrix and planes work on positions relative to the eye, which float32 holds anywhere."""

    eye: Vec3 = field(default_factory=Vec3)
    forward: Vec3 = field(default_factory=lambda: Vec3(0, 0, -1))
    near: float = 0.1
    cuts_away: bool = False
    """Whether what is nearer than `near` is left out. If not, it is drawn in front of all else."""
    half_height: float = 0.7
    """The tangent of half the field of view."""
    view_projection: glm.dmat4 = field(default_factory=glm.dmat4)
    planes: Array = field(default_factory=lambda: np.zeros((4, 4)))
    """The frustum's four sides, facing inwards."""
    made_from: tuple[object, ...] = ()
    """Everything that the other fields were worked out from."""
