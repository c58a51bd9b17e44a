"""The loading screen."""

import math

from ecsworld.theme import ACCENT, MUTED, WHITE
from ecsworld.ui.canvas import Canvas

_BACKDROP = (0.07, 0.10, 0.15, 1.0)
_BAR = 160


def paint_loading(canvas: Canvas, status: str, fraction: float, seconds: float) -> None:
    middle, y = canvas.width // 2, canvas.height // 2
    canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, _BACKDROP)
    for place, color in enumerate(((0.45, 0.68, 0.31, 1.0), (0.91, 0.80, 0.56, 1.0), (0.36, 0.62, 0.84, 1.0))):
        hop = max(math.sin(seconds * 5 - place * 0.9), 0) * 7
        canvas.panel(middle - 19 + place * 14, y - 62 - hop, 10, 10, color)
    canvas.text(middle, y - 46, "ecsworld", WHITE, align=0.5, size=3)
    canvas.rectangle(middle - _BAR // 2, y + 2, _BAR, 3, (1.0, 1.0, 1.0, 0.14))
    canvas.rectangle(middle - _BAR // 2, y + 2, _BAR * fraction, 3, ACCENT)
    canvas.text(middle, y + 12, status, MUTED, align=0.5)
