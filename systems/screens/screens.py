"""Reads the top screen's functions, and paints it when they or the player have changed it."""

from ecsworld.controls.modals import Modals
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.ecs.world import World
from ecsworld.screens.page import Page
from ecsworld.screens.screens import Screens
from ecsworld.sound.sounds import Sounds
from ecsworld.ui.canvas import Canvas
from ecsworld.widgets.block_icons import icons_version


def screen_updates(world: World, dt: float) -> None:
    """It also runs while a paused window rests, and has that drawn again."""
    modals = world.resource(Modals)
    modals.laid_out_top()
    if modals.clicked:
        modals.clicked = False
        if (sounds := world.try_resource(Sounds)) is not None:
            sounds.play("click")


def modal_drawing(world: World, dt: float) -> None:
    if (canvas := world.try_resource(Canvas)) is None:
        return
    modals, screen = world.resource(Modals), world.resource(Screen)
    canvas.resize(screen.width, screen.height, world.resource(Settings).ui_scale)
    canvas.use_theme(world.resource(Screens).theme)
    if isinstance(page := modals.top, Page) and page.revision:
        canvas.layer("screen", (modals.revision, icons_version(world)), lambda: page.paint(canvas), order=1)
