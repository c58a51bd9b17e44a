"""One texture that holds every glyph and icon."""

from typing import NamedTuple

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.texture import image_texture
from ecsworld.maths import Array

INITIAL_SIZE = 1024
MAX_SIZE = 4096
"""A palette of icons at 4K needs more than the initial size."""


class Sprite(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class AtlasFullError(Exception):
    pass


class Atlas:
    """A shelf packer. Sprites keep their positions when it grows."""

    def __init__(self) -> None:
        self._pixels = np.zeros((INITIAL_SIZE, INITIAL_SIZE, 4), np.uint8)
        self._make_texture()
        self._x = self._y = self._shelf = 0

    def add(self, pixels: Array) -> Sprite:
        height, width, _ = pixels.shape
        if self._x + width > len(self._pixels):
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        while max(self._y + height, width) > (side := len(self._pixels)):
            if side >= MAX_SIZE:
                raise AtlasFullError
            self._pixels = np.pad(self._pixels, ((0, side), (0, side), (0, 0)))
            self.texture.delete()
            self._make_texture()
        sprite = Sprite(self._x, self._y, width, height)
        self.redraw(sprite, pixels)
        self._x, self._shelf = self._x + width, max(self._shelf, height)
        return sprite

    def redraw(self, sprite: Sprite, pixels: Array) -> None:
        x, y, width, height = sprite
        self._pixels[y : y + height, x : x + width] = pixels
        self.texture.write(x, y, pixels)

    def _make_texture(self) -> None:
        self.texture = image_texture(self._pixels, gl.GL_RGBA8)
        self.texture.sample(gl.GL_NEAREST, gl.GL_NEAREST)
