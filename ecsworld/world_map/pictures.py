"""The painted tiles, in one texture, and the pass that draws them."""

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.gpu.texture import blank_texture
from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.render.programs import UNITS, Programs
from ecsworld.theme import Rgba
from ecsworld.voxel.horizon.tile import TOP_LEVEL, TileKey
from ecsworld.world_map.painting import SIDE
from ecsworld.world_map.view import MapViewport

_COLUMNS = 24
SLOTS = _COLUMNS**2


class MapPictures:
    """A picture outlasts its tile until the slot is needed, so land that has been seen comes back at once."""

    def __init__(self, programs: Programs) -> None:
        self._programs = programs
        self._atlas = blank_texture(gl.GL_TEXTURE_2D, gl.GL_RGBA8, SIDE * _COLUMNS, SIDE * _COLUMNS)
        self._atlas.sample(gl.GL_LINEAR, gl.GL_LINEAR)
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, {0: 4, 1: 4, 2: 4}, per_instance=True)
        self._slots: dict[TileKey, int] = {}
        """The longest unused first."""
        self._drawn_for: object = None
        self._count = 0

    def add(self, key: TileKey, picture: Array) -> None:
        if (slot := self._slots.pop(key, None)) is None:
            slot = len(self._slots) if len(self._slots) < SLOTS else self._slots.pop(next(iter(self._slots)))
        self._slots[key], self._drawn_for = slot, None
        self._atlas.write(slot % _COLUMNS * SIDE, slot // _COLUMNS * SIDE, picture)

    def keep(self, keys: list[TileKey]) -> None:
        """Makes these the last to lose their slots."""
        for key in keys:
            if key in self._slots:
                self._slots[key] = self._slots.pop(key)

    def clear(self) -> None:
        self._slots.clear()
        self._drawn_for = None

    def draw(self, view: MapViewport, background: Rgba) -> None:
        """Covers the framebuffer that is bound."""
        if self._drawn_for != (state := (view.x, view.z, view.span, view.width, view.height, background)):
            level = view.level()
            quads = [self._quad(view, *pair) for key in view.tiles(level) for pair in self._cover(key)]
            self._buffer.replace(np.array([(*quad, *background) for quad in quads if quad], np.float32))
            self._drawn_for, self._count = state, sum(map(bool, quads))
        set_state(srgb=False)
        gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(*background[:3], 1))
        self._programs.use("map").set("screen_size", view.width, view.height)
        self._atlas.bind(UNITS["atlas"])
        self._vertices.bind()
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, self._count)

    def close(self) -> None:
        for each in (self._atlas, self._buffer, self._vertices):
            each.delete()

    def _cover(self, key: TileKey) -> list[tuple[TileKey, TileKey]]:
        """Squares, and the picture that each is taken from. For a missing one, its ancestor and then its children."""
        source = key
        while source not in self._slots and source.level < TOP_LEVEL:
            source = source.parent
        finer = [] if source == key else [(child, child) for child in key.children()]
        return [pair for pair in ((key, source), *finer) if pair[1] in self._slots]

    def _quad(self, view: MapViewport, square: TileKey, source: TileKey) -> tuple[float, ...]:
        """A rectangle of whole pixels, so that neighbours leave no crack, and one in the atlas. Empty if it is out."""
        (x, z), size, slot = square.corner, square.size, self._slots[source]
        left, top = map(round, view.pixel_of(max(x, -WORLD_LIMIT), max(z, -WORLD_LIMIT)))
        right, bottom = map(round, view.pixel_of(min(x + size, WORLD_LIMIT), min(z + size, WORLD_LIMIT)))
        if right <= left or bottom <= top:
            return ()
        (first_x, first_z), (west, north) = view.place_at(left, top), source.corner
        texels = 1 / (view.scale * source.cell)
        u = slot % _COLUMNS * SIDE + 1 + (first_x - west) / source.cell
        v = slot // _COLUMNS * SIDE + 1 + (first_z - north) / source.cell
        return left, top, right - left, bottom - top, u, v, (right - left) * texels, (bottom - top) * texels
