"""One texture that holds every glyph and icon."""

from typing import NamedTuple

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.texture import image_texture
from ecsworld.voxel.layout import Array

SIDE = 1024


class Sprite(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class AtlasFullError(Exception):
    pass


class Atlas:
    """Packs pictures in shelves, left to right."""

    def __init__(self) -> None:
        self.texture = image_texture(np.zeros((SIDE, SIDE, 4), np.uint8), gl.GL_RGBA8)
        self.texture.sample(gl.GL_NEAREST, gl.GL_NEAREST)
        self._x = self._y = self._shelf = 0

    def add(self, pixels: Array) -> Sprite:
        height, width, _ = pixels.shape
        if self._x + width > SIDE:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        if self._y + height > SIDE:
            raise AtlasFullError
        sprite = Sprite(self._x, self._y, width, height)
        self.texture.write(self._x, self._y, pixels)
        self._x, self._shelf = self._x + width, max(self._shelf, height)
        return sprite
