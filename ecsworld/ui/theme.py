"""The interface's colours, and its sizes in canvas units."""

from typing import TypeAlias

Rgba: TypeAlias = tuple[float, float, float, float]

# Text
WHITE: Rgba = (1.0, 1.0, 1.0, 1.0)
MUTED: Rgba = (0.76, 0.81, 0.87, 1.0)
FAINT: Rgba = (0.52, 0.57, 0.65, 1.0)
ACCENT: Rgba = (1.0, 0.84, 0.45, 1.0)
ERROR: Rgba = (1.0, 0.62, 0.55, 1.0)

# Backgrounds
PANEL: Rgba = (0.06, 0.08, 0.12, 0.62)
DIALOG: Rgba = (0.06, 0.08, 0.12, 0.98)
BACKDROP: Rgba = (0.03, 0.05, 0.09, 0.5)
"""Dims the game behind a screen."""
CONTROL: Rgba = (1.0, 1.0, 1.0, 0.09)
CONTROL_HOVERED: Rgba = (1.0, 1.0, 1.0, 0.18)
INSET: Rgba = (0.0, 0.0, 0.0, 0.4)
"""Text fields, and toggles that are off."""

ROW_HEIGHT = 17
GAP = 3
