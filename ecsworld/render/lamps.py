"""Lamps are the point and spot lights. This has their table, and the uniforms of those that a frame uses."""

import math

import numpy as np

from ecsworld.colors import linear
from ecsworld.components import Light
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows, column
from ecsworld.gpu.buffer import UniformBlock
from ecsworld.maths import Array
from ecsworld.paths import SHADERS

FADE_MARGIN = 0.35
"""A light is at full strength once it is this much more important than the best one that is left out."""
SOFT_EDGE = 0.7
"""A spot light is at full strength within this part of its angle, unless it has an inner_angle."""
MIN_RANGE = 1e-6
"""The shader is given the inverse square, in single precision."""


class Lamps(Rows):
    """A row for each Light that shines. Arrays, not components: ranking them from a query is several times slower."""

    entities = column(np.int64)
    transform_rows = column(np.int64)
    """Rows of the Transforms, or -1."""
    colors = column(np.float64, 3)
    ranges = column(np.float64)
    cones = column(np.float64, 2)
    """The slope and offset that turn the cosine from the axis into a strength."""

    def __init__(self) -> None:
        super().__init__()
        self.row_of: dict[Entity, int] = {}
        self.changed: dict[Entity, None] = {}
        self.chosen: Array = np.zeros(0, np.int64)
        """The rows in use in this frame, most important first."""
        self.importance: Array = np.zeros(0)
        self.positions: Array = np.zeros((0, 3))
        """The world positions of the chosen."""

    def store(self, entity: Entity, light: Light | None, transform_row: int) -> None:
        if entity in self.row_of:
            self.release(self.row_of.pop(entity))
        if light is None or transform_row < 0 or light.range < MIN_RANGE or not light.intensity:
            return
        row = self.row_of[entity] = self.claim()
        self.entities[row], self.transform_rows[row], self.ranges[row] = entity, transform_row, light.range
        self.colors[row], self.cones[row] = np.multiply(linear(light.color), light.intensity), (0, 1)
        if light.angle is not None:
            bright = light.angle * SOFT_EDGE if light.inner_angle is None else min(light.inner_angle, light.angle)
            outer, inner = (math.cos(math.radians(angle)) for angle in (light.angle, bright))
            slope = 1 / max(inner - outer, 1e-6)
            self.cones[row] = slope, -outer * slope

    def choose(self, origins: Array, eye: Array, max_count: int) -> Array:
        """Picks the lights that matter most at the eye, whichever way it faces. Returns their strengths.

        A light fades as it nears the cutoff, so it is dark by the time that another replaces it.
        """
        rows = np.flatnonzero(self.live[: self.end])
        positions = origins[self.transform_rows[rows]]
        reach = self.ranges[rows] ** 2
        importance = self.colors[rows].sum(axis=1) * reach / (np.square(positions - eye).sum(axis=1) + reach / 16)
        order = np.argsort(-importance, kind="stable")
        cut = importance[order[max_count]] if len(order) > max_count else 0.0
        order = order[:max_count]
        self.chosen, self.importance, self.positions = rows[order], importance[order], positions[order]
        strengths: Array = np.minimum((self.importance - cut) / max(cut * FADE_MARGIN, 1e-30), 1.0)
        return strengths


class LampUniforms(UniformBlock):
    def __init__(self) -> None:
        super().__init__(SHADERS / "lamps.glsl")
