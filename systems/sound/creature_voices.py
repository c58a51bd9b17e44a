"""Plays creatures' calls."""

from ecsworld.core.faults import Faults
from ecsworld.creatures.events import CreatureCalled
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.sound.built_in import PitchJitter
from ecsworld.sound.sounds import Sounds


def play_voice(world: World, call: CreatureCalled) -> None:
    pitch = world.resource(PitchJitter).apply(call.pitch)
    try:
        world.resource(Sounds).play(call.voice, call.position, volume=call.volume, pitch=pitch)
    except EcsworldError as error:
        world.resource(Faults).error(f"A creature's voice cannot be played. {error}")
