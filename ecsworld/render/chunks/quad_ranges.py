"""Draws ranges of the arena's quads in one call. There are no vertex attributes: the shader reads gl_VertexID."""

import ctypes
import sys

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.arena import Arena
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.device import get_string
from ecsworld.maths import Array
from ecsworld.voxel.layout import MAX_QUADS
from ecsworld.voxel.visibility.culling import INDICES_PER_QUAD

_INTS = ctypes.POINTER(ctypes.c_int)
_POINTERS = ctypes.POINTER(ctypes.c_void_p)


class QuadRanges:
    """Every range reads the same indices, from a base vertex of its own."""

    def __init__(self) -> None:
        self._buffer = Buffer(quad_indices(MAX_QUADS))
        self.vertices = VertexArray(self._buffer)
        self._no_offsets = (ctypes.c_void_p * 0)()

    def submit(self, counts: Array, bases: Array) -> None:
        if not (total := len(counts)):
            return
        if total > len(self._no_offsets):
            self._no_offsets = (ctypes.c_void_p * (2 * total))()
        first_count, first_base = ctypes.c_int.from_buffer(counts.data), ctypes.c_int.from_buffer(bases.data)
        gl.glMultiDrawElementsBaseVertex(
            gl.GL_TRIANGLES, first_count, gl.GL_UNSIGNED_INT, self._no_offsets, total, first_base
        )

    def delete(self) -> None:
        self.vertices.delete()
        self._buffer.delete()


class OffsetQuadRanges:
    """A fallback that needs no base vertex, at the cost of an index buffer for the whole arena."""

    def __init__(self, arena: Arena) -> None:
        self._arena, self._buffer, self._quads = arena, Buffer(), 0
        self.vertices = VertexArray(self._buffer)

    def submit(self, counts: Array, bases: Array) -> None:
        if self._quads < self._arena.space.capacity:
            self._quads = self._arena.space.capacity
            self._buffer.replace(quad_indices(self._quads), gl.GL_STATIC_DRAW)
        # A base counts four vertices a quad, and an index takes four bytes.
        offsets = bases.astype(np.uintp) * INDICES_PER_QUAD
        pointers = offsets.ctypes.data_as(_POINTERS)
        gl.glMultiDrawElements(gl.GL_TRIANGLES, counts.ctypes.data_as(_INTS), gl.GL_UNSIGNED_INT, pointers, len(counts))

    def delete(self) -> None:
        self.vertices.delete()
        self._buffer.delete()


def quad_ranges(arena: Arena) -> QuadRanges | OffsetQuadRanges:
    return OffsetQuadRanges(arena) if drops_base_vertex() else QuadRanges()


def drops_base_vertex() -> bool:
    """Apple's driver for AMD's cards leaves the base vertex out of gl_VertexID."""
    return sys.platform == "darwin" and get_string(gl.GL_VENDOR).startswith(("ATI", "AMD"))


def quad_indices(quads: int) -> Array:
    return np.arange(quads, dtype=np.uint32)[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3], np.uint32)
