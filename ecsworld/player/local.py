"""The local player: the one whom the camera, the HUD and the console are about."""

from collections.abc import Sequence
from typing import TypeVar

from ecsworld.components import Controlled, Player, Transform
from ecsworld.components.player import Aim, FirstPlayer
from ecsworld.components.ray_hits import VoxelHit
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World

T = TypeVar("T")


def local_player(world: World) -> Entity | None:
    """The newest Controlled player. While there is none, as in a cutscene, it is the first player, or any."""
    rows: Sequence[tuple[Entity, object]] = world.query(Player, Transform, Controlled)[-1:] or world.query(
        Player, Transform, FirstPlayer
    )
    rows = rows or world.query(Player, Transform)
    return rows[0][0] if rows else None


def local_component(world: World, kind: type[T]) -> T | None:
    return None if (player := local_player(world)) is None else world.try_get(player, kind)


def aimed_block(world: World) -> VoxelHit | None:
    """The block under the crosshair, unless a prop is in front of it."""
    aim = local_component(world, Aim)
    return None if aim is None or aim.hit is None else aim.hit.voxel
