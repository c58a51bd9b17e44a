"""Which chunks are on screen, so that far land can stand in for the rest."""

import numpy as np

from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.maths import Array
from ecsworld.voxel.layout import HEIGHT, SIZE, Key
from ecsworld.voxel.storage.area import Area
from ecsworld.voxel.visibility.culling import GRID

_HALF_DIAGONAL = SIZE * 0.71


class DrawnChunks:
    def __init__(self) -> None:
        self.unsure: dict[Entity, Key] | None = None
        """Chunks whose meshes have come or gone. None while there is no horizon, and nothing is kept track of."""
        self._drawn: dict[Key, Entity] = {}
        self._grid = np.zeros((GRID, GRID), bool)
        """Indexed [z, x], which wrap."""
        self._missing: tuple[Area, Array, Array] | None = None
        """The area, which of its chunks are missing, and the x and z of the middle of each."""

    def has(self, key: Key, entity: Entity) -> bool:
        return self._drawn.get(key) == entity

    def add(self, key: Key, entity: Entity) -> None:
        self._drawn[key], self._grid[key[1] % GRID, key[0] % GRID], self._missing = entity, True, None

    def discard(self, key: Key) -> None:
        del self._drawn[key]
        self._grid[key[1] % GRID, key[0] % GRID], self._missing = False, None

    def clear(self) -> None:
        self._drawn, self._grid[:], self._missing = {}, False, None

    def missing(self, area: Area) -> Array:
        """Which chunks are not drawn, indexed [z, x] in the square around an area, with a border of one."""
        if self._missing is None or self._missing[0] != area:
            steps = np.arange(-area.radius - 1, area.radius + 2)
            missing = ~self._grid.take(area.z + steps, 0, mode="wrap").take(area.x + steps, 1, mode="wrap")
            middles = (np.argwhere(missing)[:, ::-1] + np.array([area.x, area.z]) + steps[0] + 0.5) * SIZE
            self._missing = area, missing, middles
        return self._missing[1]

    def has_gap(self, area: Area, view: View, within: float) -> bool:
        """Whether a chunk that is not drawn is in view, and so near."""
        self.missing(area)
        assert self._missing is not None
        offsets = self._missing[2] - (view.eye.x, view.eye.z)
        offsets = offsets[np.hypot(*offsets.T) < within + _HALF_DIAGONAL]
        if not len(offsets):
            return False
        planes = view.planes
        slack = np.abs(planes[:, :3]) @ (SIZE / 2, HEIGHT / 2, SIZE / 2) + planes[:, 1] * (HEIGHT / 2 - view.eye.y)
        return bool((offsets @ planes[:, [0, 2]].T + planes[:, 3] + slack >= 0).all(axis=1).any())
