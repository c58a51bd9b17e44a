"""Moves grounded copies with the game's ground, where that is not as the scene leaves it."""

from collections import deque
from collections.abc import Collection, Generator
from typing import TypeVar

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.scene.spec import scatter_of
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.placing.scene_land import SceneLand
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.ground_sampler import GroundSampler, chunk_codes, codes_of

T = TypeVar("T")


class ReshapedChunks(set[Key]):
    """The chunks whose land has changed since the copies last followed it."""

    def __init__(self, store: VoxelStore) -> None:
        self._watchers = store.after_regenerate
        self._watchers.append(self.update)

    def close(self) -> None:
        self._watchers.remove(self.update)


def finished(steps: Generator[None, None, T]) -> T:
    """Runs a generator to its end, and gives what it returns."""
    results: list[T] = []

    def run() -> Generator[None, None, None]:
        results.append((yield from steps))

    deque(run(), maxlen=0)
    return results[0]


def follow_ground(world: World, planned: SceneLand, chunks: Collection[Key]) -> None:
    """Such as under a prop that levels it, and that is scattered or that the game has moved."""
    copies, landscape = world.resource(SceneCopies), world.resource(VoxelStore).landscape
    codes = codes_of(chunks)
    for group in copies.groups.values():
        spec, layout = group.spec, group.layout
        shapes_land = getattr(spec, "level_ground", False) or getattr(spec, "carve", False)
        if layout is None or shapes_land or not (len(spec.position) == 2 or scatter_of(spec)):
            continue
        x, _, z = np.floor(layout.position).astype(np.int64).T
        rows, below = np.flatnonzero(np.isin(chunk_codes(x, z), codes)), spec.position[1] if spec.position[2:] else None
        samplers = GroundSampler(landscape, below), planned.sampler(below)
        now, before = (finished(sampler.pillars(x[rows], z[rows]))["top"] for sampler in samplers)
        copies.shift(group, rows, np.nan_to_num(now - before)[:, None] * (0, 1, 0))
