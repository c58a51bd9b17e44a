"""A buffer texture that mirrors an array, and uploads only the parts that have changed."""

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, BufferWriter
from ecsworld.gpu.device import GpuError, get_integer
from ecsworld.gpu.texture import Texture
from ecsworld.maths import Array

_TEXEL = 16
_MAX_WRITES = 16


class RowTexture(Texture):
    """Its texels are four 32-bit numbers, in the given internal format."""

    def __init__(self, internal_format: int, page_rows: int) -> None:
        super().__init__(gl.GL_TEXTURE_BUFFER)
        self._format, self._page_rows = internal_format, page_rows
        self._max_texels = get_integer(gl.GL_MAX_TEXTURE_BUFFER_SIZE)
        self._buffer, self._capacity = Buffer(np.zeros(4, np.float32)), 0
        self._writer = BufferWriter()
        self.read_buffer(self._buffer, internal_format)

    def update(self, rows: Array, end: int, changed_pages: Array) -> None:
        """Uploads the flagged pages of rows[:end], and clears the flags."""
        if len(rows) != self._capacity:
            if rows.nbytes > _TEXEL * self._max_texels:
                raise GpuError(f"This graphics driver holds at most {self._max_texels:,} vectors of props.")
            self._buffer.replace(rows, gl.GL_DYNAMIC_DRAW)
            self._capacity = len(rows)
            self.read_buffer(self._buffer, self._format)
        elif len(pages := changed_pages.nonzero()[0]):
            for first, last in _few_runs(pages):
                start = first * self._page_rows
                stop = min((last + 1) * self._page_rows, end)
                self._writer.write(self._buffer, start * rows.strides[0], rows[start:stop])
        changed_pages[:] = False


def _few_runs(pages: Array) -> list[tuple[int, int]]:
    """The first and the last page of each run. Runs are joined across the smallest gaps, until there are few."""
    if pages.item(-1) - pages.item(0) < len(pages):
        return [(pages.item(0), pages.item(-1))]
    gaps = np.diff(pages)
    breaks = np.sort(np.argsort(-gaps, kind="stable")[: min(np.count_nonzero(gaps > 1), _MAX_WRITES - 1)])
    return list(zip(pages[[0, *breaks + 1]].tolist(), pages[[*breaks, -1]].tolist(), strict=True))
