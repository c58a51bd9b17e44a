"""The `sound` part: positional audio, heard from the camera, and music."""

from ecsworld.blocks.events import BlockBroken, BlockPlaced
from ecsworld.bodies.events import Footfall, Splash
from ecsworld.core.app import App
from ecsworld.creatures.events import CreatureCalled
from ecsworld.doors.events import DoorMoved
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.built_in import PitchJitter
from ecsworld.sound.sounds import Sounds
from ecsworld.systems.sound.creature_voices import play_voice
from ecsworld.systems.sound.game_sounds import play_block, play_door, play_footfall, play_splash
from ecsworld.systems.sound.listening import listening

requires = ("ecsworld.core", "ecsworld.hierarchy")


def setup(app: App) -> None:
    app.add_resource(audio := AudioThread())
    app.add_resource(Sounds(audio, app.resource(Ownership)))
    app.add_resource(PitchJitter())
    app.on(BlockBroken, play_block)
    app.on(BlockPlaced, play_block)
    app.on(DoorMoved, play_door)
    app.on(Footfall, play_footfall)
    app.on(CreatureCalled, play_voice)
    app.on(Splash, play_splash)
    app.add_system(listening, Stage.TRANSFORM, after="view")
