"""Says what the debug view's colours mean."""

from ecsworld.colors import to_color
from ecsworld.controls.modals import Modals
from ecsworld.core.hud import Hud
from ecsworld.debug_view.styles import LEGEND
from ecsworld.ecs.world import World
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, text_width

_ABOVE_HOTBAR = 40


def debug_legend(world: World, dt: float) -> None:
    hud = world.resource(Hud)
    if hud.colliders and hud.visible and world.resource(Modals).top is None:
        canvas = world.resource(Canvas)
        canvas.layer("legend", None, lambda: _paint(canvas))


def _paint(canvas: Canvas) -> None:
    width, height = int(max(text_width(style.title) for style in LEGEND)) + 24, len(LEGEND) * LINE_HEIGHT + 7
    left, top = canvas.width - width - 4, canvas.height - height - _ABOVE_HOTBAR
    canvas.panel(left, top, width, height)
    for row, style in enumerate(LEGEND):
        y = top + 3 + row * LINE_HEIGHT
        canvas.rectangle(left + 5, y + LINE_HEIGHT // 2, 10, 2, (*to_color(style.color), 1.0))
        canvas.text(left + 19, y, style.title)
