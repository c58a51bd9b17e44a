"""Brings a saved scene, model or skybox into the running game, paused or not."""

from ecsworld.core.events import Started
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.live_reload.live_models import LiveModels
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.live_reload.live_sky import LiveSky
from ecsworld.scene.entities.open_scene import OpenScene


def start_watching(world: World, _: Started) -> None:
    for kind in (LiveScene, LiveModels, LiveSky):
        world.resource(kind)


def queue_reload(world: World, event: FilesChanged) -> None:
    if event.key is OpenScene:
        world.resource(LiveScene).file_changed = True
    elif event.key is LiveSky:
        world.resource(LiveSky).files_changed = True
    else:
        world.resource(LiveModels).queue_reload(event.key)


def reloading(world: World, dt: float) -> None:
    # Models first: swapping one drops the unused ones, which a change to the scene may be about to use again.
    world.resource(LiveModels).update()
    before = world.resource(OpenScene).scene
    world.resource(LiveScene).update(dt)
    world.resource(Screen).stale |= world.resource(OpenScene).scene is not before
    world.resource(LiveSky).update()


def model_watching(world: World, dt: float) -> None:
    world.resource(LiveModels).track()
