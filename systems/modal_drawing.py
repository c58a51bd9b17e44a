"""Draws the modal screen that is on top."""

from ecsworld.ecs.world import World
from ecsworld.resources.screen import Screen
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.modals import Modals


def modal_drawing(world: World, dt: float) -> None:
    modals = world.resource(Modals)
    if (modal := modals.top) is not None:
        canvas, screen = world.resource(Canvas), world.resource(Screen)
        canvas.fit(screen.width, screen.height)
        canvas.layer("modal", (modals.revision, modal.state()), lambda: modals.paint(canvas), on_top=True)
