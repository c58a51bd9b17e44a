"""The palette's row of tabs."""

from collections.abc import Callable, Sequence

from ecsworld.ui.wrapping import ellipsize
from ecsworld.widgets import Button, Widget
from ecsworld.widgets.text import width_of

GAP = 2
_ARROW_WIDTH, _MARGINS, _MAX_TITLE_WIDTH = 13, 10, 80


def tab_buttons(tabs: Sequence[str], chosen: str, room: int, choose: Callable[[str], None]) -> list[Widget]:
    """As many as fit around the chosen one. If some are left out, arrows lead to them."""
    titles = [ellipsize(tab, _MAX_TITLE_WIDTH) for tab in tabs]
    widths = [width_of(title) + _MARGINS + GAP for title in titles]
    first, last, at = 0, len(tabs) - 1, tabs.index(chosen)
    if crowded := sum(widths) - GAP > room:
        room -= 2 * (_ARROW_WIDTH + GAP)
    while first < last and sum(widths[first : last + 1]) - GAP > room:
        first, last = (first + 1, last) if at - first > last - at else (first, last - 1)

    def button(title: str, number: int, width: int, selected: bool = False) -> Button:
        tab, color = tabs[number % len(tabs)], "accent" if selected else "text"
        return Button(title, lambda world: choose(tab), selected=selected, color=color, wrap=False, width=width)

    shown = range(first, last + 1)
    spare = max(room + GAP - sum(widths[first : last + 1]), 0)
    extras = [(spare + n) // len(shown) for n in range(len(shown))]
    row: list[Widget] = [button(titles[n], n, widths[n] - GAP + extras[n - first], n == at) for n in shown]
    return [button("<", at - 1, _ARROW_WIDTH), *row, button(">", at + 1, _ARROW_WIDTH)] if crowded else row
