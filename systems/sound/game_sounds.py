"""Plays the sounds of building, doors, footsteps and splashes."""

from ecsworld.blocks.events import BlockBroken, BlockPlaced
from ecsworld.blocks.ids import BlockIds
from ecsworld.bodies.events import Footfall, Splash
from ecsworld.doors.events import DoorMoved
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.sound.built_in import PitchJitter
from ecsworld.sound.sounds import Sounds

PROP_MATERIAL = "wood"
DOOR_PITCHES = {"door": 1.0, "gate": 1.15, "trapdoor": 1.3}


def play_block(world: World, event: BlockBroken | BlockPlaced) -> None:
    action = "break" if isinstance(event, BlockBroken) else "place"
    material = world.resource(BlockIds).type(event.block).sound
    _play(world, f"{action}_{material}", Vec3(*event.position) + 0.5)


def play_door(world: World, event: DoorMoved) -> None:
    _play(world, "door_open" if event.opens else "door_close", event.position, pitch=DOOR_PITCHES[event.shape])


def play_footfall(world: World, event: Footfall) -> None:
    material = PROP_MATERIAL if event.ground is None else event.ground.type.sound
    _play(world, f"step_{material}", event.position, min(0.65 * event.force, 1.0))


def play_splash(world: World, event: Splash) -> None:
    _play(world, "splash", event.position, 0.25 + 0.75 * event.force, 1.25 - 0.35 * event.force)


def _play(world: World, name: str, position: Vec3, volume: float = 1.0, pitch: float = 1.0) -> None:
    world.resource(Sounds).play(name, position, volume=volume, pitch=world.resource(PitchJitter).apply(pitch))
