"""Brings saved files into the running game. It runs while paused too: that is when the user is in their editor."""

from ecsworld.core.events import Started
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.live_reload.live_models import LiveModels
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.live_reload.live_sky import LiveSky
from ecsworld.scene.spawning import OpenScene


def start_watching(world: World, _: Started) -> None:
    for kind in (LiveScene, LiveModels, LiveSky):
        world.resource(kind)


def reloading(world: World, dt: float) -> None:
    # Models first: swapping one forgets those that are not in use, which a scene's change may be about to use again.
    world.resource(LiveModels).poll(dt)
    before = world.resource(OpenScene).scene
    world.resource(LiveScene).poll(dt)
    world.resource(Screen).stale |= world.resource(OpenScene).scene is not before
    world.resource(LiveSky).poll(dt)


def model_watching(world: World, dt: float) -> None:
    world.resource(LiveModels).track()
