"""What shows from afar of a chunk's difference from the terrain's own: changed ground, and boxes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.horizon.builds import ground_changes as planes
from ecsworld.voxel.horizon.builds.block_looks import BlockLooks
from ecsworld.voxel.horizon.builds.box_merging import FIELDS, merged
from ecsworld.voxel.horizon.builds.chunk_comparison import BlockStack, PagedCells, compare_chunk
from ecsworld.voxel.layout import HEIGHT, PADDED, SECTIONS, SIZE, VOLUME, Key
from ecsworld.voxel.overlay.stamps import Stamp

MAX_CHUNK_BOXES = 2000
_NOTHING = ChunkColumn.uniform(UNEDITED)


class ChunkLayers(NamedTuple):
    """What a chunk is made from, each on top of the last."""

    natural: ChunkColumn
    levelled: ChunkColumn
    stamps: Sequence[Stamp]
    edits: ChunkColumn | None


class Summariser:
    """Holds the working arrays, so it is for one thread."""

    def __init__(self, looks: BlockLooks) -> None:
        self._looks = looks
        self._stack = BlockStack(*np.empty((4, HEIGHT), np.uint16))
        self._built = np.empty((HEIGHT + 2, PADDED, PADDED), np.uint16)
        self._marks = np.empty((HEIGHT, SIZE, SIZE), np.uint8)
        self._floors, self._wooded = np.empty((2, SIZE, SIZE), np.int32)
        self._boxes = np.empty((SECTIONS * VOLUME, FIELDS), np.int32)

    def summarise(self, key: Key, layers: ChunkLayers) -> tuple[Array, Array]:
        """The planes of ground_changes, and boxes that count from the chunk's corner."""
        ground = np.zeros((planes.PLANES, SIZE, SIZE), np.uint16)
        columns = layers.natural, layers.levelled, _stamped(key, layers.stamps), layers.edits or _NOTHING
        cells = tuple(PagedCells(column.table, column.pages) for column in columns)
        scratch = self._stack, self._built, self._marks, self._floors, self._wooded
        boxes = self._boxes[: compare_chunk(cells, self._looks, *scratch, ground, self._boxes)]
        return ground, merged(boxes, 2, MAX_CHUNK_BOXES) if len(boxes) > MAX_CHUNK_BOXES else boxes.copy()


def _stamped(key: Key, stamps: Sequence[Stamp]) -> ChunkColumn:
    """What the stamps write. How their blocks join their neighbours does not show from afar."""
    if not stamps:
        return _NOTHING
    cells, (x, z) = np.full((HEIGHT, SIZE, SIZE), UNEDITED, np.uint16), (key[0] * SIZE, key[1] * SIZE)
    for stamp in stamps:
        x0, y0, z0 = map(max, stamp.low, (x, 0, z))
        x1, y1, z1 = map(min, stamp.high, (x + SIZE - 1, HEIGHT - 1, z + SIZE - 1))
        if x0 <= x1 and y0 <= y1 and z0 <= z1:
            ids = stamp.part((x0, y0, z0), (x1, y1, z1))
            box = cells.transpose(2, 0, 1)[x0 - x : x1 - x + 1, y0 : y1 + 1, z0 - z : z1 - z + 1]
            np.copyto(box, ids, where=ids != UNEDITED)
    return ChunkColumn(np.arange(SECTIONS, dtype=np.int32), cells.reshape(SECTIONS, VOLUME))
