"""Draws the ghost's quads, see-through."""

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.gpu.texture import Texture
from ecsworld.maths import Array, Cell
from ecsworld.render.chunks.quad_ranges import quad_indices
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.depth_bias import DepthBias, biased_depth, set_depth_bias
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.targets import Targets
from ecsworld.voxel.layout import WRAP
from ecsworld.voxel.visibility.culling import INDICES_PER_QUAD

_SOLID_ALPHA, _LEAST_ALPHA = 0.9, 0.02


class GhostPass:
    def __init__(self, programs: Programs, targets: Targets, voxels: VoxelPass) -> None:
        self._programs, self._targets, self._voxels = programs, targets, voxels
        self._quads, self._indices = Buffer(np.zeros(4, np.uint32)), Buffer()
        self._vertices, self._texture = VertexArray(self._indices), Texture(gl.GL_TEXTURE_BUFFER)
        self._uploaded: Array | None = None

    def draw(self, quads: Array, low: Cell) -> None:
        if quads is not self._uploaded:
            self._uploaded = quads
            self._quads.replace(quads, gl.GL_STATIC_DRAW)
            self._indices.replace(quad_indices(len(quads)), gl.GL_STATIC_DRAW)
            self._texture.read_buffer(self._quads, gl.GL_RGBA32UI)
        self._targets.scene.bind()
        self._voxels.bind_textures()
        self._texture.bind(UNITS["quads"])
        self._vertices.bind()
        program = self._programs.use("ghost")
        program.set_ints("moved_by", low[0] % WRAP, low[1], low[2] % WRAP)
        with biased_depth(clamp=False):
            set_depth_bias(DepthBias.DECALS)
            # Its depth goes first, so that the world shows through it and its own far walls do not.
            set_state(depth="write", cull=True)
            gl.glColorMask(False, False, False, False)
            program.set("least_alpha", _SOLID_ALPHA)
            gl.glDrawElements(gl.GL_TRIANGLES, len(quads) * INDICES_PER_QUAD, gl.GL_UNSIGNED_INT, None)
            gl.glColorMask(True, True, True, True)
            set_state(depth="test", blend="over", cull=True)
            program.set("least_alpha", _LEAST_ALPHA)
            gl.glDrawElements(gl.GL_TRIANGLES, len(quads) * INDICES_PER_QUAD, gl.GL_UNSIGNED_INT, None)

    def close(self) -> None:
        for each in (self._vertices, self._texture, self._indices, self._quads):
            each.delete()
