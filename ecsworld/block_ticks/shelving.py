"""Packs long queues of block work into bytes when the world is saved, and takes them back a few at a time.

A save encodes the queues item by item, which would stall a frame after an edit of a thousand chunks.
"""

from collections.abc import Collection

import numpy as np

from ecsworld.block_ticks.rows import pack_rows, unpack_rows
from ecsworld.block_ticks.ticks import EditCauses, TickQueue
from ecsworld.maths import Array
from ecsworld.voxel.layout import Key

FEW = 64
"""So many chunks or cells are taken back at once. A queue is shelved when it is over twice as long."""
_KEY_HASH = np.array([1 << 32, 1])


def shelve(queue: TickQueue, causes: EditCauses) -> None:
    queue.pack()
    if len(queue.loose) > 2 * FEW:
        queue.shelved_loose += pack_rows(queue.loose)
        queue.loose.clear()
    if sum(map(len, queue.written.values())) > 2 * FEW:
        rows = ((*key, *low, *high) for key, boxes in queue.written.items() for low, high, _ in boxes)
        queue.shelved_boxes = _one_a_chunk(unpack_rows(queue.shelved_boxes + pack_rows(rows), 8)).tobytes()
        for key in queue.written:
            causes.shelved_boxes[key] = max(causes.shelved_boxes.get(key, 0), causes.boxes.pop(key, 0))
        queue.written.clear()


def unshelve_loose(queue: TickQueue) -> None:
    rows = unpack_rows(queue.shelved_loose, 3)
    for x, y, z in rows[:FEW].tolist():
        queue.loose[x, y, z] = True
    queue.shelved_loose = rows[FEW:].tobytes()


def unshelve_boxes(queue: TickQueue, causes: EditCauses, loaded: Collection[Key]) -> None:
    rows = unpack_rows(queue.shelved_boxes, 8)
    taken = np.flatnonzero(np.isin(rows[:, :2] @ _KEY_HASH, unpack_rows(pack_rows(loaded), 2) @ _KEY_HASH))[:FEW]
    for x, z, x0, y0, z0, x1, y1, z1 in rows[taken].tolist():
        queue.written.setdefault((x, z), []).append(((x0, y0, z0), (x1, y1, z1), max(y0 - 1, 0) >> 4))
        causes.boxes[x, z] = max(causes.boxes.get((x, z), 0), causes.shelved_boxes.pop((x, z), 0))
    if len(taken):
        queue.shelved_boxes = np.delete(rows, taken, axis=0).tobytes()


def _one_a_chunk(rows: Array) -> Array:
    """Each chunk's boxes are merged into their bounding box, so the shelf does not grow with every edit."""
    rows = rows[np.argsort(rows[:, :2] @ _KEY_HASH)]
    _, starts = np.unique(rows[:, :2] @ _KEY_HASH, return_index=True)
    return np.hstack([np.minimum.reduceat(rows[:, :5], starts), np.maximum.reduceat(rows[:, 5:], starts)])
