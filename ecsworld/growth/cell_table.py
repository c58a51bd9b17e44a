"""A number for each of some cells, kept by chunk, and packed into bytes for a save."""

import struct
import zlib
from contextlib import suppress

import numpy as np

from ecsworld.maths import Cell
from ecsworld.voxel.layout import HEIGHT, SIZE, Key

_HEADER = struct.Struct("<iiI")
"""A chunk's x and z, and the length of its compressed rows."""
_ROW = np.dtype([("place", "<u2"), ("value", "<f4")])


class CellTable:
    def __init__(self, packed: bytes = b"") -> None:
        self.chunks: dict[Key, dict[Cell, float]] = {}
        self.causes: dict[Cell, int] = {}
        """The undo step that each cell's growth belongs to. Like the history, it is not saved."""
        self._whole = packed
        self._packed: dict[Key, bytes] = {}
        self._changed: dict[Key, None] = {}
        with suppress(struct.error, zlib.error, ValueError):  # A damaged save keeps the chunks before the damage.
            self._unpack(packed)

    def __len__(self) -> int:
        return sum(map(len, self.chunks.values()))

    def get(self, cell: Cell) -> float | None:
        cells = self.chunks.get((cell[0] >> 4, cell[2] >> 4))
        return None if cells is None else cells.get(cell)

    def put(self, cell: Cell, value: float, cause: int = 0) -> None:
        """Of two causes the later one counts, since it is undone first."""
        key = cell[0] >> 4, cell[2] >> 4
        self.chunks.setdefault(key, {})[cell] = value
        self._changed[key] = None
        if cause > self.causes.get(cell, 0):
            self.causes[cell] = cause

    def drop(self, cell: Cell) -> int:
        """Returns its cause."""
        key = cell[0] >> 4, cell[2] >> 4
        if (cells := self.chunks.get(key)) is not None and cells.pop(cell, None) is not None:
            self._changed[key] = None
            if not cells:
                del self.chunks[key]
        return self.causes.pop(cell, 0)

    def pack(self) -> bytes:
        """Only the chunks that have changed are compressed again."""
        for key in self._changed:
            self._packed.pop(key, None)
            if cells := self.chunks.get(key):
                rows = np.array([(y << 8 | (z & 15) << 4 | x & 15, it) for (x, y, z), it in cells.items()], _ROW)
                data = zlib.compress(rows.tobytes(), 1)
                self._packed[key] = _HEADER.pack(*key, len(data)) + data
        if self._changed:
            self._whole, self._changed = b"".join(self._packed.values()), {}
        return self._whole

    def _unpack(self, packed: bytes) -> None:
        start = 0
        while start < len(packed):
            x, z, length = _HEADER.unpack_from(packed, start)
            record = packed[start : start + _HEADER.size + length]
            data = zlib.decompressobj().decompress(record[_HEADER.size :], HEIGHT * SIZE * SIZE * _ROW.itemsize)
            rows = np.frombuffer(data, _ROW)
            if cells := {
                (x * SIZE + (place & 15), place >> 8, z * SIZE + (place >> 4 & 15)): value
                for place, value in rows[np.isfinite(rows["value"])].tolist()
            }:
                self.chunks[x, z], self._packed[x, z] = cells, record
            start += len(record)
