"""A buffer texture that mirrors an array, and uploads only the parts that have changed."""

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer
from ecsworld.gpu.device import GpuError, get_integer, is_software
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
        # Some drivers wait for the GPU before writing to a buffer in use. To a software one, a copy is only more work.
        self._staging = None if is_software() else Buffer()
        self.read_buffer(self._buffer, internal_format)

    def update(self, rows: Array, end: int, changed_pages: Array) -> None:
        """Uploads the flagged pages of rows[:end], and clears the flags."""
        if len(rows) != self._capacity:
            if rows.nbytes > _TEXEL * self._max_texels:
                raise GpuError(f"This graphics driver holds at most {self._max_texels:,} vectors of props.")
            self._buffer.replace(rows, gl.GL_DYNAMIC_DRAW)
            self._capacity = len(rows)
            self.read_buffer(self._buffer, self._format)
        elif len(pages := np.flatnonzero(changed_pages)):
            gaps = np.diff(pages)
            # Runs are joined across the smallest gaps, until there are few.
            breaks = np.sort(np.argsort(-gaps, kind="stable")[: min(np.count_nonzero(gaps > 1), _MAX_WRITES - 1)])
            for first, last in zip(pages[[0, *breaks + 1]].tolist(), pages[[*breaks, -1]].tolist(), strict=True):
                start = first * self._page_rows
                self._write(start * rows.strides[0], rows[start : min((last + 1) * self._page_rows, end)])
        changed_pages[:] = False

    def _write(self, offset: int, data: Array) -> None:
        if self._staging is None:
            self._buffer.write(offset, data)
        else:
            self._staging.replace(data)
            self._buffer.copy_from(self._staging, data.nbytes, offset)
