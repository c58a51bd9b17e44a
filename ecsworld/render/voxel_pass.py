"""Draws queued voxel quads."""

import ctypes

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.texture import Texture
from ecsworld.render.block_textures import block_texture_array
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.programs import UNITS
from ecsworld.render.queue import VoxelQueue
from ecsworld.resources.blocks import Blocks
from ecsworld.voxel.layout import MAX_QUADS
from ecsworld.voxel.table import texture_names

_INTS = ctypes.POINTER(ctypes.c_int)
_POINTERS = ctypes.POINTER(ctypes.c_void_p)


class VoxelPass:
    def __init__(self, blocks: Blocks, tables: ChunkTables) -> None:
        self._blocks = blocks
        self._tables = tables
        self._textures: Texture | None = None
        self._textured_states = 0
        # There are no vertex attributes: the shader finds its quad and corner from gl_VertexID.
        indices = np.arange(MAX_QUADS, dtype=np.uint32)[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3], np.uint32)
        self._vertices = VertexArray(Buffer(indices))

    def draw(self, queue: VoxelQueue, which: int, first: int = 0, end: int | None = None) -> None:
        """One multi-draw of a queue's list, or of a part of it, with the program that is in use."""
        count = (int(queue.totals[which]) if end is None else end) - first
        if count <= 0:
            return
        self._current_textures().bind(UNITS["block_textures"])
        self._tables.arena.texture.bind(UNITS["quads"])
        self._vertices.bind()
        gl.glMultiDrawElementsBaseVertex(
            gl.GL_TRIANGLES,
            queue.counts[which, first:].ctypes.data_as(_INTS),
            gl.GL_UNSIGNED_INT,
            queue.no_offsets.ctypes.data_as(_POINTERS),
            count,
            queue.bases[which, first:].ctypes.data_as(_INTS),
        )

    def _current_textures(self) -> Texture:
        states = self._blocks.states
        if self._textures is None or self._textured_states != len(states):
            if self._textures is not None:
                self._textures.delete()
            self._textures, self._textured_states = block_texture_array(texture_names(states)), len(states)
        return self._textures
