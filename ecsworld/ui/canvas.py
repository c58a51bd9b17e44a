"""Collects the interface's rectangles, text and pictures, and draws them in one call."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeAlias

import numpy as np

from ecsworld.errors import clipped
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_state
from ecsworld.maths import Array
from ecsworld.ui.atlas import Atlas, AtlasFullError, Sprite
from ecsworld.ui.font import LINE, LONGEST_LINE, glyph, glyph_width, picture_size, pieces, text_width

Color: TypeAlias = tuple[float, float, float, float]

WHITE: Color = (1.0, 1.0, 1.0, 1.0)
MUTED: Color = (0.76, 0.81, 0.87, 1.0)
ACCENT: Color = (1.0, 0.84, 0.45, 1.0)
PANEL: Color = (0.06, 0.08, 0.12, 0.62)
FAULT: Color = (1.0, 0.62, 0.55, 1.0)
LONGEST_TEXT = 30_000
_FLOATS = 12


def unit_for(width: int, height: int) -> int:
    """The pixels in a unit, on a screen of this size."""
    return max(1, min(round(height / 360), width // 400))


class Canvas:
    """Coordinates are in units from the top left. A unit is a whole number of pixels, by the screen's size."""

    def __init__(self, use_program: Callable[[], Program], atlas_unit: int) -> None:
        """use_program binds and returns shaders/ui.*, whose sampler reads the texture unit atlas_unit."""
        self._use_program, self._atlas_unit = use_program, atlas_unit
        self._buffer = Buffer()
        self._vertices = VertexArray()
        self._vertices.read_floats(self._buffer, {0: 4, 1: 4, 2: 4}, per_instance=True)
        self._quads: list[tuple[float, ...]] = []
        self._shown: list[Array] = []
        self._shown_on_top: list[Array] = []
        self._uploaded: list[Array] = []
        self._pixels = (0, 0)
        self._atlas = Atlas()
        self._sprites: dict[Hashable, tuple[Sprite, Hashable]] = {}
        self._layers: dict[str, tuple[Hashable, Array]] = {}
        self.unit = self.width = self.height = 1

    @property
    def middle(self) -> tuple[float, float]:
        return self._pixels[0] / self.unit / 2, self._pixels[1] / self.unit / 2

    @property
    def shown(self) -> tuple[Array, ...]:
        """This frame's layers so far, each the same array until it changes. A row starts with a rectangle in pixels."""
        return tuple(self._shown)

    def fit(self, width: int, height: int) -> None:
        if (width, height) != self._pixels:
            self._pixels = width, height
            self.unit = unit_for(width, height)
            self.width, self.height = width // self.unit, height // self.unit
            self._layers.clear()

    def layer(self, name: str, state: Hashable, paint: Callable[[], object], on_top: bool = False) -> None:
        """Shows a part of the interface in this frame. paint runs only when state or the screen has changed."""
        if name not in self._layers or self._layers[name][0] != state:
            try:
                self._quads = []
                paint()
            except AtlasFullError:
                self._atlas.texture.delete()
                self._atlas, self._sprites, self._layers, self._quads = Atlas(), {}, {}, []
                self._shown, self._shown_on_top = [], []
                paint()
            self._layers[name] = state, np.array(self._quads, np.float32).reshape(-1, _FLOATS)
        (self._shown_on_top if on_top else self._shown).append(self._layers[name][1])

    def rectangle(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        self.picture(x, y, width, height, "white", lambda: np.full((1, 1, 4), 255, np.uint8), color)

    def frame(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        for top in (y, y + height - 1):
            self.rectangle(x + 1, top, width - 2, 1, color)
        for left in (x, x + width - 1):
            self.rectangle(left, y + 1, 1, height - 2, color)

    def panel(self, x: float, y: float, width: float, height: float, color: Color = PANEL) -> None:
        """A rectangle with its corners clipped."""
        self.frame(x, y, width, height, color)
        self.rectangle(x + 1, y + 1, width - 2, height - 2, color)

    def picture(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        key: Hashable,
        make: Callable[[], Array],
        tint: Color,
        version: Hashable = None,
    ) -> None:
        """A new version takes the old one's place in the atlas, so it must be of the same size."""
        sprite, drawn = self._sprites.get(key) or (self._atlas.add(make()), version)
        if drawn != version:
            self._atlas.redraw(sprite, make())
        self._sprites[key], unit = (sprite, version), self.unit
        self._quads.append((round(x * unit), round(y * unit), width * unit, height * unit, *sprite, *tint))

    def text(self, x: float, y: float, text: str, color: Color = WHITE, align: float = 0.0, size: int = 1) -> None:
        """align is 0 for x at the left end, 0.5 at the middle and 1 at the right."""
        if not -LINE * size < y <= self.height:
            return
        x = int(x - text_width(text) * size * align)
        for piece in pieces(text):
            width, scale = picture_size(piece, self.unit * size)
            if width and piece != " ":
                self.picture(
                    x, y, width * size, LINE * size, ("text", piece, scale), partial(glyph, piece, scale), color
                )
            x += (glyph_width(piece) + 1) * size
            if x > self.width:
                break

    def label(self, x: float, y: float, text: str, color: Color = WHITE, align: float = 0.0) -> None:
        """Text on a panel of its own, to be read against anything."""
        width = int(text_width(text)) + 8
        x = int(x - width * align)
        self.panel(x, y, width, LINE + 3)
        self.text(x + 4, y + 1, text, color)

    def flush(self) -> None:
        """Draws this frame's layers into the framebuffer that is bound."""
        shown, self._shown, self._shown_on_top = self._shown + self._shown_on_top, [], []
        set_state(blend="over", srgb=False)
        if shown:
            if [*map(id, shown)] != [*map(id, self._uploaded)]:
                self._uploaded = shown
                self._buffer.replace(np.concatenate(shown))
            self._use_program().set("screen_size", *self._pixels)
            self._atlas.texture.bind(self._atlas_unit)
            self._vertices.bind()
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, sum(map(len, shown)))


def wrapped(text: str, width: float) -> list[str]:
    """Lines no wider than width, broken at spaces where there are any."""
    lines = []
    for paragraph in clipped(text, LONGEST_TEXT).splitlines():
        line, used = "", 0.0
        for character in paragraph:
            used += glyph_width(character) + 1
            if used > width and line:
                head, space, tail = line.rpartition(" ")
                lines.append(head if space else line)
                line = tail if space else ""
                used = text_width(line + character) + 1
            line += character
        lines.append(line)
    return lines


def shortened(text: str, width: float) -> str:
    """With dots in place of what does not fit."""
    used, room, fitting = 0.0, width - text_width("..."), 0
    for count, character in enumerate(text, 1):
        used += glyph_width(character) + 1
        fitting = count if used <= room else fitting
        if used - 1 > width or count > LONGEST_LINE:
            return text[:fitting] + "..."
    return text
