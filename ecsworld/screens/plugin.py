"""The `screens` part."""

from functools import partial

from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.screens.screens import Screens
from ecsworld.systems.screens.screens import modal_drawing, screen_updates
from ecsworld.widgets.block_icons import BlockIcons

requires = ("ecsworld.controls",)


def setup(app: App) -> None:
    provide_all(app, BlockIcons)
    app.provide(Screens, lambda world: Screens(world, world.resource(Ownership), world.resource(Modals)))
    app.resource(Ownership).on_revoke(partial(Modals.close_all, app.resource(Modals)))
    app.add_system(screen_updates, Stage.TRANSFORM)
    app.add_system(modal_drawing, Stage.UI)
