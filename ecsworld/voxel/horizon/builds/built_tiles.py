"""The quadtree of what has been built. Its nodes never change, so a worker that holds one has a snapshot."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.horizon.builds.block_looks import BlockLooks
from ecsworld.voxel.horizon.builds.box_merging import NO_BOXES, merged
from ecsworld.voxel.horizon.builds.chunk_summary import ChunkLayers, Summariser
from ecsworld.voxel.horizon.builds.ground_changes import COARSE_PLANES, PLANES, halved, packed, unpacked
from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, CELLS
from ecsworld.voxel.layout import SIZE, Key

MAX_BOXES = 8000
"""Of what is built in one tile."""
FEW_BOXES = 128
"""So few are not worth merging."""
CHUNKS = CELLS // SIZE
"""Along a tile of level 0."""
QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))
"""The x and z of each of TileKey.children."""


class Builds(NamedTuple):
    """How one tile differs from the terrain's own."""

    ground: bytes
    """The planes of ground_changes, packed."""
    boxes: Array
    """As in box_merging, from the tile's corner."""


class BuiltTile:
    """A leaf is given its Builds. A branch merges its children's when they are first asked for, on a worker."""

    __slots__ = ("_builds", "_lock", "children", "has_ground", "level")

    def __init__(self, level: int, children: Sequence["BuiltTile | None"] = (), builds: Builds | None = None) -> None:
        self.level = level
        self.children = children
        self.has_ground: bool = bool(builds.ground) if builds else any(child and child.has_ground for child in children)
        self._builds = builds
        self._lock = threading.Lock()

    def builds(self) -> Builds:
        with self._lock:
            if self._builds is None:
                parts = {at: child.builds() for at, child in zip(QUARTERS, self.children, strict=True) if child}
                self._builds = Builds(_merged_ground(parts), _merged_boxes(parts, self.level))
            return self._builds


def with_chunks(leaf: BuiltTile | None, chunks: Mapping[Key, ChunkLayers], looks: BlockLooks) -> BuiltTile | None:
    """With those chunks summarised anew. It is the same leaf if no change shows, and None if it is empty."""
    old = leaf.builds() if leaf else Builds(b"", NO_BOXES)
    ground = unpacked(old.ground).copy() if old.ground else np.zeros((PLANES, CELLS, CELLS), np.uint16)
    summariser, parts, is_kept = Summariser(looks), [], np.ones((CHUNKS, CHUNKS), bool)
    for key, layers in chunks.items():
        x, z = key[0] % CHUNKS * SIZE, key[1] % CHUNKS * SIZE
        ground[:, z : z + SIZE, x : x + SIZE], boxes = summariser.summarise(key, layers)
        parts.append(_moved(boxes, x, z))
        is_kept[z // SIZE, x // SIZE] = False
    boxes = np.concatenate([old.boxes[is_kept[old.boxes[:, 2] // SIZE, old.boxes[:, 0] // SIZE]], *parts])
    # In the order of their chunks, so that the order of the edits leaves no trace.
    new = Builds(packed(ground), boxes[np.lexsort((boxes[:, 0] // SIZE, boxes[:, 2] // SIZE))])
    if new.ground == old.ground and np.array_equal(new.boxes, old.boxes):
        return leaf
    return BuiltTile(0, builds=new) if new.ground or len(new.boxes) else None


def _moved(boxes: Array, x: int, z: int) -> Array:
    return boxes + np.array([x, 0, z, x, 0, z, 0, 0], np.int32)


def _merged_ground(parts: Mapping[Key, Builds]) -> bytes:
    if not any(part.ground for part in parts.values()):
        return b""
    fine = np.zeros((COARSE_PLANES, 2 * CELLS, 2 * CELLS), np.uint16)
    for (x, z), part in parts.items():
        if part.ground:
            fine[:, z * CELLS : (z + 1) * CELLS, x * CELLS : (x + 1) * CELLS] = unpacked(part.ground)[:COARSE_PLANES]
    return packed(halved(fine))


def _merged_boxes(parts: Mapping[Key, Builds], level: int) -> Array:
    half = CELLS << level - 1
    boxes = np.concatenate([_moved(part.boxes, x * half, z * half) for (x, z), part in parts.items()])
    if len(boxes) <= (MAX_BOXES if level < BLOCKY_LEVELS else FEW_BOXES):
        return boxes
    return merged(boxes, 1 << level, MAX_BOXES)
