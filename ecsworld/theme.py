"""The interface's colours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, TypeAlias

from ecsworld.colors import to_color
from ecsworld.errors import did_you_mean
from ecsworld.maths import to_number

Rgba: TypeAlias = tuple[float, float, float, float]
AnyColor: TypeAlias = str | Sequence[float]

WHITE: Rgba = (1.0, 1.0, 1.0, 1.0)
MUTED: Rgba = (0.76, 0.81, 0.87, 1.0)
ACCENT: Rgba = (1.0, 0.84, 0.45, 1.0)
ERROR: Rgba = (1.0, 0.62, 0.55, 1.0)


def to_rgba(color: AnyColor) -> Rgba:
    """What to_color takes, or "#rrggbbaa", or four numbers."""
    if isinstance(color, str) and re.fullmatch("#[0-9a-fA-F]{8}", color):
        return *to_color(color[:7]), int(color[7:], 16) / 255
    if isinstance(color, tuple | list) and len(color) == 4:
        return *to_color(color[:3]), to_number(color[3], "A colour's alpha", 0, 1)
    return *to_color(color), 1.0


@dataclass(kw_only=True)
class Theme:
    """The colours of screens and the HUD. A widget's colour may be the name of one of these fields."""

    text: AnyColor = WHITE
    muted: AnyColor = MUTED
    faint: AnyColor = (0.52, 0.57, 0.65, 1.0)
    accent: AnyColor = ACCENT
    error: AnyColor = ERROR
    panel: AnyColor = (0.06, 0.08, 0.12, 0.98)
    """Behind a screen's widgets, and more faintly behind the HUD's."""
    backdrop: AnyColor = (0.03, 0.05, 0.09, 0.5)
    """Dims the game behind a screen."""
    control: AnyColor = (1.0, 1.0, 1.0, 0.09)
    hovered: AnyColor = (1.0, 1.0, 1.0, 0.18)
    inset: AnyColor = (0.0, 0.0, 0.0, 0.4)
    """Text fields, and a checkbox that is off."""

    def _assign(self, name: str, value: AnyColor) -> None:
        if name not in ROLES:
            raise AttributeError(f"A Theme has no colour called {name!r}.{did_you_mean(name, ROLES)}")
        self.__dict__[name] = to_rgba(value)

    # A type checker that saw __setattr__ would accept any attribute.
    if not TYPE_CHECKING:
        __setattr__ = _assign


ROLES = tuple(field.name for field in fields(Theme))
Ink: TypeAlias = Rgba | str
"""A colour, one of the ROLES, or "hud" for the fainter panel."""
