"""The owners of the points of cut cells, as the buffer texture that voxel_light.glsl reads."""

import numpy as np

from ecsworld.gpu.arena import Arena
from ecsworld.render.programs import UNITS
from ecsworld.render.props.kernels import LIGHT_VOLUME_CHUNKS
from ecsworld.voxel.layout import Key
from ecsworld.voxel.walls.chunk_walls import TracedWalls


class WallOwners:
    """It starts with a record for each slot of the light volume, which says where that chunk's data lie."""

    def __init__(self) -> None:
        self._arena = Arena(LIGHT_VOLUME_CHUNKS**2)
        self._arena.add(np.zeros((LIGHT_VOLUME_CHUNKS**2, 4), np.int32))
        self._arena.texture.bind(UNITS["wall_owners"])
        self._held: dict[Key, tuple[TracedWalls, int, int]] = {}
        """Each slot's walls, and the start and length of their records."""

    def write(self, slot: Key, walls: TracedWalls | None) -> None:
        if walls is not None and len(walls.bricks) == 1:
            walls = None
        old, start, length = self._held.get(slot, (None, 0, 0))
        if walls is old:
            return
        if self._held.pop(slot, None) is not None:
            self._arena.space.free(start, length)
        header = 0, 0, 0, 0
        if walls is not None:
            numbers = walls.brick_numbers[:, 1:-1, 1:-1].reshape(-1, 4)
            records = np.concatenate([numbers, walls.bricks.view(np.uint32).reshape(-1, 4)])
            start = self._arena.add(records)
            self._held[slot] = walls, start, len(records)
            header = start, start + len(numbers), walls.bottom, walls.bottom + len(walls.closed)
        self._arena.write(slot[1] * LIGHT_VOLUME_CHUNKS + slot[0], np.array([header], np.int32))
