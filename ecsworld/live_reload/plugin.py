"""Reloads the scene file, its models, its skybox and block textures when they are saved."""

from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.live_reload.live_models import LiveModels
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.live_reload.live_sky import LiveSky
from ecsworld.systems.live_reload.reloading import model_watching, queue_reload, reloading, start_watching
from ecsworld.systems.live_reload.textures import reload_textures, texture_reloading
from ecsworld.systems.props.props import props

requires = ("ecsworld.scene", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, LiveScene, LiveModels, LiveSky)
    app.on(Started, start_watching)
    app.on(FilesChanged, queue_reload)
    app.on(FilesChanged, reload_textures)
    app.add_system(reloading, Stage.INPUT)
    app.add_system(texture_reloading, Stage.INPUT)
    app.add_system(model_watching, Stage.TRANSFORM, after=props)
