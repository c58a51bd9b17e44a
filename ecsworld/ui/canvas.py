"""Batches rectangles, text and images into cached layers, and draws them in one call."""

import functools
import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_state
from ecsworld.maths import Array
from ecsworld.theme import WHITE, Ink, Rgba, Theme
from ecsworld.ui.atlas import Atlas, AtlasFullError, Sprite
from ecsworld.ui.font import LINE_HEIGHT, clusters, glyph_image, glyph_image_size, glyph_width, text_width

FLOATS_PER_QUAD = 12
"""A rectangle in pixels, a rectangle in the atlas, and a colour."""
_HUD_OPACITY = 0.63
_SMALLEST_SCREEN = 280, 160
"""In units. A chosen scale is lowered to leave this much, so that the menu which changes it stays usable."""


def pixels_per_unit(width: int, height: int, chosen: int = 0) -> int:
    """The UI's scale on a screen of this size. A chosen scale of 0 is automatic."""
    if chosen:
        return max(1, min(chosen, width // _SMALLEST_SCREEN[0], height // _SMALLEST_SCREEN[1]))
    return max(1, min(round(height / 360), width // 400))


class Canvas:
    """Coordinates are in units from the top left. A unit is a whole number of pixels, which grows with the screen."""

    def __init__(self, use_program: Callable[[], Program], atlas_unit: int) -> None:
        """use_program binds and returns shaders/ui.*, whose sampler reads the texture unit atlas_unit."""
        self._use_program, self._atlas_unit = use_program, atlas_unit
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, {0: 4, 1: 4, 2: 4}, per_instance=True)
        self._depth_buffer, self._depth_vertices = Buffer(), VertexArray()
        self._depth_vertices.read_floats(self._depth_buffer, {0: 4, 1: 4, 2: 4, 3: 1}, per_instance=True)
        self._quads: list[tuple[float, ...]] = []
        self._frame_layers: dict[int, list[Array]] = {}
        self._uploaded: list[Array] = []
        self._pixels = (0, 0)
        self._atlas, self._atlas_is_fresh = Atlas(), False
        self._sprites: dict[Hashable, tuple[Sprite, Hashable]] = {}
        self._cache: dict[Hashable, tuple[Hashable, Array]] = {}
        self._colors: dict[str, Rgba] = dict(vars(Theme()))
        self._clip = -math.inf, math.inf
        self.unit = self.width = self.height = 1
        self.version = 0
        """Goes up whenever quads that were painted before are no longer valid."""

    @property
    def center(self) -> tuple[float, float]:
        return self._pixels[0] / self.unit / 2, self._pixels[1] / self.unit / 2

    @property
    def frame_layers(self) -> tuple[Array, ...]:
        """Those of order 0 so far, each the same array until it is repainted. A row starts with a pixel rectangle."""
        return tuple(self._frame_layers.get(0, ()))

    def resize(self, width: int, height: int, scale: int = 0) -> None:
        unit = pixels_per_unit(width, height, scale)
        if (width, height, unit) != (*self._pixels, self.unit):
            self._pixels, self.unit = (width, height), unit
            self.width, self.height = width // unit, height // unit
            self._invalidate()

    def use_theme(self, theme: Theme) -> None:
        if vars(theme) != self._colors:
            self._colors = dict(vars(theme))
            self._invalidate()

    def color(self, ink: Ink) -> Rgba:
        if ink == "hud":
            red, green, blue, alpha = self._colors["panel"]
            return red, green, blue, alpha * _HUD_OPACITY
        return self._colors[ink] if isinstance(ink, str) else ink

    def layer(self, name: Hashable, key: Hashable, paint: Callable[[], object], order: int = 0) -> None:
        """Adds a layer to this frame, over those of a lower order. paint runs only when key or version has changed."""
        if name not in self._cache or self._cache[name][0] != key:
            quads = self.record(paint)
            self._cache[name] = key, quads
        self._frame_layers.setdefault(order, []).append(self._cache[name][1])

    def record(self, paint: Callable[[], object]) -> Array:
        """The quads that paint makes."""
        try:
            self._quads = []
            paint()
        except AtlasFullError:
            self._atlas.texture.delete()
            self._atlas, self._sprites, self._quads, self._frame_layers = Atlas(), {}, [], {}
            self._invalidate()
            self._atlas_is_fresh = True
            paint()
        finally:
            self._atlas_is_fresh = False
        return np.array(self._quads, np.float32).reshape(-1, FLOATS_PER_QUAD)

    @contextmanager
    def clipped(self, y: float, height: float) -> Iterator[None]:
        """Cuts off what is painted above or below a band."""
        outer = self._clip
        self._clip = max(outer[0], y * self.unit), min(outer[1], (y + height) * self.unit)
        try:
            yield
        finally:
            self._clip = outer

    def shows(self, y: float, height: float) -> bool:
        """Whether any of a band is on the screen, and not clipped."""
        return y * self.unit < min(self._clip[1], self._pixels[1]) and (y + height) * self.unit > self._clip[0]

    def rectangle(self, x: float, y: float, width: float, height: float, ink: Ink) -> None:
        self.image(x, y, width, height, "white", _white_pixel, ink)

    def outline(self, x: float, y: float, width: float, height: float, ink: Ink) -> None:
        for top in (y, y + height - 1):
            self.rectangle(x + 1, top, width - 2, 1, ink)
        for left in (x, x + width - 1):
            self.rectangle(left, y + 1, 1, height - 2, ink)

    def panel(self, x: float, y: float, width: float, height: float, ink: Ink = "hud") -> None:
        """A rectangle with its corners clipped."""
        if min(width, height) < 3:
            self.rectangle(x, y, width, height, ink)
            return
        self.rectangle(x, y + 1, width, height - 2, ink)
        for top in (y, y + height - 1):
            self.rectangle(x + 1, top, width - 2, 1, ink)

    def image(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        key: Hashable,
        make: Callable[[], Array],
        tint: Ink = WHITE,
        version: Hashable = None,
    ) -> None:
        """make runs once for each key and version. A new version overwrites the old, so it must be the same size."""
        if (found := self._sprites.get(key)) is None or found[1] != version:
            if found is not None:
                self._atlas.redraw(found[0], make())
            try:
                found = self._sprites[key] = found[0] if found else self._atlas.add(make()), version
            except AtlasFullError:
                if not self._atlas_is_fresh:
                    raise
                return  # This one layer has more pictures than an atlas holds.
        unit, (left, top, columns, rows) = self.unit, found[0]
        start, length = round(y * unit), height * unit
        above, below = max(self._clip[0] - start, 0), max(start + length - self._clip[1], 0)
        if above + below < length:
            shown, texels = length - above - below, rows / length
            source = left, top + above * texels, columns, shown * texels
            self._quads.append((round(x * unit), start + above, width * unit, shown, *source, *self.color(tint)))

    def text(self, x: float, y: float, text: str, ink: Ink = "text", align: float = 0.0, size: int = 1) -> None:
        """align is 0 for x at the left end, 0.5 at the middle and 1 at the right."""
        if not self.shows(y, LINE_HEIGHT * size):
            return
        x, color = int(x - text_width(text) * size * align if align else x), self.color(ink)
        for cluster in clusters(text):
            width, advance, key, make = _glyph(cluster, self.unit * size)
            if width:
                self.image(x, y, width * size, LINE_HEIGHT * size, key, make, color)
            x += advance * size
            if x > self.width:
                break

    def label(self, x: float, y: float, text: str, ink: Ink = "text", align: float = 0.0) -> None:
        """Text on its own panel, so that it is legible on any background."""
        width = int(text_width(text)) + 8
        x = int(x - width * align)
        self.panel(x, y, width, LINE_HEIGHT + 3)
        self.text(x + 4, y + 1, text, ink)

    def flush(self) -> None:
        """Draws this frame's layers into the framebuffer that is bound."""
        shown = [layer for _, layers in sorted(self._frame_layers.items()) for layer in layers]
        self._frame_layers = {}
        set_state(blend="over", srgb=False)
        if shown:
            if [*map(id, shown)] != [*map(id, self._uploaded)]:
                self._uploaded = shown
                self._buffer.replace(np.concatenate(shown))
            self._draw(self._vertices, sum(map(len, shown)))

    def draw_in_depth(self, quads: Array) -> None:
        """Draws recorded quads at once, behind what is nearer. Each has one more float: its depth, from -1 to 1."""
        set_state(depth="test", blend="over", srgb=False)
        self._depth_buffer.replace(quads)
        self._draw(self._depth_vertices, len(quads))

    def _draw(self, vertices: VertexArray, count: int) -> None:
        self._use_program().set("screen_size", *self._pixels)
        self._atlas.texture.bind(self._atlas_unit)
        vertices.bind()
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)

    def _invalidate(self) -> None:
        self._cache.clear()
        self.version += 1


def _white_pixel() -> Array:
    return np.full((1, 1, 4), 255, np.uint8)


@functools.lru_cache(maxsize=4096)
def _glyph(cluster: str, scale: int) -> tuple[float, float, Hashable, Callable[[], Array]]:
    """The width of its image, how far it moves the pen, and its sprite's key and maker."""
    width, scale = glyph_image_size(cluster, scale)
    make = functools.partial(glyph_image, cluster, scale)
    return width * (cluster != " "), glyph_width(cluster) + 1, ("text", cluster, scale), make
