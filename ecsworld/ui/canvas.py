"""Batches rectangles, text and images into cached layers, and draws them in one call."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_state
from ecsworld.maths import Array
from ecsworld.ui.atlas import Atlas, AtlasFullError, Sprite
from ecsworld.ui.font import LINE_HEIGHT, clusters, glyph_image, glyph_image_size, glyph_width, text_width
from ecsworld.ui.theme import PANEL, WHITE, Rgba

_FLOATS_PER_QUAD = 12


def pixels_per_unit(width: int, height: int) -> int:
    """The UI's scale on a screen of this size."""
    return max(1, min(round(height / 360), width // 400))


class Canvas:
    """Coordinates are in units from the top left. A unit is a whole number of pixels, which grows with the screen."""

    def __init__(self, use_program: Callable[[], Program], atlas_unit: int) -> None:
        """use_program binds and returns shaders/ui.*, whose sampler reads the texture unit atlas_unit."""
        self._use_program, self._atlas_unit = use_program, atlas_unit
        self._buffer = Buffer()
        self._vertices = VertexArray()
        self._vertices.read_floats(self._buffer, {0: 4, 1: 4, 2: 4}, per_instance=True)
        self._quads: list[tuple[float, ...]] = []
        self._frame_layers: list[Array] = []
        self._top_layers: list[Array] = []
        self._uploaded: list[Array] = []
        self._pixels = (0, 0)
        self._atlas = Atlas()
        self._sprites: dict[Hashable, tuple[Sprite, Hashable]] = {}
        self._cache: dict[str, tuple[Hashable, Array]] = {}
        self.unit = self.width = self.height = 1

    @property
    def center(self) -> tuple[float, float]:
        return self._pixels[0] / self.unit / 2, self._pixels[1] / self.unit / 2

    @property
    def frame_layers(self) -> tuple[Array, ...]:
        """The layers added so far, each the same array until it is repainted. A row starts with a pixel rectangle."""
        return tuple(self._frame_layers)

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self._pixels:
            self._pixels = width, height
            self.unit = pixels_per_unit(width, height)
            self.width, self.height = width // self.unit, height // self.unit
            self._cache.clear()

    def layer(self, name: str, key: Hashable, paint: Callable[[], object], on_top: bool = False) -> None:
        """Adds a layer to this frame. paint runs only when key or the screen's size has changed."""
        if name not in self._cache or self._cache[name][0] != key:
            try:
                self._quads = []
                paint()
            except AtlasFullError:
                self._atlas.texture.delete()
                self._atlas, self._sprites, self._cache, self._quads = Atlas(), {}, {}, []
                self._frame_layers, self._top_layers = [], []
                paint()
            self._cache[name] = key, np.array(self._quads, np.float32).reshape(-1, _FLOATS_PER_QUAD)
        (self._top_layers if on_top else self._frame_layers).append(self._cache[name][1])

    def rectangle(self, x: float, y: float, width: float, height: float, color: Rgba) -> None:
        self.image(x, y, width, height, "white", lambda: np.full((1, 1, 4), 255, np.uint8), color)

    def outline(self, x: float, y: float, width: float, height: float, color: Rgba) -> None:
        for top in (y, y + height - 1):
            self.rectangle(x + 1, top, width - 2, 1, color)
        for left in (x, x + width - 1):
            self.rectangle(left, y + 1, 1, height - 2, color)

    def panel(self, x: float, y: float, width: float, height: float, color: Rgba = PANEL) -> None:
        """A rectangle with its corners clipped."""
        self.outline(x, y, width, height, color)
        self.rectangle(x + 1, y + 1, width - 2, height - 2, color)

    def image(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        key: Hashable,
        make: Callable[[], Array],
        tint: Rgba,
        version: Hashable = None,
    ) -> None:
        """make runs once for each key and version. A new version overwrites the old, so it must be the same size."""
        sprite, drawn = self._sprites.get(key) or (self._atlas.add(make()), version)
        if drawn != version:
            self._atlas.redraw(sprite, make())
        self._sprites[key], unit = (sprite, version), self.unit
        self._quads.append((round(x * unit), round(y * unit), width * unit, height * unit, *sprite, *tint))

    def text(self, x: float, y: float, text: str, color: Rgba = WHITE, align: float = 0.0, size: int = 1) -> None:
        """align is 0 for x at the left end, 0.5 at the middle and 1 at the right."""
        if not -LINE_HEIGHT * size < y <= self.height:
            return
        x = int(x - text_width(text) * size * align)
        for cluster in clusters(text):
            width, scale = glyph_image_size(cluster, self.unit * size)
            if width and cluster != " ":
                key, make = ("text", cluster, scale), partial(glyph_image, cluster, scale)
                self.image(x, y, width * size, LINE_HEIGHT * size, key, make, color)
            x += (glyph_width(cluster) + 1) * size
            if x > self.width:
                break

    def label(self, x: float, y: float, text: str, color: Rgba = WHITE, align: float = 0.0) -> None:
        """Text on its own panel, so that it is legible on any background."""
        width = int(text_width(text)) + 8
        x = int(x - width * align)
        self.panel(x, y, width, LINE_HEIGHT + 3)
        self.text(x + 4, y + 1, text, color)

    def flush(self) -> None:
        """Draws this frame's layers into the framebuffer that is bound."""
        shown, self._frame_layers, self._top_layers = self._frame_layers + self._top_layers, [], []
        set_state(blend="over", srgb=False)
        if shown:
            if [*map(id, shown)] != [*map(id, self._uploaded)]:
                self._uploaded = shown
                self._buffer.replace(np.concatenate(shown))
            self._use_program().set("screen_size", *self._pixels)
            self._atlas.texture.bind(self._atlas_unit)
            self._vertices.bind()
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, sum(map(len, shown)))
