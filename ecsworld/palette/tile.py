"""A block in the palette."""

from collections.abc import Callable

from ecsworld.ecs.world import World
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.widgets import Image, Widget
from ecsworld.widgets.block_icons import BlockIcons
from ecsworld.widgets.text import paint_shadowed
from ecsworld.widgets.values import Value
from ecsworld.widgets.widget import Host

_PADDING = 2


class IconBudget:
    """Limits the icons that are made in one frame. The rest follow in the next frames."""

    def __init__(self, icons: BlockIcons, per_frame: float) -> None:
        self._icons, self._per_frame, self._left = icons, per_frame, per_frame

    @property
    def exceeded(self) -> bool:
        return self._left < 0

    def start_frame(self) -> None:
        self._left = self._per_frame

    def paint(self, canvas: Canvas, x: int, y: int, name: str, side: int) -> None:
        self._left -= (is_new := not self._icons.is_made(canvas, name, side))
        if not (is_new and self.exceeded):
            self._icons.paint(canvas, x, y, name, side)


class BlockTile(Image):
    """It acts as a Button that holds an Image, but hundreds of those take too long to make and lay out."""

    selected = Value(bool, False)
    interactive = True

    def __init__(self, budget: IconBudget, block: str, side: int, action: Callable[[], object]) -> None:
        Widget.__init__(self, width=side, height=side)
        self.source, self._budget, self._action = block, budget, action

    def paint(self, canvas: Canvas) -> None:
        box, (red, green, blue, _) = self.box, canvas.color("accent")
        canvas.panel(*box, "hovered" if self.hovered else "control")
        if self.selected:
            canvas.panel(*box, (red, green, blue, 0.2))
            canvas.outline(*box, (red, green, blue, 0.7))
        side = max(min(box.width, box.height) - 2 * _PADDING, 1)
        self._budget.paint(canvas, box.x + _PADDING, box.y + (box.height - side) // 2, str(self.source), side)
        if self.text:
            paint_shadowed(canvas, box.right - _PADDING, box.bottom - LINE_HEIGHT, self.text, 1)

    def on_click(self, x: float, y: float, host: Host) -> bool:
        self._action()
        return True

    def _follow(self, world: World) -> bool:
        return False
