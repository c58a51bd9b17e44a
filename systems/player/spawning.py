"""Creates the first player and the camera, and brings back any player who falls out of the world."""

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.teleport import teleport
from ecsworld.components import Body, Camera, ChunkLoader, Controlled, Hotbar, Intent, Name, Player, Transform
from ecsworld.components.player import Aim, FirstPlayer, FollowsPlayer, PlayerState
from ecsworld.core.events import Started
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, angles_towards, to_position
from ecsworld.player.avatars import EYE_SHARE, scene_avatar
from ecsworld.player.start import spawn_point

RESCUE_DEPTH = -128


def spawn_player(world: World, _: Started) -> None:
    options, start = world.resource(StartOptions), spawn_point(world)
    feet = to_position(start.position, "The player's position")
    player = Player(yaw=options.yaw, pitch=-6.0, flying=start.flying if options.flying is None else options.flying)
    if options.look_at is not None:
        target = _target(world, options.look_at, feet.y)
        eye_height = player.eye_height if options.height is None else options.height * EYE_SHARE
        player.yaw, player.pitch = angles_towards(feet + Vec3(0, eye_height, 0), target)
    parts = Transform(feet), Body(), player, Hotbar(), Intent(), Controlled(), ChunkLoader(1)
    first = world.spawn(Name("player"), FirstPlayer(), *parts)
    if (avatar := scene_avatar(options)) is not None:
        world.add(first, avatar)
    world.spawn(Name("camera"), Transform(), Camera(), FollowsPlayer())


def player_added(world: World, entity: Entity, _: Player) -> None:
    if world.try_get(entity, PlayerState) is None:
        world.add(entity, PlayerState(), Aim())


def intent_added(world: World, entity: Entity, _: Intent) -> None:
    """An Intent makes a player of its entity, so that a scene can give one to a prop."""
    for kind in (Player, Body):
        if world.try_get(entity, kind) is None:
            world.add(entity, kind())


def rescue(world: World, dt: float) -> None:
    for _, (player, transform, body) in world.query(Player, Transform, Body):
        if transform.position.y < RESCUE_DEPTH and not player.flying:
            teleport(transform, body, spawn_point(world).position)
            # The way down may have been dug right there.
            player.flying = player.may_fly


def _target(world: World, place: tuple[float, ...], level: float) -> Vec3:
    """Two numbers are on the ground, or at that level where there is none."""
    if len(place) == 3:
        return Vec3(*place)
    x, z = place
    ground = world.resource(Solids).surface(x, z, 0.0)
    return Vec3(x, level if ground is None else ground, z)
