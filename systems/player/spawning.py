"""Creates the first player and the camera, and brings back any player who falls out of the world."""

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Camera, ChunkLoader, Controlled, Hotbar, Intent, Name, Player, Transform
from ecsworld.components.player import Aim, FollowsPlayer, PlayerState
from ecsworld.core.events import Started
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, angles_towards, to_position
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.base import Spawn

RESCUE_DEPTH = -128


def spawn_player(world: World, _: Started) -> None:
    options, start = world.resource(StartOptions), _start(world)
    feet = to_position(start.position, "The player's position")
    player = Player(yaw=options.yaw, pitch=-6.0, flying=start.flying if options.flying is None else options.flying)
    if options.look_at is not None:
        target = _target(world, options.look_at, feet.y)
        player.yaw, player.pitch = angles_towards(feet + Vec3(0, player.eye_height, 0), target)
    world.spawn(Name("player"), Transform(feet), Body(), player, Hotbar(), Intent(), Controlled(), ChunkLoader(1))
    world.spawn(Name("camera"), Transform(), Camera(), FollowsPlayer())


def player_added(world: World, entity: Entity, _: Player) -> None:
    if world.try_get(entity, PlayerState) is None:
        world.add(entity, PlayerState(), Aim())


def rescue(world: World, dt: float) -> None:
    for _, (player, transform, body) in world.query(Player, Transform, Body):
        if transform.position.y < RESCUE_DEPTH and not player.flying:
            start = _start(world)
            transform.position = Vec3(*start.position)
            body.velocity, body.moved = Vec3(), Vec3()
            # The way down may have been dug right there.
            player.flying = player.may_fly


def _target(world: World, place: tuple[float, ...], level: float) -> Vec3:
    """Two numbers are on the ground, or at that level where there is none."""
    if len(place) == 3:
        return Vec3(*place)
    x, z = place
    ground = world.resource(Solids).surface(x, z, 0.0)
    return Vec3(x, level if ground is None else ground, z)


def _start(world: World) -> Spawn:
    position, terrain = world.resource(StartOptions).position, world.resource(VoxelStore).terrain
    if position is None:
        return terrain.spawn()
    x, z = position[0], position[-1]
    ground = world.resource(Solids).surface(x, z, Body().width)
    y = position[1] if len(position) == 3 else terrain.spawn().position[1] if ground is None else ground
    return Spawn((x, y, z), flying=ground is None)
