"""Places the player's eye for this frame, and the cameras that follow it."""

from ecsworld.components import Body, Camera, Player, Transform
from ecsworld.components.player import FollowsPlayer, Stance
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading


def eyes(world: World, dt: float) -> None:
    blend, field_of_view = world.resource(Time).blend, world.resource(Settings).field_of_view
    for _, (player, transform, body, stance) in world.query(Player, Transform, Body, Stance)[:1]:
        # Between fixed steps the eye is drawn part of the way along the last one. A step up or down is eased instead.
        stepped = Vec3(0, body.stepped, 0)
        feet = transform.position - stepped - (body.moved - stepped) * (1 - blend)
        for entity, (camera, follows) in world.query(Transform, FollowsPlayer):
            if follows.field_of_view != field_of_view and (lens := world.try_get(entity, Camera)) is not None:
                lens.field_of_view = follows.field_of_view = field_of_view
            camera.position = feet + Vec3(0, player.eye_height - stance.eye_drop, 0)
            camera.rotation = heading(player.yaw, player.pitch)
