"""The blocks and structures of a scene file."""

from ecsworld.core.app import App
from ecsworld.core.events import PluginAdded, Started
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.ecs.schedule import Stage
from ecsworld.scene_blocks.laid_blocks import LaidBlocks
from ecsworld.systems.scene_blocks.laying import lay_at_start, plugin_added, scene_blocks, structure_changed

requires = ("ecsworld.scene", "ecsworld.ground")


def setup(app: App) -> None:
    app.add_resource(LaidBlocks())
    app.on(Started, lay_at_start)
    app.on(FilesChanged, structure_changed)
    app.on(PluginAdded, plugin_added)
    app.add_system(scene_blocks, Stage.STREAMING)
