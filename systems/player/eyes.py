"""Puts the cameras that follow the local player at that player's eye."""

from ecsworld.components import Body, Camera, Follow, Player, Transform
from ecsworld.components.player import FollowsPlayer, PlayerState
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading
from ecsworld.player.local import local_player


def eyes(world: World, dt: float) -> None:
    if (local := local_player(world)) is None:
        return
    player, transform = world.try_get(local, Player), world.try_get(local, Transform)
    body, state = world.try_get(local, Body), world.try_get(local, PlayerState)
    if player is None or transform is None or body is None or state is None:
        return
    blend, field_of_view = world.resource(Time).blend, world.resource(Settings).field_of_view
    # Between fixed steps the eye is drawn part of the way along the last one. A step up or down is eased instead.
    stepped = Vec3(0, body.stepped, 0)
    feet = transform.position - stepped - (body.moved - stepped) * (1 - blend)
    eye, rotation = feet + Vec3(0, player.eye_height - state.eye_drop, 0), heading(player.yaw, player.pitch)
    for entity, (camera, follows) in world.query(Transform, FollowsPlayer):
        if follows.field_of_view != field_of_view and (lens := world.try_get(entity, Camera)) is not None:
            lens.field_of_view = follows.field_of_view = field_of_view
        # An assignment counts as a move, of the camera and of all that it carries.
        if (camera.position != eye or camera.rotation != rotation) and world.try_get(entity, Follow) is None:
            camera.position, camera.rotation = eye, rotation
