"""Gives a player the components and the size that its Avatar asks for."""

from pathlib import Path

from ecsworld.components import Animation, Body, Collider, Intent, Player, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.components.player import EYE_SHARE, Avatar, AvatarState, BarePlayer
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Quat, Vec3, heading
from ecsworld.props.gaits import Gaits

HERO = "ecsworld:hero"


def put_on(world: World, entity: Entity, avatar: Avatar) -> None:
    """Applies an Avatar that is new, or whose model or height has changed."""
    if world.try_get(entity, Player) is None:
        world.add(entity, Intent())
    if (state := world.try_get(entity, AvatarState)) is None:
        world.add(entity, state := AvatarState(bare=avatar.bare or _bare(world, entity)))
    avatar.bare = state.bare
    for kind in (Transform, Body, Animation):
        if world.try_get(entity, kind) is None:
            world.add(entity, kind())
    prop, player = world.try_get(entity, Prop), world.get(entity, Player)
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
    _resize(world.get(entity, Body), player, state.bare, avatar.height)
    state.model, state.height = avatar.model, avatar.height


def take_off(world: World, entity: Entity, state: AvatarState) -> None:
    """The entity gets back the model, the scale and the size that it had."""
    bare, body, player = state.bare, world.try_get(entity, Body), world.try_get(entity, Player)
    if body is not None and player is not None:
        _resize(body, player, bare, None)
    if (transform := world.try_get(entity, Transform)) is not None:
        transform.scale = bare.scale
        if bare.model is None:
            transform.rotation = Quat()
    if bare.model is None:
        for kind in (Prop, Animation, Gaits):
            world.remove(entity, kind)
    elif state.model is not None and (prop := world.try_get(entity, Prop)) is not None:
        prop.model = bare.model
    if not bare.had_collider and world.try_get(entity, Collider) == Collider("none"):
        world.remove(entity, Collider)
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


def _bare(world: World, entity: Entity) -> BarePlayer:
    prop, transform = world.try_get(entity, Prop), world.try_get(entity, Transform) or Transform()
    model = None if prop is None else prop.model if isinstance(prop.model, Mesh | str) else Path(prop.model)
    return BarePlayer(model, Vec3(transform.scale), world.try_get(entity, Collider) is not None)


def _resize(body: Body, player: Player, bare: BarePlayer, height: float | None) -> None:
    if height is not None:
        bare.size = bare.size or (body.height, player.eye_height)
        body.height, player.eye_height = height, height * EYE_SHARE
    elif bare.size is not None:
        (body.height, player.eye_height), bare.size = bare.size, None
