"""Text and Bar."""

import functools
import math
from typing import Unpack

from ecsworld.maths import to_fraction
from ecsworld.theme import WHITE, AnyColor, Ink
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.wrapping import ellipsize, unwrapped_width, wrap_text
from ecsworld.widgets.values import ALIGNMENTS, Given, Value, one_of, to_ink, to_text
from ecsworld.widgets.widget import Widget, WidgetOptions

LINE_SPACING = LINE_HEIGHT + 1
LARGEST_SIZE = 8
_READABLE_WIDTH = 280
"""A longer line wraps, unless something else makes its screen wider."""
_BAR_WIDTH, _BAR_HEIGHT = 72, 5
_SHADOW = (0.0, 0.0, 0.0, 0.8)


@functools.lru_cache(maxsize=256)
def width_of(text: str) -> int:
    return math.ceil(unwrapped_width(text))


@functools.lru_cache(maxsize=256)
def _lines(text: str, width: int, wrap: bool) -> tuple[str, ...]:
    return tuple(wrap_text(text, width) if wrap else (ellipsize(line, width) for line in text.splitlines()))


def paint_shadowed(canvas: Canvas, x: float, y: float, text: str, align: float) -> None:
    """For text that lies over a picture."""
    canvas.text(x + 1, y + 1, text, _SHADOW, align)
    canvas.text(x, y, text, WHITE, align)


class Text(Widget):
    """It wraps, or with wrap=False is cut short. While it is empty it takes no room. Nothing in it is markup."""

    text = Value(to_text, "")
    size = Value(one_of("A Text's size", *range(1, LARGEST_SIZE + 1)), 1)
    color: Value[Ink] = Value(to_ink, "text")
    align = Value(one_of("A Text's align", "auto", *ALIGNMENTS), "auto")
    wrap = Value(bool, True)

    def __init__(
        self,
        text: Given[object] = "",
        *,
        size: Given[int] = 1,
        color: Given[AnyColor] = "text",
        align: Given[str] = "auto",
        wrap: Given[bool] = True,
        **options: Unpack[WidgetOptions],
    ) -> None:
        """With align="auto", it is aligned as its Column says."""
        super().__init__(**options)
        self.text, self.size, self.color, self.align, self.wrap = text, size, color, align, wrap

    def texts(self) -> list[str]:
        return [self.text]

    def paint(self, canvas: Canvas) -> None:
        box, size, lines = self.box, self.size, _lines(self.text, self.box.width // self.size, self.wrap)
        align = ALIGNMENTS.get(getattr(self.parent, "align", "") if self.align == "auto" else self.align, 0.0)
        lines = lines[: max((box.height // size + 1) // LINE_SPACING, 1)]
        ink = self.color if self.usable else "faint"
        for number, line in enumerate(lines):
            canvas.text(box.x + box.width * align, box.y + number * LINE_SPACING * size, line, ink, align, size)

    def _natural_width(self) -> int:
        return min(width_of(self.text), _READABLE_WIDTH if self.wrap else 10 * _READABLE_WIDTH) * self.size

    def _natural_height(self, width: int) -> int:
        return max(len(_lines(self.text, width // self.size, self.wrap)) * LINE_SPACING - 1, 0) * self.size


class Bar(Widget):
    """Filled to its value, from 0 to 1, with any text over it."""

    value = Value(functools.partial(to_fraction, what="A bar's value"), 0.0)
    text = Value(to_text, "")
    color: Value[Ink] = Value(to_ink, "accent")
    stretches = True

    def __init__(
        self,
        value: Given[float],
        text: Given[object] = "",
        *,
        color: Given[AnyColor] = "accent",
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(**options)
        self.value, self.text, self.color = value, text, color

    def texts(self) -> list[str]:
        return [self.text]

    def paint(self, canvas: Canvas) -> None:
        x, y, width, height = self.box
        canvas.rectangle(x, y, width, height, "hovered")
        canvas.rectangle(x, y, width * self.value, height, self.color)
        paint_shadowed(canvas, x + width / 2, y + (height - LINE_HEIGHT) // 2, ellipsize(self.text, width - 4), 0.5)

    def _natural_width(self) -> int:
        return max(_BAR_WIDTH, min(width_of(self.text), _READABLE_WIDTH) + 8)

    def _natural_height(self, width: int) -> int:
        return LINE_SPACING if self.text else _BAR_HEIGHT
