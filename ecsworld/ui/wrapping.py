"""Fits text to a width, by wrapping or by cutting it short."""

from ecsworld.errors import truncated
from ecsworld.ui.font import MAX_LINE_LENGTH, glyph_width, text_width

MAX_TEXT_LENGTH = 30_000


def unwrapped_width(text: str) -> float:
    """The least width at which wrap_text breaks no line."""
    lines = (line[:MAX_LINE_LENGTH] for line in text[:MAX_TEXT_LENGTH].splitlines())
    return max((sum(map(glyph_width, line)) + len(line) - 1 for line in lines), default=0.0)


def wrap_text(text: str, width: float) -> list[str]:
    """Lines no wider than width, broken at spaces where there are any."""
    lines = []
    for paragraph in truncated(text, MAX_TEXT_LENGTH).splitlines():
        line, used = "", 0.0
        for character in paragraph:
            used += glyph_width(character) + 1
            if used - 1 > width and line:
                head, space, tail = (line + character).rpartition(" ")
                lines.append(head if space else line)
                line = tail if space else character
                used = text_width(line) + bool(line)
            else:
                line += character
        lines.append(line)
    return lines


def ellipsize(text: str, width: float) -> str:
    """Replaces what does not fit with "..."."""
    used, room, fitting = 0.0, width - text_width("..."), 0
    for count, character in enumerate(text, 1):
        used += glyph_width(character) + 1
        fitting = count if used <= room else fitting
        if used - 1 > width or count > MAX_LINE_LENGTH:
            return text[:fitting] + "..."
    return text
