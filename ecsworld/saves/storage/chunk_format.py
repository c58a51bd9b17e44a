"""Packs one chunk's edits into bytes: a palette of block names, and the cells as indices into it."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.layout import SECTIONS, VOLUME, Key

_MAX_UNPACKED_BYTES = 1 << 23


@dataclass(frozen=True, slots=True)
class NamedEdits:
    """A chunk's edits with blocks by name, since their ids differ between runs."""

    palette: list[str | None]
    """None stands for a cell that was never written."""
    sections: list[int | None]
    """The one value of each uniform sub-chunk; None for one that has a page."""
    pages: Array

    def column(self, block_id: Callable[[str], int]) -> ChunkColumn:
        ids = np.array([UNEDITED if name is None else block_id(name) for name in self.palette], np.uint16)
        pages = iter(range(SECTIONS))
        table = [next(pages) if value is None else ~int(ids[value]) for value in self.sections]
        return ChunkColumn(np.array(table, np.int32), ids[self.pages])


def pack(key: Key, column: ChunkColumn, states: Sequence[object]) -> bytes:
    table = column.table.tolist()
    pages = column.pages[[page for page in table if page >= 0]]
    ids = sorted({*np.unique(pages).tolist(), *(~page for page in table if page < 0)})
    header = {
        "chunk": key,
        "palette": [None if block == UNEDITED else str(states[block]) for block in ids],
        "sections": [ids.index(~page) if page < 0 else None for page in table],
    }
    return zlib.compress(json.dumps(header).encode() + b"\n" + np.searchsorted(ids, pages).astype("<u2").tobytes(), 3)


def unpack(key: Key, data: bytes) -> NamedEdits:
    """Raises ValueError if it is damaged. Kernels check no bounds, so every index is checked here."""
    try:
        stream = zlib.decompressobj()
        text, _, cells = stream.decompress(data, _MAX_UNPACKED_BYTES).partition(b"\n")
        header = json.loads(text)
        palette, sections = list(header["palette"]), list(header["sections"])
        pages = np.frombuffer(cells, "<u2").reshape(sections.count(None), VOLUME)
        valid = (
            stream.eof
            and tuple(header["chunk"]) == key
            and len(sections) == SECTIONS
            and all(name is None or (isinstance(name, str) and name) for name in palette)
            and all(value is None or (type(value) is int and 0 <= value < len(palette)) for value in sections)
            and pages.max(initial=0) < len(palette)
        )
    except (zlib.error, KeyError, TypeError, RecursionError) as error:
        raise ValueError(str(error)) from error
    if not valid:
        raise ValueError("it does not add up")
    return NamedEdits(palette, sections, pages)


class ChunkIndex:
    """A bit set of the chunks that have edits on disk, so that the others need no read."""

    def __init__(self) -> None:
        self._regions: dict[Key, int] = {}

    def add(self, key: Key) -> None:
        region = key[0] >> 5, key[1] >> 5
        self._regions[region] = self._regions.get(region, 0) | 1 << ((key[0] & 31) << 5 | key[1] & 31)

    def __contains__(self, key: Key) -> bool:
        return bool(self._regions.get((key[0] >> 5, key[1] >> 5), 0) >> ((key[0] & 31) << 5 | key[1] & 31) & 1)

    def __iter__(self) -> Iterator[Key]:
        """Chunks may be added meanwhile."""
        for (x, z), bits in list(self._regions.items()):
            while bits:
                place = bits.bit_length() - 1
                bits ^= 1 << place
                yield x << 5 | place >> 5, z << 5 | place & 31
