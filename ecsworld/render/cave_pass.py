"""Draws darkness behind the caves that reach the edge of the world, where the sky would otherwise show."""

import math

import numpy as np

from ecsworld.ecs.rows import Rows
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.maths import Vec3
from ecsworld.render.frame import FOG_START
from ecsworld.render.programs import Programs
from ecsworld.voxel.caves import SPANS, SPANS_SHAPE, find_caps, spoke_count
from ecsworld.voxel.culling import GRID
from ecsworld.voxel.layout import Array


class CaveSpans(Rows):
    """A row for each chunk that is drawn."""

    spans: Array

    def __init__(self) -> None:
        super().__init__(spans=(np.uint8, SPANS_SHAPE))
        self.grid = np.zeros((GRID, GRID), np.int32)
        """Each chunk's row plus one."""

    def put(self, x: int, z: int, spans: Array) -> None:
        self.remove(x, z)
        row = self.claim()
        self.spans[row], self.grid[x % GRID, z % GRID] = spans, row + 1

    def remove(self, x: int, z: int) -> None:
        if held := self.grid.item(x % GRID, z % GRID):
            self.release(held - 1)
            self.grid[x % GRID, z % GRID] = 0


class CavePass:
    def __init__(self, caves: CaveSpans, programs: Programs) -> None:
        self._caves, self._programs = caves, programs
        self._caps = np.empty((0, 4), np.float32)
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, {0: 4}, per_instance=True)

    def draw_under(self, eye: Vec3, reach: float) -> None:
        """Comes before the sky, which then fills in only what this leaves."""
        caves, spokes = self._caves, spoke_count(reach)
        if not len(caves):
            return
        if len(self._caps) < spokes * SPANS**2:
            self._caps = np.empty((spokes * SPANS**2, 4), np.float32)
        count = find_caps(caves.grid, caves.spans, np.array(eye), reach * FOG_START, float(reach), spokes, self._caps)
        if count:
            set_state(depth="test", blend="under")
            self._programs.use("cave").set("spacing", math.tau / spokes)
            self._buffer.replace(self._caps[:count])
            self._vertices.bind()
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)
