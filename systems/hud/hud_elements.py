"""The widgets, texts and bars that plugins put on the HUD."""

from functools import partial

from ecsworld.controls.modals import Modals
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.ecs.world import World
from ecsworld.hud.elements import HudElements
from ecsworld.ui.canvas import Canvas
from ecsworld.widgets.block_icons import icons_version


def hud_elements(world: World, dt: float) -> None:
    state, elements = world.resource(Hud), world.resource(HudElements)
    if not (state.elements and state.shows("elements")):
        elements.shown = []
        return
    canvas, modals = world.resource(Canvas), world.resource(Modals)
    elements.place(elements.update(), canvas)
    reachable = modals.top is None and not world.resource(Input).capture
    for number, element in enumerate(elements.shown):
        if not reachable:
            element.set_hover(None)
        key = element, element.revision, element.root.box, element.hover, reachable and modals.revision
        canvas.layer(("element", number), (key, icons_version(world)), partial(element.paint, canvas))
        if element.hover is not None:
            canvas.layer("tooltip", key, partial(element.paint_tooltip, canvas, element.hover), order=1)
