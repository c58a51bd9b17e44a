"""Finds the block under the crosshair."""

from ecsworld.components import Player, Transform
from ecsworld.components.player import Stance
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading
from ecsworld.resources.aim import Aim
from ecsworld.resources.voxels import Voxels


def aiming(world: World, dt: float) -> None:
    aim = world.resource(Aim)
    aim.hit = None
    for _, (player, transform, stance) in world.query(Player, Transform, Stance)[:1]:
        eye = transform.position + Vec3(0, player.eye_height - stance.eye_drop, 0)
        ahead = heading(player.yaw, player.pitch) * Vec3(0, 0, -1)
        aim.hit = world.resource(Voxels).raycast(eye, ahead, player.reach)
