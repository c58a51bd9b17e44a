"""Places the player's eye for this frame, and the cameras that follow it."""

from ecsworld.components import Body, Player, Transform
from ecsworld.components.camera import FollowsPlayer
from ecsworld.components.player import Stance
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading
from ecsworld.resources.time import Time


def eyes(world: World, dt: float) -> None:
    blend = world.resource(Time).blend
    for _, (player, transform, body, stance) in world.query(Player, Transform, Body, Stance)[:1]:
        # Between fixed steps the eye is drawn part of the way along the last one. A step up or down is eased instead.
        stepped = Vec3(0, body.stepped, 0)
        feet = transform.position - stepped - (body.moved - stepped) * (1 - blend)
        for _, (camera, _) in world.query(Transform, FollowsPlayer):
            camera.position = feet + Vec3(0, player.eye_height - stance.eye_drop, 0)
            camera.rotation = heading(player.yaw, player.pitch)
