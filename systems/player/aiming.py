"""Finds the block or prop under the crosshair."""

from ecsworld.collision.physics import Physics
from ecsworld.components import Player, Transform
from ecsworld.components.player import FollowsPlayer, Stance
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading
from ecsworld.player.aim import Aim


def aiming(world: World, dt: float) -> None:
    aim = world.resource(Aim)
    aim.hit = aim.prop = aim.ray = None
    for entity, (player, transform, stance) in world.query(Player, Transform, Stance)[:1]:
        eye = transform.position + Vec3(0, player.eye_height - stance.eye_drop, 0)
        ahead = heading(player.yaw, player.pitch) * Vec3(0, 0, -1)
        # What the player wears or holds is not in the way.
        own = [entity, *(camera for camera, _ in world.query(FollowsPlayer))]
        aim.ray = world.resource(Physics).raycast(eye, ahead, player.reach, ignore=own)
        if aim.ray is not None:
            aim.hit, aim.prop = aim.ray.voxel, aim.ray.prop
