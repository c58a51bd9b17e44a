"""Follows changes to the scene file, its models and its sky."""

from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.live_reload.live_models import LiveModels
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.live_reload.live_sky import LiveSky
from ecsworld.systems.blocks.block_changes import TextureReloader
from ecsworld.systems.live_reload.reloading import model_watching, reloading, start_watching
from ecsworld.systems.props.props import props

requires = ("ecsworld.scene", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, LiveScene, LiveModels, LiveSky)
    app.on(Started, start_watching)
    app.add_system(reloading, Stage.INPUT)
    app.add_system(TextureReloader(), Stage.INPUT, name="texture_reloading")
    app.add_system(model_watching, Stage.TRANSFORM, after=props)
