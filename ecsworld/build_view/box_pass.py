"""Draws boxes of cells as lines with a dark edge, which show against any background."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.debug_view.boxes import box_edges
from ecsworld.debug_view.line_pass import LinePass
from ecsworld.debug_view.styles import Lines, LineStyle
from ecsworld.maths import Array, Cell, Vec3

SELECTION = LineStyle("Selection", "#ffd84a", hidden_opacity=0.55)
FIRST_CORNER = LineStyle("First corner", "#4dff7a", width=2.5, hidden_opacity=0.7)
SECOND_CORNER = LineStyle("Second corner", "#ff6ad5", width=2.5, hidden_opacity=0.7)
AIMED = LineStyle("Aimed block", "#ffffff", width=1.5, hidden_opacity=0.0)
GHOST_BOX = LineStyle("Ghost", "#58c8ff", width=1.5, hidden_opacity=0.4)
PINNED_BOX = GHOST_BOX._replace(color="#ffffff")
_BORDER = 2.0
"""Pixels, on both sides together."""
_LONGEST = 4096
"""How far an edge runs each way, in its distances from the eye. The rest would cover less than a pixel."""


class CellBox(NamedTuple):
    style: LineStyle
    corner: Cell
    opposite: Cell
    """Both corners are included."""


class BoxPass(LinePass):
    def draw_boxes(self, boxes: Sequence[CellBox], eye: Vec3) -> None:
        lines = [Lines(box.style, edges_of(box, eye)) for box in boxes]
        borders = [
            Lines(
                style._replace(color="#101018", border=_BORDER, hidden_opacity=style.hidden_opacity / 3),
                segments,
            )
            for style, segments in lines
        ]
        self.draw(borders + lines)


def edges_of(box: CellBox, eye: Vec3) -> Array:
    """Relative to the eye. A long edge is cut short, since 32 bits could not place its part near the eye."""
    corners = np.array([box.corner, box.opposite], float)
    low, high = corners.min(axis=0) - eye, corners.max(axis=0) + 1 - eye
    edges = box_edges((low + high)[None] / 2, np.diag(high - low)[None] / 2)
    nearest = np.clip(0, edges.min(axis=1), edges.max(axis=1))
    reach = _LONGEST * np.maximum(np.abs(nearest).max(axis=1), 1)[:, None, None]
    cut: Array = np.clip(edges, -reach, reach)
    return cut
