"""Gives a player the components and the size that its Avatar asks for."""

from ecsworld.components import Animation, Body, Collider, Intent, Player, Prop, Transform
from ecsworld.components.player import Avatar, AvatarState
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Quat, Vec3, heading
from ecsworld.props.gaits import Gaits

HERO = "ecsworld:hero"
EYE_SHARE = 0.9
"""Of an Avatar's height."""


def put_on(world: World, entity: Entity, avatar: Avatar) -> None:
    """Applies an Avatar that is new, or whose model or height has changed."""
    if world.try_get(entity, Player) is None:
        world.add(entity, Intent())
    for kind in (Transform, Body, Animation, AvatarState):
        if world.try_get(entity, kind) is None:
            world.add(entity, kind())
    state, prop, player = world.get(entity, AvatarState), world.try_get(entity, Prop), world.get(entity, Player)
    if avatar.model is None and (prop is None or state.model is not None):
        avatar.model = HERO
    if avatar.model is not None:
        if prop is None:
            world.add(entity, Prop(avatar.model))
        else:
            prop.model = avatar.model
        if world.try_get(entity, Collider) is None:
            world.add(entity, Collider("none"))
    if not any(avatar.facing):
        avatar.facing = view_direction(player)
    _resize(world.get(entity, Body), player, state, avatar.height)
    state.model, state.height = avatar.model, avatar.height


def take_off(world: World, entity: Entity, state: AvatarState) -> None:
    """An entity that had a Prop of its own keeps it."""
    body, player = world.try_get(entity, Body), world.try_get(entity, Player)
    if body is not None and player is not None:
        _resize(body, player, state, None)
    if state.model is not None:
        for kind in (Prop, Animation, Collider, Gaits):
            world.remove(entity, kind)
        if (transform := world.try_get(entity, Transform)) is not None:
            transform.rotation, transform.scale = Quat(), Vec3(1)
    world.remove(entity, AvatarState)


def scene_avatar(options: StartOptions) -> Avatar | None:
    """The one that the scene's [player] asks for."""
    if options.model is None and options.height is None:
        return None
    avatar = Avatar(options.model, height=options.height)
    avatar.from_scene = options.model, options.height
    return avatar


def view_direction(player: Player) -> Vec3:
    """Level, and of length 1."""
    return heading(player.yaw) * Vec3(0, 0, -1)


def _resize(body: Body, player: Player, state: AvatarState, height: float | None) -> None:
    if height is not None:
        state.bare_size = state.bare_size or (body.height, player.eye_height)
        body.height, player.eye_height = height, height * EYE_SHARE
    elif state.bare_size is not None:
        (body.height, player.eye_height), state.bare_size = state.bare_size, None
