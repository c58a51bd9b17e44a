"""The HUD's messages, as the lines that are drawn."""

import functools

from ecsworld.core.hud import Hud
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.wrapping import wrap_text

MESSAGE_HEIGHT = LINE_HEIGHT + 4
ABOVE_HOTBAR = 54
"""Units from the bottom of the screen to the lowest message."""


def message_lines(hud: Hud, screen_width: int) -> list[tuple[str, str]]:
    """Each line, and its colour."""
    return [
        (line, "error" if message.pinned else "text")
        for message in hud.messages
        for line in _wrapped(message.text, screen_width - 24)
    ]


@functools.lru_cache(maxsize=32)
def _wrapped(text: str, width: int) -> list[str]:
    return wrap_text(text, width)
