"""Follows changes to the scene file, its models and its sky."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.editing.live_models import LiveModels
from ecsworld.editing.live_scene import LiveScene
from ecsworld.editing.live_sky import LiveSky
from ecsworld.events import Started
from ecsworld.resources.providing import provide_all
from ecsworld.systems.block_changes import TextureReloader
from ecsworld.systems.props import props
from ecsworld.systems.reloading import model_watching, reloading, start_watching

requires = ("ecsworld.scene", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, LiveScene, LiveModels, LiveSky)
    app.on(Started, start_watching)
    app.add_system(reloading, Stage.INPUT)
    app.add_system(TextureReloader(), Stage.INPUT, name="texture_reloading")
    app.add_system(model_watching, Stage.TRANSFORM, after=props)
