"""Version 2 of the default terrain. It adds to the chunks of version 1, so it has the same ground, water and spawn."""

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.definitions import YIELDING
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.terrain.base import BlockIds, Terrain
from ecsworld.voxel.terrain.default import BERRIES, MINERALS, SEA_LIFE, DefaultTerrain
from ecsworld.voxel.terrain.palette import Added
from ecsworld.voxel.terrain.scripted import ScriptedTerrain
from ecsworld.voxel.terrain.site_ground import SiteGround
from ecsworld.voxel.terrain.sites.grid import SiteGrid

UNCHANGED_REACH = 300
"""Blocks from the origin, along x and z, within which the dry surface is that of version 1."""
_STATES = {Added.BERRY_BUSH: "[ripe=true]"}


class DefaultTerrain2(DefaultTerrain):
    def __init__(self, seed: int, block_ids: BlockIds) -> None:
        super().__init__(seed, block_ids)
        # By their keys, since a plugin's block may have taken the plain name.
        added = [block_ids(YIELDING + block.name.lower() + _STATES.get(block, "")) for block in Added]
        self.palette = np.append(self.palette, np.array(added, np.uint16))
        self.sites = SiteGrid(seed, SiteGround(self), UNCHANGED_REACH)

    def _additions(self, x: int, z: int) -> int:
        nearest = SIZE * max(x, ~x, z, ~z)
        return MINERALS | SEA_LIFE | BERRIES * (nearest > UNCHANGED_REACH)

    def column(self, x: int, z: int, tree_limits: Array | None = None) -> ChunkColumn:
        return self.sites.built(x, z, super().column(x, z, self.sites.tree_limits(x, z, tree_limits)))


def sites_of(terrain: Terrain) -> SiteGrid | None:
    """Its villages, ruins and dungeons, with or without decorators. None if it has none."""
    native = terrain.native if isinstance(terrain, ScriptedTerrain) else terrain
    return native.sites if isinstance(native, DefaultTerrain2) else None
