"""Lamps are the point and spot lights. This has their table, and the uniforms of those that a frame uses."""

import math

import numpy as np

from ecsworld.colors import linear
from ecsworld.components import Light
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows, column
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import UniformBlock
from ecsworld.gpu.device import is_software
from ecsworld.gpu.texture import blank_texture
from ecsworld.maths import Array
from ecsworld.paths import SHADERS
from ecsworld.render.programs import UNITS

FADE_MARGIN = 0.35
"""A light is at full strength once it is this much more important than the best one that is left out."""
SOFT_EDGE = 0.7
"""A spot light is at full strength within this part of its angle, unless it has an inner_angle."""
MIN_RANGE = 1e-6
"""The shader is given the inverse square, in single precision."""
SLICED = 512.0
"""Blocks from the eye, within which space is cut into slices. The outer slices have no end."""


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
        self.ranked: Array = np.zeros(0, np.int64)
        """The rows in use in this frame and those next in line, most important first."""
        self.positions: Array = np.zeros((0, 3))
        """The world positions of the ranked."""
        self.strengths: Array = np.zeros(0)
        """From 0 to 1, for each that is in use."""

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

    def choose(self, origins: Array, eye: Array, max_count: int, max_ranked: int) -> None:
        """Picks the lights that matter most at the eye, whichever way it faces.

        A light fades as it nears the cutoff, so it is dark by the time that another replaces it.
        """
        rows = np.flatnonzero(self.live[: self.end])
        positions = origins[self.transform_rows[rows]]
        reach = self.ranges[rows] ** 2
        importance = self.colors[rows].sum(axis=1) * reach / (np.square(positions - eye).sum(axis=1) + reach / 16)
        order = np.argsort(-importance, kind="stable")
        cut = importance[order[max_count]] if len(order) > max_count else 0.0
        self.ranked, self.positions = rows[order[:max_ranked]], positions[order[:max_ranked]]
        self.strengths = np.minimum((importance[order[:max_count]] - cut) / max(cut * FADE_MARGIN, 1e-30), 1.0)


class LampUniforms(UniformBlock):
    def __init__(self) -> None:
        super().__init__(SHADERS / "lamps.glsl")
        self.count = 0
        self.software = is_software()
        # Until there is an atlas: some drivers fail on a sampler with no texture, even one that is never read.
        no_maps = blank_texture(gl.GL_TEXTURE_2D_ARRAY, gl.GL_R16F, 1, 1)
        no_maps.sample(gl.GL_NEAREST, gl.GL_NEAREST)
        no_maps.bind(UNITS["lamp_maps"])

    def set_slices(self, positions: Array, ranges: Array) -> None:
        """Marks the slices along each axis that each lamp reaches, so that a pixel need not try them all."""
        count = len(self["slices"])
        lows = np.clip(positions - ranges[:, None], -SLICED, SLICED)
        highs = np.clip(positions + ranges[:, None], -SLICED, SLICED)
        low, high = lows.min(axis=0, initial=SLICED), highs.max(axis=0, initial=-SLICED)
        # The lamps fill all but the two outer slices, which those that reach beyond SLICED have too.
        scale = (count - 2.02) / np.maximum(high - low, 1e-3)
        offset = 1.01 - low * scale
        first = np.where(lows > -SLICED, lows * scale + offset, 0).astype(np.int64)
        last = np.where(highs < SLICED, highs * scale + offset, count).astype(np.int64)
        slices = np.arange(count)[:, None, None]
        reached = (slices >= first.T) & (slices <= last.T)
        self["slices"][:, :3] = (reached @ (1 << np.arange(len(ranges)))).astype(np.int32)
        self["slice_scale"][:3], self["slice_offset"][:3] = scale, offset
