"""Draws black caps across the caves that reach the edge of the world, where the sky would otherwise show."""

import math

import numpy as np

from ecsworld.ecs.rows import Rows, column
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.maths import Array, Vec3
from ecsworld.render.frame import FOG_START
from ecsworld.render.programs import Programs
from ecsworld.voxel.meshing.caves import SPANS, SPANS_SHAPE, find_caps, spoke_count
from ecsworld.voxel.visibility.culling import GRID

_SNAP = 0.25
"""Blocks. The caps are recomputed only when the eye has moved this far, which is less than they overlap the rock."""


class CaveSpans(Rows):
    """The underground height spans of each chunk that is drawn."""

    spans = column(np.uint8, *SPANS_SHAPE)

    def __init__(self) -> None:
        super().__init__()
        self.grid = np.zeros((GRID, GRID), np.int32)
        """Each chunk's row plus one."""
        self.version = 0

    def put(self, x: int, z: int, spans: Array) -> None:
        self.remove(x, z)
        row = self.claim()
        self.spans[row], self.grid[x % GRID, z % GRID] = spans, row + 1
        self.version += 1

    def remove(self, x: int, z: int) -> None:
        if held := self.grid.item(x % GRID, z % GRID):
            self.release(held - 1)
            self.grid[x % GRID, z % GRID] = 0
            self.version += 1


class CavePass:
    def __init__(self, caves: CaveSpans, programs: Programs) -> None:
        self._caves, self._programs = caves, programs
        self._found_for: object = None
        self._count = 0
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, {0: 4}, per_instance=True)

    def draw_under(self, eye: Vec3, reach: float) -> None:
        """Runs before the sky, which then fills in only what this leaves."""
        place = tuple(round(part / _SNAP) * _SNAP for part in eye)
        if (key := (place, reach, self._caves.version)) != self._found_for:
            self._found_for = key
            self._find(np.array(place), reach)
        if self._count:
            set_state(depth="test", blend="under")
            self._programs.use("cave").set("spacing", math.tau / spoke_count(reach))
            self._vertices.bind()
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, self._count)

    def _find(self, eye: Array, reach: float) -> None:
        caves, spokes, self._count = self._caves, spoke_count(reach), 0
        if len(caves):
            caps = np.empty((spokes * SPANS**2, 4), np.float32)
            self._count = find_caps(caves.grid, caves.spans, eye, reach * FOG_START, float(reach), spokes, caps)
            self._buffer.replace(caps[: self._count])
