"""Draws voxel quads."""

import ctypes

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.device import is_software, most_anisotropy
from ecsworld.gpu.texture import Sampler, Texture
from ecsworld.render.block_textures import block_texture_array
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.programs import UNITS, Programs
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.block_textures import BlockTextures
from ecsworld.resources.graphics import Graphics
from ecsworld.voxel.culling import INDICES_PER_QUAD, DrawLists
from ecsworld.voxel.layout import MAX_QUADS, Array

_INTS = ctypes.POINTER(ctypes.c_int)
_POINTERS = ctypes.POINTER(ctypes.c_void_p)
_SOFTWARE_BATCH = 100_000 * INDICES_PER_QUAD
"""A software renderer keeps every queued triangle in memory, so a far view is fed to it in parts this large."""
_WORTH_FLUSHING = 50
"""Ranges. Once flushed, its other threads fill these in while this one works out the next pass's vertices."""


class VoxelPass:
    def __init__(
        self, blocks: BlockIds, pictures: BlockTextures, tables: ChunkTables, programs: Programs, graphics: Graphics
    ) -> None:
        self._blocks = blocks
        self._pictures = pictures
        self._tables = tables
        self._programs = programs
        self._graphics = graphics
        self._textures: Texture | None = None
        self._textured = 0, 0
        self._software = is_software()
        self._crisp = Sampler(gl.GL_NEAREST_MIPMAP_LINEAR, gl.GL_NEAREST)
        self._smooth = Sampler(gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR, anisotropy=most_anisotropy())
        # There are no vertex attributes: the shader finds its quad and corner from gl_VertexID.
        indices = np.arange(MAX_QUADS, dtype=np.uint32)[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3], np.uint32)
        self._vertices = VertexArray(Buffer(indices))
        self._no_offsets = np.zeros(0, np.uintp)

    def draw_list(self, program: str, draws: DrawLists, which: int, caster_to_clip: Array | None = None) -> None:
        total = draws.totals[which]
        self.draw(program, draws.counts[which, :total], draws.bases[which, :total], caster_to_clip)

    def draw(self, program: str, counts: Array, bases: Array, caster_to_clip: Array | None = None) -> None:
        """One multi-draw. counts and bases are contiguous int32."""
        if not len(counts):
            return
        in_use = self._programs.use(program)
        if caster_to_clip is not None:
            in_use.set_matrix("caster_to_clip", caster_to_clip)
        if len(counts) > len(self._no_offsets):
            self._no_offsets = np.zeros(2 * len(counts), np.uintp)
        self.bind_textures()
        self._tables.arena.texture.bind(UNITS["quads"])
        self._vertices.bind()
        start = 0
        if self._software and counts.sum() > _SOFTWARE_BATCH:
            for end in (np.flatnonzero(np.diff(counts.cumsum() // _SOFTWARE_BATCH)) + 1).tolist():
                self._submit(counts[start:end], bases[start:end])
                gl.glFinish()
                start = end
        self._submit(counts[start:], bases[start:])
        if self._software and len(counts) > _WORTH_FLUSHING:
            gl.glFlush()

    def bind_textures(self) -> None:
        self._current_textures().bind(UNITS["block_textures"])
        (self._smooth if self._graphics.level.fine else self._crisp).bind(UNITS["block_textures"])

    def _submit(self, counts: Array, bases: Array) -> None:
        gl.glMultiDrawElementsBaseVertex(
            gl.GL_TRIANGLES,
            counts.ctypes.data_as(_INTS),
            gl.GL_UNSIGNED_INT,
            self._no_offsets.ctypes.data_as(_POINTERS),
            len(counts),
            bases.ctypes.data_as(_INTS),
        )

    def _current_textures(self) -> Texture:
        wanted = len(self._blocks.layers), self._pictures.version
        if self._textures is None or self._textured != wanted:
            if self._textures is not None:
                self._textures.delete()
            self._textures = block_texture_array([self._pictures.pixels(name) for name in self._blocks.layers])
            self._textured = wanted
        return self._textures
