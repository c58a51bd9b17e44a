"""The `palette` part."""

from ecsworld.components import Hotbar
from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.ecs.world import World
from ecsworld.palette.screen import OpenTab, PaletteScreen
from ecsworld.player.builder import is_builder
from ecsworld.player.local import local_component

requires = ("ecsworld.player", "ecsworld.interface")


def setup(app: App) -> None:
    app.resource(Input).add_action("palette", "b", "pad_y")
    tab = OpenTab()
    app.resource(Modals).open_on("palette", lambda: _screen(app.world, tab))


def _screen(world: World, tab: OpenTab) -> PaletteScreen | None:
    bar = local_component(world, Hotbar)
    if bar is None or not bar.slots or world.resource(Hud).editing or not is_builder(world):
        return None
    return PaletteScreen(world, bar, tab)
