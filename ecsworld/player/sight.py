"""Where a player looks from, and which way."""

from typing import NamedTuple

from ecsworld.components import Follow, Player, Transform
from ecsworld.components.camera import FollowState
from ecsworld.components.player import FollowsPlayer, PlayerState
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.cameras import active_camera
from ecsworld.maths import Vec3, heading
from ecsworld.player.following import base_and_middle, target_of
from ecsworld.player.local import local_player


class Sight(NamedTuple):
    eye: Vec3
    start: Vec3
    """Of the ray through the crosshair: the eye, or in third person the point that the camera looks at."""
    direction: Vec3
    ignored: tuple[Entity, ...]
    """What a player wears, what is held before the camera, and what the camera follows are not in the way."""


def line_of_sight(world: World, entity: Entity, player: Player, transform: Transform, state: PlayerState) -> Sight:
    start = eye = transform.position + Vec3(0, player.eye_height - state.eye_drop, 0)
    ignored = entity, *(camera for camera, _ in world.query(FollowsPlayer))
    for camera, (follow, following) in world.query(Follow, FollowState):
        if following.target is not None and camera == active_camera(world) and entity == local_player(world):
            target = target_of(world, follow, following)
            base = following.base if target is None else base_and_middle(world, target)[0] - Vec3(0, following.drop, 0)
            start, ignored = base + Vec3(0, following.lift, 0), (*ignored, camera, target or camera)
    return Sight(eye, start, heading(player.yaw, player.pitch) * Vec3(0, 0, -1), ignored)
