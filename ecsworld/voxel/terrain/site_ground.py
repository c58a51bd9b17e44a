"""Reads the default terrain's land for the planning of sites, without generating a chunk."""

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.terrain import default_spawn, ground_survey
from ecsworld.voxel.terrain.base import TREE_REACH
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.land import CONIFER_TEMPERATURE, DESERT_TEMPERATURE, SEA
from ecsworld.voxel.terrain.sites.ground import UNFIT


class SiteGround:
    """The Ground of `sites`."""

    tree_reach = TREE_REACH

    def __init__(self, terrain: DefaultTerrain) -> None:
        self._noise, (self._x, _, self._z) = terrain.noise, terrain.origin

    def overview(self, chunk_x: int, chunk_z: int, side: int) -> Array:
        tops = np.floor(self._corners(chunk_x, chunk_z, side)[0]).astype(np.int64)
        return np.where(tops > SEA, tops, UNFIT)

    def climate(self, chunk_x: int, chunk_z: int) -> str:
        temperature = self._corners(chunk_x, chunk_z, 1).item(2)
        return (
            "desert"
            if temperature > DESERT_TEMPERATURE
            else "cold"
            if temperature < CONIFER_TEMPERATURE
            else "temperate"
        )

    def tops(self, x: Array, z: Array) -> tuple[Array, Array]:
        found = np.zeros((len(x), 3), np.int64)
        # survey_ground would start threads, which costs more than these few points do.
        ground_survey._survey(self._noise, x.astype(np.int64) + self._x, z.astype(np.int64) + self._z, found)
        return found[:, 1], (found[:, 1] > SEA) & (found[:, 0] != ground_survey.UNKNOWN)

    def _corners(self, chunk_x: int, chunk_z: int, side: int) -> Array:
        # The land is shifted by half a chunk, so the middles that the survey reads are the world's corners.
        return default_spawn.survey(self._noise, chunk_x + self._x // SIZE, chunk_z + self._z // SIZE, side)
