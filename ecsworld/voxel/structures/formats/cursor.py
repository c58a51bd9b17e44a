"""Reads the fields of a binary file in turn."""

import struct
from typing import Any

from ecsworld.voxel.structures.formats.limits import cut_short


class ByteCursor:
    def __init__(self, data: bytes | memoryview) -> None:
        self._data, self._at = memoryview(data), 0

    @property
    def left(self) -> int:
        return len(self._data) - self._at

    def take(self, count: int) -> memoryview:
        start, self._at = self._at, self._at + count
        if count < 0 or self._at > len(self._data):
            raise cut_short()
        return self._data[start : self._at]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))
