"""Moves grounded copies with the game's ground, where that is not as the scene leaves it."""

from collections.abc import Collection, Generator
from typing import TypeVar, cast

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.spec import scatter_of
from ecsworld.scene_blocks.laid_blocks import LaidBlocks
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.placing.scene_land import SceneLand
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.ground_sampler import GroundSampler, chunk_codes, codes_of, key_of

T = TypeVar("T")


class ReshapedChunks(set[Key]):
    """The chunks whose land or copies have changed since the copies last followed the land."""

    def __init__(self, store: VoxelStore) -> None:
        self._watchers = store.after_regenerate
        self._watchers.append(self.update)

    def close(self) -> None:
        self._watchers.remove(self.update)


def finished(steps: Generator[None, None, T]) -> T:
    """Runs a generator to its end, and gives what it returns."""
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return cast(T, done.value)


def is_land_final(world: World) -> bool:
    """It is not while props that shape it are loading, or an edit's blocks have yet to be laid."""
    laid = world.try_resource(LaidBlocks)
    return not world.resource(VoxelStore).awaited and (laid is None or laid.scene is world.resource(OpenScene).scene)


def shift_copies(world: World, planned: SceneLand, chunks: Collection[Key]) -> None:
    """Such as under a prop that levels the ground, and that is scattered or that the game has moved."""
    copies, landscape = world.resource(SceneCopies), world.resource(VoxelStore).landscape
    wanted = codes_of(chunks)

    def differs(code: int) -> bool:
        return landscape.shaping(key_of(code)) != planned.landscape.shaping(key_of(code))

    for group in copies.groups.values():
        spec, layout = group.spec, group.layout
        shapes_land = getattr(spec, "level_ground", False) or getattr(spec, "carve", False)
        if layout is None or shapes_land or not (len(spec.position) == 2 or scatter_of(spec)):
            continue
        x, _, z = np.floor(layout.position).astype(np.int64).T
        codes, below = chunk_codes(x, z), spec.position[1] if spec.position[2:] else None
        rows = np.flatnonzero(np.isin(codes, wanted))
        # Sampling generates chunks, and an edit to the scene may have reshaped thousands just as the plan has them.
        sampled = np.isin(codes[rows], list(filter(differs, np.unique(codes[rows]).tolist())))
        samplers, offsets = (GroundSampler(landscape, below), planned.sampler(below)), np.zeros((len(rows), 3))
        now, before = (finished(it.pillars(x[rows[sampled]], z[rows[sampled]]))["top"] for it in samplers)
        offsets[sampled, 1] = np.nan_to_num(now - before)
        copies.shift(group, rows, offsets)
