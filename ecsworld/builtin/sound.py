"""Sounds, placed around the camera."""

from ecsworld.app import App
from ecsworld.components.gait import Footfall, Splash
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.events import BlockBroken, BlockPlaced
from ecsworld.sound.sounds import Sounds
from ecsworld.sound.speaker import Speaker
from ecsworld.systems.listening import listening
from ecsworld.systems.noises import Noises

requires = ("ecsworld.core", "ecsworld.hierarchy")


def setup(app: App) -> None:
    app.add_resource(speaker := Speaker())
    app.add_resource(Sounds(speaker, app.resource(Ledger).record))
    noises = Noises()
    app.on(BlockBroken, noises.broken)
    app.on(BlockPlaced, noises.placed)
    app.on(Footfall, noises.footfall)
    app.on(Splash, noises.splash)
    app.add_system(listening, Stage.TRANSFORM, after="view")
