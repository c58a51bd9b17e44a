"""One growing buffer of 16-byte records, which shaders read as a buffer texture."""

from typing import Any

from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.allocator import Allocator
from ecsworld.gpu.buffer import Buffer, BufferWriter
from ecsworld.gpu.device import GpuError, check_memory, get_integer
from ecsworld.gpu.texture import Texture

RECORD = 16


class Arena:
    def __init__(self, capacity: int) -> None:
        self.space = Allocator()
        self.texture = Texture(gl.GL_TEXTURE_BUFFER)
        self._max_records = get_integer(gl.GL_MAX_TEXTURE_BUFFER_SIZE)
        self._buffer = Buffer()
        self._writer = BufferWriter()
        self._grow(min(capacity, self._max_records))

    def add(self, records: NDArray[Any]) -> int:
        """Returns the index of the first record. Release the range with space.free."""
        while (start := self.space.allocate(len(records))) is None:
            if self.space.capacity == self._max_records:
                raise GpuError(
                    f"This graphics driver holds at most {self._max_records:,} faces. Use a smaller --radius."
                )
            self._grow(min(self.space.capacity * 3 // 2 + len(records), self._max_records))
        self.write(start, records)
        return start

    def write(self, start: int, records: NDArray[Any]) -> None:
        self._writer.write(self._buffer, start * RECORD, records)

    def delete(self) -> None:
        self.texture.delete()
        self._buffer.delete()
        self._writer.delete()

    def _grow(self, capacity: int) -> None:
        old, self._buffer = self._buffer, Buffer()
        self._buffer.reserve(capacity * RECORD)
        check_memory()
        if self.space.capacity:
            self._buffer.copy_from(old, self.space.capacity * RECORD)
        self.texture.read_buffer(self._buffer, gl.GL_RGBA32UI)
        old.delete()
        self.space.grow(capacity)
