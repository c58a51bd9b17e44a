"""A stand-in for Solids in an app that has no voxels."""

from ecsworld.blocks.solids import Solids
from ecsworld.ecs.world import World
from ecsworld.physics.sweep import Box


class OpenSpace:
    def is_loaded(self, x: float, z: float) -> bool:
        return True

    def boxes(self, region: Box) -> list[Box]:
        return []

    def liquid_at(self, x: float, y: float, z: float) -> None:
        return None


def solids_of(world: World) -> Solids | OpenSpace:
    return world.try_resource(Solids) or OpenSpace()
