"""Finds a widget by what it says, for a test to click it."""

from collections.abc import Sequence

from ecsworld.ecs.world import World
from ecsworld.errors import NotFoundError, did_you_mean, truncated
from ecsworld.screens.page import unit_of
from ecsworld.widgets import Widget
from ecsworld.widgets.scroll import reveal
from ecsworld.widgets.tree import WidgetTree


def pixel_of(world: World, trees: Sequence[WidgetTree], text: str) -> tuple[float, float]:
    """The middle of the widget, which is scrolled into view first."""
    reveal(widget := _find(trees, text))
    box, unit = widget.box, unit_of(world)
    top = max(box.y, *(each.box.y for each in widget.ancestors()))
    bottom = min(box.bottom, *(each.box.bottom for each in widget.ancestors()))
    return (box.x + box.width / 2) * unit, (top + bottom) / 2 * unit


def _find(trees: Sequence[WidgetTree], text: str) -> Widget:
    """The first with just that text or alias, or else the only one that contains the text."""
    controls = [widget for tree in trees for widget in tree.root.walk() if widget.interactive]
    shown = {each: [line for part in each.walk() for line in part.texts()] for each in controls}
    said = {each: shown[each] + each.aliases() for each in controls}
    found = [each for each in controls if text in shown[each]] or [each for each in controls if text in said[each]]
    if not found:
        lines = {each: [line for line in shown[each] if text.casefold() in line.casefold()] for each in controls}
        if len(found := [each for each in controls if lines[each]]) > 1:
            raise NotFoundError(f"Several widgets have {text!r} in them: {_listed([*lines.values()])}.")
    if not found:
        known = [line for texts in said.values() for line in texts if line]
        there = f" There are: {_listed([*said.values()])}." if known else " No screen is open, or it has no buttons."
        raise NotFoundError(f"Nothing that can be clicked says {text!r}.{did_you_mean(text, known)}{there}")
    if (usable := next((each for each in found if each.usable), None)) is None:
        raise NotFoundError(f"{text!r} cannot be clicked: it is disabled.")
    return usable


def _listed(texts: list[list[str]]) -> str:
    """Each widget's first line, unless that is only a count and it has another."""
    firsts = (min(filter(None, lines), key=str.isdigit) for lines in texts if any(lines))
    return truncated(", ".join(map(repr, firsts)), 500)
