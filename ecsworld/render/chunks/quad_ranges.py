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
_FLUSH_POINTS = 4_000 * INDICES_PER_QUAD, 16_000 * INDICES_PER_QUAD
"""A software renderer is flushed here, so that its other threads rasterise while this one shades vertices."""
_MAX_QUEUED = 100_000 * INDICES_PER_QUAD
"""It keeps every queued triangle in memory, so a far view is submitted in parts of this size."""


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


def submit_in_parts(ranges: QuadRanges | OffsetQuadRanges, counts: Array, bases: Array) -> None:
    """For a software renderer."""
    reached, start = counts.cumsum(), 0
    total = reached.item(-1)
    marks = [mark for mark in _FLUSH_POINTS if mark < total] + list(range(_MAX_QUEUED, total, _MAX_QUEUED))
    for mark, end in zip(marks, reached.searchsorted(marks).tolist(), strict=True):
        ranges.submit(counts[start:end], bases[start:end])
        (gl.glFlush if mark < _MAX_QUEUED else gl.glFinish)()
        start = end
    ranges.submit(counts[start:], bases[start:])
    if marks:
        gl.glFlush()


def drops_base_vertex() -> bool:
    """Apple's driver for AMD's cards leaves the base vertex out of gl_VertexID."""
    return sys.platform == "darwin" and get_string(gl.GL_VENDOR).startswith(("ATI", "AMD"))


def quad_indices(quads: int) -> Array:
    return np.arange(quads, dtype=np.uint32)[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3], np.uint32)
