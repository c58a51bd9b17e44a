"""Every Label, in arrays: where it floats, and its quads. A frame projects and gathers them all at once."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ecsworld.colors import Color
from ecsworld.components import Body, Label
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.props.placement import Placement
from ecsworld.theme import to_rgba
from ecsworld.ui.canvas import FLOATS_PER_QUAD, Canvas
from ecsworld.ui.wrapping import wrap_text
from ecsworld.widgets.text import LINE_SPACING, width_of

_BAR_WIDTH, _BAR_HEIGHT = 24, 3
_WIDEST, _MAX_LINES = 160, 8
_CLEARANCE = 0.2
"""Blocks between the top of an entity and its label."""
_DEPTH_BIAS = 0.6
"""Blocks towards the eye, or its model's radius if that is more, so that its own entity does not hide a label."""
_CACHED_LOOKS = 4096


class _Look(NamedTuple):
    text: str
    has_bar: bool
    color: Color | str | None
    bar_color: Color | str


class Labels:
    def __init__(self, world: World, transforms: Transforms) -> None:
        self._world, self._transforms = world, transforms
        self.changed: dict[Entity, None] = {}
        """The entities whose Label has been added, assigned or removed."""
        self.rebuild = True
        """Set when an entity's Transform, Body or model has come or gone."""
        self._index: dict[Entity, int] = {}
        self._looks: list[_Look] = []
        self._painted: dict[_Look, Array] = {}
        self._painted_for = -1
        self._bodies: dict[int, Body] = {}
        """Of the labels that have no model to float over."""
        # For each label:
        self._rows = self._counts = self._starts = np.empty(0, int)
        self._boxes = np.empty((0, 2, 3))
        """Its model's bounds, or zeros."""
        self._radii = np.empty(0)
        self._heights = self._bars = self._distances = np.empty(0)
        """Its Body's height, or 0; how full its bar is, or -1; and how far it shows."""
        self._quads = np.empty((0, FLOATS_PER_QUAD + 1), np.float32)

    def quads(self, canvas: Canvas, view: View, size: tuple[int, int]) -> Array:
        """Those of the labels in view, from far to near, each with its depth."""
        self._update(canvas)
        transforms, matrix = self._transforms, np.asarray(view.view_projection)
        places = transforms.origins[self._rows] - np.asarray(view.eye)
        up = transforms.bases[self._rows, 1]
        bias = np.maximum(self._radii * np.abs(up).max(axis=1), _DEPTH_BIAS)
        top = np.maximum(up * self._boxes[:, 0], up * self._boxes[:, 1]).sum(axis=1)
        places[:, 1] += np.maximum(top, self._heights) + _CLEARANCE
        x, y, _, ahead = matrix[:, :3] @ places.T
        near_enough = np.einsum("ij,ij->i", places, places) <= self._distances**2
        shown = np.flatnonzero((ahead > view.near) & (np.maximum(abs(x), abs(y)) < 1.3 * ahead) & near_enough)
        shown = shown[np.argsort(-ahead[shown], kind="stable")]
        ahead, counts = ahead[shown], self._counts[shown]
        offsets = np.zeros((len(shown), FLOATS_PER_QUAD + 1), np.float32)
        offsets[:, 0] = np.rint((1 + x[shown] / ahead) * (size[0] / 2))
        offsets[:, 1] = np.rint((1 - y[shown] / ahead) * (size[1] / 2))
        offsets[:, -1] = 1 - 2 * view.near / np.maximum(ahead - bias[shown], view.near * 1.001)
        ends = np.cumsum(counts)
        picked = np.repeat(self._starts[shown] - ends + counts, counts) + np.arange(counts.sum())
        quads: Array = self._quads.take(picked, axis=0)
        quads += np.repeat(offsets, counts, axis=0)
        # A bar's fill is its label's last quad. The least health still shows.
        bars = self._bars[shown]
        quads[ends[bars >= 0] - 1, 2] = np.ceil(bars[bars >= 0] * _BAR_WIDTH * canvas.unit)
        return quads

    def _update(self, canvas: Canvas) -> None:
        restyled = self._painted_for != canvas.version
        for entity in () if self.rebuild else self.changed:
            label, number = self._world.try_get(entity, Label), self._index.get(entity)
            if label is None or number is None:
                self.rebuild = True
                break
            restyled |= self._read(number, label)
        self.changed.clear()
        if self.rebuild:
            self._list_labels()
        if restyled or self.rebuild:
            self.rebuild = False
            self._paint(canvas)
        if self._bodies:
            self._heights[[*self._bodies]] = [body.height for body in self._bodies.values()]

    def _list_labels(self) -> None:
        world, row_of = self._world, self._transforms.row_of
        labels = [(entity, label) for entity, (label,) in world.query(Label) if entity in row_of]
        self._index = {entity: number for number, (entity, _) in enumerate(labels)}
        self._rows = np.array([row_of[entity] for entity in self._index], int)
        self._boxes, self._looks = np.zeros((len(labels), 2, 3)), [_Look("", False, "", "")] * len(labels)
        self._heights, self._bars, self._distances = np.zeros((3, len(labels)))
        bounds: dict[object, Array] = {}
        self._bodies = {}
        for number, (entity, label) in enumerate(labels):
            self._read(number, label)
            if (placement := world.try_get(entity, Placement)) is not None and placement.built:
                if placement.asset not in bounds:
                    bounds[placement.asset] = placement.asset.prepared.bounds
                self._boxes[number] = bounds[placement.asset]
            elif (body := world.try_get(entity, Body)) is not None:
                self._bodies[number] = body
        self._radii = np.abs(self._boxes[:, :, ::2]).max(axis=(1, 2))

    def _read(self, number: int, label: Label) -> bool:
        """Returns whether its look has changed."""
        self._bars[number], self._distances[number] = -1 if label.bar is None else label.bar, label.distance
        look = label.text, label.bar is not None, label.color, label.bar_color
        if changed := look != self._looks[number]:
            self._looks[number] = _Look(*look)
        return changed

    def _paint(self, canvas: Canvas) -> None:
        if self._painted_for != canvas.version or len(self._painted) > max(_CACHED_LOOKS, 2 * len(self._looks)):
            self._painted, self._painted_for = {}, canvas.version
        for look in self._looks:
            if look not in self._painted:
                self._painted[look] = canvas.record(partial(_paint_label, canvas, look))
        parts = [self._painted[look] for look in self._looks]
        self._counts = np.array([*map(len, parts)], int)
        self._quads = np.zeros((self._counts.sum(), FLOATS_PER_QUAD + 1), np.float32)
        if parts:
            self._quads[:, :-1] = np.concatenate(parts)
        self._starts = np.cumsum(self._counts) - self._counts


def _paint_label(canvas: Canvas, look: _Look) -> None:
    """The middle of its lower edge is at 0, 0."""
    lines = wrap_text(look.text, _WIDEST)[:_MAX_LINES]
    top = -len(lines) * LINE_SPACING - (_BAR_HEIGHT + 3) * look.has_bar
    if lines:
        width = max(map(width_of, lines)) + 6
        canvas.panel(-(width // 2), top, width, len(lines) * LINE_SPACING)
    ink = "text" if look.color is None else to_rgba(look.color)
    for number, line in enumerate(lines):
        canvas.text(-(width_of(line) // 2), top + number * LINE_SPACING, line, ink)
    if look.has_bar:
        canvas.panel(-_BAR_WIDTH // 2 - 1, -_BAR_HEIGHT - 2, _BAR_WIDTH + 2, _BAR_HEIGHT + 2)
        canvas.rectangle(-_BAR_WIDTH // 2, -_BAR_HEIGHT - 1, _BAR_WIDTH, _BAR_HEIGHT, to_rgba(look.bar_color))
