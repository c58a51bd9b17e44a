"""The terrain generators, by name."""

from ecsworld.ecs.ledger import Ledger
from ecsworld.resources.registry import Registry
from ecsworld.voxel.terrain.base import TerrainFactory


class Terrains(Registry[TerrainFactory]):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger, "terrain")
