"""The block faces that a prop's wall crosses. They are drawn a second time, lit by the pixel."""

import numpy as np

from ecsworld.maths import Array, Vec3
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.constants import LIGHT_VOLUME_REACH
from ecsworld.voxel.layout import MAX_QUADS, SIZE, Key
from ecsworld.voxel.visibility.culling import INDICES_PER_QUAD


class CrossedQuads:
    def __init__(self) -> None:
        self.waiting: dict[Key, Array] = {}
        """Each chunk's new quads, which may be none."""
        self._ranges: dict[Key, tuple[int, int]] = {}
        """Where each chunk's lie in the arena, and how many they are."""
        self._rows = np.zeros((0, 4), np.int32)

    def replace(self, key: Key, quads: Array) -> None:
        if len(quads) or key in self._ranges:
            self.waiting[key] = quads[:MAX_QUADS]
        else:
            self.waiting.pop(key, None)

    def upload(self, tables: ChunkTables) -> None:
        for key, quads in self.waiting.items():
            if key in self._ranges:
                tables.arena.space.free(*self._ranges.pop(key))
            if len(quads):
                self._ranges[key] = tables.arena.add(quads), len(quads)
        self.waiting.clear()
        self._rows = np.array([(*key, *found) for key, found in self._ranges.items()], np.int32).reshape(-1, 4)

    def near(self, eye: Vec3) -> tuple[Array, Array, Array]:
        """The chunks within the light volume's reach that have any, and the counts and bases that draw them."""
        rows = self._rows
        if len(rows):
            rows = rows[np.abs((rows[:, :2] + 0.5) * SIZE - (eye.x, eye.z)).max(axis=1) < LIGHT_VOLUME_REACH]
        return rows[:, :2], rows[:, 3] * INDICES_PER_QUAD, rows[:, 2] * 4
