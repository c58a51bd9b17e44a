"""What plugins have added to the HUD, as trees of widgets: where each lies, and what a free pointer does to them."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from ecsworld.core.hud import ElementValue, Hud, WidgetElement
from ecsworld.core.input import Input
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.hud.anchor_layout import MARGIN, AnchorLayout
from ecsworld.maths import Array
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.widgets import Bar, Column, Text, Widget
from ecsworld.widgets.slots import Slot
from ecsworld.widgets.tree import WHEEL_KEYS, WidgetTree
from ecsworld.widgets.widget import Rect


class Element(WidgetTree):
    widest = 1.0
    """Of the screen."""

    def __init__(self, world: World, content: Widget, anchor: str, panel: bool) -> None:
        padded = Column(content, padding=3, background="hud") if panel else Column(content)
        super().__init__(world, padded)
        self.content, self.anchor = content, anchor
        self.placed = False
        """Whether it has something to show, and has found room."""
        self.revision = 0

    def size(self, canvas: Canvas) -> tuple[int, int]:
        room = canvas.width - 2 * MARGIN
        width = min(self.root.wanted_width(), int(room * self.widest))
        if not (self.content.visible and self.content.heights(width)[1]):
            return 0, 0
        least, wanted = self.root.heights(width)
        return width, min(wanted, max(least, canvas.height // 2), canvas.height - 2 * MARGIN)

    def paint(self, canvas: Canvas) -> None:
        with canvas.clipped(self.root.box.y, self.root.box.height + 1):
            self.guard(self.root.paint, canvas)


class TextElement(Element):
    """From Hud.add with a text, or Hud.add_bar."""

    widest = 0.7

    def __init__(self, world: World, anchor: str) -> None:
        self._text, self._bar = Text(align="center" if anchor in ("top", "center", "bottom") else "left"), Bar(0)
        self.value: ElementValue | None = None
        super().__init__(world, Column(self._text, self._bar, gap=1, padding=1), anchor, panel=True)

    def show(self, value: ElementValue) -> None:
        if value != self.value:
            self.value, self._bar.visible = value, value.fraction is not None
            self._bar.value, self._bar.color = value.fraction or 0, value.color or "accent"
            self._text.text, self._text.size = value.text, value.size
            self._text.color = "text" if self._bar.visible else value.color or "text"


class HudElements:
    def __init__(self, world: World) -> None:
        self._world, self._hud = world, world.resource(Hud)
        self._elements: dict[tuple[str, object], Element] = {}
        self._other_layers: tuple[Array, ...] = ()
        self._occupied = np.empty((0, 4))
        self._revisions: object = None
        self._sizes: object = None
        self._positions: list[tuple[int, int] | None] = []
        self._unit = 1
        self.shown: list[Element] = []
        """As of the last frame."""

    def update(self) -> list[Element]:
        """Reads every function, and returns the elements in the order that they were added."""
        world, entries, elements = self._world, self._hud.elements, {}
        # A copy, since an element that fails removes its plugin's other elements.
        for token, entry in [*entries.items()]:
            element = self._elements.get(token)
            if token not in entries:
                continue
            if isinstance(entry, WidgetElement):
                element = element or self._of_widget(entry)
            elif (value := entry(world)) is None:
                continue
            else:
                element = element if isinstance(element, TextElement) else TextElement(world, value.anchor)
                element.show(value)
            element.revision += element.refresh()
            elements[token] = element
        self._elements = elements
        return [*elements.values()]

    def place(self, elements: Sequence[Element], canvas: Canvas) -> None:
        """Lays out those that have changed. They move only when a size, or another layer of the HUD, has changed."""
        if not any(element.content.visible for element in elements):
            self.shown = []
            return
        if [*map(id, layers := canvas.frame_layers)] != [*map(id, self._other_layers)]:
            self._other_layers, self._occupied = layers, _occupied_boxes(layers, canvas)
            self._revisions = self._sizes = None
        revisions = canvas.version, [(element, element.revision) for element in elements]
        if revisions != self._revisions:
            self._revisions, self._unit = revisions, canvas.unit
            sizes = [(element.anchor, *element.size(canvas)) for element in elements]
            if (canvas.version, sizes) != self._sizes:
                anchors = AnchorLayout(canvas.width, canvas.height, self._occupied)
                self._sizes = canvas.version, sizes
                self._positions = [anchors.place(*size) if size[2] else None for size in sizes]
            for element, position, (_, width, height) in zip(elements, self._positions, sizes, strict=True):
                element.placed = position is not None
                if position is not None:
                    element.root.place(Rect(*position, width, height))
        self.shown = [element for element in elements if element.placed]

    def reachable(self) -> list[Element]:
        return [] if self._world.resource(Input).capture else self.shown

    # Called by Modals, in pixels

    def covers(self, x: float, y: float) -> bool:
        """A click goes through an element that only shows something."""
        widgets = (widget for element in self._under(x, y) for widget in element.root.walk())
        return any(widget.interactive and not isinstance(widget, Slot) for widget in widgets)

    def handle_pointer(self, x: float, y: float) -> bool:
        return any([element.point(x / self._unit, y / self._unit) for element in self.reachable()])  # noqa: C419 - all must hear

    def handle_press(self, key: str, ctrl: bool, shift: bool) -> bool:
        pointer = self._world.resource(Input).pointer
        x, y = pointer.x / self._unit, pointer.y / self._unit
        for element in self._under(*pointer):
            if key in WHEEL_KEYS:
                element.wheel(x, y, WHEEL_KEYS[key])
            elif key == "mouse_left":
                return element.click(x, y)
        return False

    def end_drag(self) -> None:
        for element in self._elements.values():
            element.dragged = None

    def _under(self, x: float, y: float) -> list[Element]:
        return [element for element in self.shown if element.root.box.contains(x / self._unit, y / self._unit)]

    def _of_widget(self, entry: WidgetElement) -> Element:
        with self._world.resource(Ownership).as_owner(entry.owner):
            return Element(self._world, cast(Widget, entry.widget), entry.anchor, entry.panel)


def _occupied_boxes(layers: Sequence[Array], canvas: Canvas) -> Array:
    quads = np.concatenate([np.empty((0, 4)), *(layer[:, :4] for layer in layers)]) / canvas.unit
    # A full-screen backdrop does not count as occupied.
    quads = quads[(quads[:, 2] < canvas.width) | (quads[:, 3] < canvas.height)]
    boxes = np.hstack([quads[:, :2], quads[:, :2] + quads[:, 2:]])
    # A panel and its border stand in for the hundreds of glyphs on it.
    panels = boxes[(quads[:, 2] > LINE_HEIGHT) & (quads[:, 3] > LINE_HEIGHT)] + (-1, -1, 1, 1)
    left, top, right, bottom = boxes.T[..., None]
    inside = (left >= panels[:, 0]) & (top >= panels[:, 1]) & (right <= panels[:, 2]) & (bottom <= panels[:, 3])
    return np.vstack([panels, boxes[~inside.any(axis=1)]])
