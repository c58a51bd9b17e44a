"""Draws the top modal screen: a menu, the console or the palette."""

from ecsworld.controls.modals import Modals
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.modal import Modal


def modal_drawing(world: World, dt: float) -> None:
    modals = world.try_resource(Modals)
    if modals is not None and isinstance(modal := modals.top, Modal):
        canvas, screen = world.resource(Canvas), world.resource(Screen)

        def paint() -> None:
            modal.update_layout(screen.width, screen.height)
            modal.draw(canvas)

        canvas.resize(screen.width, screen.height)
        canvas.layer("modal", (modals.revision, modal.repaint_key()), paint, on_top=True)
