"""Where players start, and come back to."""

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.teleport import teleport
from ecsworld.components import Body, Player, Transform
from ecsworld.components.home import Home
from ecsworld.components.player import EYE_SHARE
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, angles_towards, to_position
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.base import Spawn

RESCUE_DEPTH = -128
"""A player who falls below this is brought home."""
_START_PITCH = -6.0


def spawn_point(world: World) -> Spawn:
    """The scene's, or else the terrain's."""
    position, terrain = world.resource(StartOptions).position, world.resource(VoxelStore).terrain
    if position is None:
        return terrain.spawn()
    x, z = position[0], position[-1]
    ground = world.resource(Solids).surface(x, z, Body().width)
    y = position[1] if len(position) == 3 else terrain.spawn().position[1] if ground is None else ground
    return Spawn((x, y, z), flying=ground is None)


def opening_view(world: World, feet: Vec3) -> tuple[float, float]:
    """The yaw and pitch of a player who starts there."""
    options = world.resource(StartOptions)
    if options.look_at is None:
        return options.yaw, _START_PITCH
    eye_height = Player().eye_height if options.height is None else options.height * EYE_SHARE
    return angles_towards(feet + Vec3(0, eye_height, 0), _target(world, options.look_at, feet.y))


def send_home(world: World, entity: Entity) -> None:
    """Moves a player to its Home, or with none to the world's start. If blocks are there, to the nearest room."""
    player, body = world.get(entity, Player), world.get(entity, Body)
    if (home := world.try_get(entity, Home)) is not None:
        feet, player.yaw, player.pitch = home.position, home.yaw, home.pitch
    else:
        start = spawn_point(world)
        feet = to_position(start.position)
        player.yaw, player.pitch = opening_view(world, feet)
        player.flying |= start.flying and player.may_fly
    teleport(world.get(entity, Transform), body, world.resource(Solids).free_place(feet, body.width, body.height))


def _target(world: World, place: tuple[float, ...], level: float) -> Vec3:
    """Two numbers are on the ground, or at that level where there is none."""
    if len(place) == 3:
        return Vec3(*place)
    x, z = place
    ground = world.resource(Solids).surface(x, z, 0.0)
    return Vec3(x, level if ground is None else ground, z)
