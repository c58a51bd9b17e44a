"""Draws the modal screen that is on top."""

from ecsworld.controls.modals import Modals
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.ui.canvas import Canvas


def modal_drawing(world: World, dt: float) -> None:
    modals = world.resource(Modals)
    if (modal := modals.top) is not None:
        canvas, screen = world.resource(Canvas), world.resource(Screen)
        canvas.fit(screen.width, screen.height)
        canvas.layer("modal", (modals.revision, modal.state()), lambda: modals.paint(canvas), on_top=True)
