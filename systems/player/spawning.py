"""Creates the first player and the camera, and brings back any player who falls out of the world."""

from ecsworld.components import Body, Camera, ChunkLoader, Controlled, Hotbar, Intent, Name, Player, Transform
from ecsworld.components.player import Aim, FirstPlayer, FollowsPlayer, PlayerState
from ecsworld.core.events import Started
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import to_position
from ecsworld.player.avatars import scene_avatar
from ecsworld.player.start import RESCUE_DEPTH, opening_view, send_home, spawn_point


def spawn_player(world: World, _: Started) -> None:
    options, start = world.resource(StartOptions), spawn_point(world)
    feet = to_position(start.position, "The player's position")
    yaw, pitch = opening_view(world, feet)
    player = Player(yaw=yaw, pitch=pitch, flying=start.flying if options.flying is None else options.flying)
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
    for entity, (player, transform, _) in world.query(Player, Transform, Body):
        if transform.position.y < RESCUE_DEPTH and not player.flying:
            send_home(world, entity)
            # The way down may have been dug right there.
            player.flying = player.may_fly
