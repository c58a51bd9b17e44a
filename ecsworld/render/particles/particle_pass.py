"""Draws particles, as instances of a cube or a billboard that the vertex shader makes."""

from dataclasses import dataclass

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.gpu.texture import array_texture
from ecsworld.maths import Array
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.programs import UNITS, Programs
from ecsworld.voxel.layout import LAYER_SHIFT, MAX_LIGHT

NO_FACE = -1
_CHIP_VERTICES = 18
"""Only the three sides that face the eye."""
_PUFF_VERTICES = 6


@dataclass(slots=True)
class ParticleQueue:
    chips: Array | None = None
    puffs: Array | None = None
    textured: bool = False


def instances(live: Array, offsets: Array, light: Array, words: Array) -> Array:
    """The attributes that particle.vert reads. offsets are from the eye."""
    rows = np.empty((len(live), 16), np.float32)
    rows[:, 0:3], rows[:, 3] = offsets, live["size"]
    rows[:, 4:7], rows[:, 7] = live["color"], live["glow"]
    rows[:, 8], rows[:, 9] = live["age"] / live["life"], live["seed"]
    rows[:, 10], rows[:, 11] = live["spin"], live["wet"]
    rows[:, 12], rows[:, 13] = (light >> 4) / MAX_LIGHT, (light & 15) / MAX_LIGHT
    rows[:, 14], rows[:, 15] = words >> LAYER_SHIFT, words & 0xFFFF
    return rows


class ParticlePass:
    def __init__(self, world: World, programs: Programs, queue: ParticleQueue) -> None:
        self._world, self._programs, self._queue = world, programs, queue
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, {0: 4, 1: 4, 2: 4, 3: 4}, per_instance=True)
        self._blank = array_texture([np.zeros((1, 1, 1, 4), np.uint8)])

    def draw_chips(self) -> None:
        """Drawn with the opaque world, so that water and glass blend over them."""
        if self._queue.chips is not None and len(self._queue.chips):
            set_state(depth="write")
            self._draw("particle_chips", _CHIP_VERTICES, self._queue.chips)

    def draw_puffs(self) -> None:
        if self._queue.puffs is not None and len(self._queue.puffs):
            set_state(depth="test", blend="over")
            self._draw("particle_puffs", _PUFF_VERTICES, self._queue.puffs)

    def _draw(self, program: str, vertices: int, rows: Array) -> None:
        if self._queue.textured:
            self._world.resource(VoxelPass).bind_textures()
        else:
            self._blank.bind(UNITS["block_textures"])
        self._programs.use(program)
        self._buffer.replace(rows)
        self._vertices.bind()
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, vertices, len(rows))
