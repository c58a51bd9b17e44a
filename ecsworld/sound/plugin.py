"""Sounds, placed around the camera."""

from ecsworld.blocks.events import BlockBroken, BlockPlaced
from ecsworld.components.bodies import Footfall, Splash
from ecsworld.core.app import App
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.sound.sounds import Sounds
from ecsworld.sound.speaker import Speaker
from ecsworld.systems.sound.listening import listening
from ecsworld.systems.sound.noises import Noises

requires = ("ecsworld.core", "ecsworld.hierarchy")


def setup(app: App) -> None:
    app.add_resource(speaker := Speaker())
    app.add_resource(Sounds(speaker, app.resource(Ownership).on_revoke))
    noises = Noises()
    app.on(BlockBroken, noises.broken)
    app.on(BlockPlaced, noises.placed)
    app.on(Footfall, noises.footfall)
    app.on(Splash, noises.splash)
    app.add_system(listening, Stage.TRANSFORM, after="view")
