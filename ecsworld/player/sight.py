"""Where a player looks from, and which way."""

from ecsworld.components import Player, Transform
from ecsworld.components.player import FollowsPlayer, PlayerState
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading


def line_of_sight(player: Player, transform: Transform, state: PlayerState) -> tuple[Vec3, Vec3]:
    """The eye, and the direction of the view."""
    eye = transform.position + Vec3(0, player.eye_height - state.eye_drop, 0)
    return eye, heading(player.yaw, player.pitch) * Vec3(0, 0, -1)


def seen_through(world: World, player: Entity) -> tuple[Entity, ...]:
    """What a player wears, and what is held before the camera, is not in the way."""
    return player, *(camera for camera, _ in world.query(FollowsPlayer))
