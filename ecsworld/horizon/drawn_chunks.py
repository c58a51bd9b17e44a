"""Which chunks are on screen, so that far land can stand in for the rest."""

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Array
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.storage.area import Area
from ecsworld.voxel.visibility.culling import GRID


class DrawnChunks:
    def __init__(self) -> None:
        self.unsure: dict[Entity, Key] | None = None
        """Chunks whose meshes have come or gone. None while there is no horizon, and nothing is kept track of."""
        self._drawn: dict[Key, Entity] = {}
        self._grid = np.zeros((GRID, GRID), bool)
        """Indexed [z, x], which wrap."""
        self._missing: tuple[Area, Array, float] | None = None

    def has(self, key: Key, entity: Entity) -> bool:
        return self._drawn.get(key) == entity

    def add(self, key: Key, entity: Entity) -> None:
        self._drawn[key], self._grid[key[1] % GRID, key[0] % GRID], self._missing = entity, True, None

    def discard(self, key: Key) -> None:
        del self._drawn[key]
        self._grid[key[1] % GRID, key[0] % GRID], self._missing = False, None

    def clear(self) -> None:
        self._drawn, self._grid[:], self._missing = {}, False, None

    def missing(self, area: Area) -> tuple[Array, float]:
        """Which chunks are not drawn, indexed [z, x] in the square around an area; and how far the nearest of those is
        from the area's middle, in blocks.
        """
        if self._missing is None or self._missing[0] != area:
            steps = np.arange(-area.radius - 1, area.radius + 2)
            missing = ~self._grid[(area.z + steps[:, None]) % GRID, (area.x + steps) % GRID]
            gaps = np.maximum(np.abs(steps) - 0.5, 0) ** 2
            nearest = SIZE * np.sqrt((gaps + gaps[:, None]).min(where=missing, initial=np.inf))
            self._missing = area, missing, float(nearest)
        return self._missing[1:]
