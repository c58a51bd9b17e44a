"""The texture array that holds the texts on show, one in each layer."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from PIL import Image

from ecsworld.gpu import gl
from ecsworld.gpu.texture import EDITING_UNIT, Texture
from ecsworld.signs.lettering import HEIGHT, WIDTH, lettering

MAX_TEXTS = 256
"""The layers that OpenGL 3.3 guarantees."""
_LEVELS = 6
"""Of mipmaps. The last is 8 pixels wide, so every row is a multiple of the 4 bytes that OpenGL expects."""


class TextLayer(NamedTuple):
    layer: int
    scale: float
    """Texels to a pixel of the font."""
    width: int
    height: int
    """Of the text, in the font's pixels."""


class TextLayers:
    def __init__(self) -> None:
        self.layers: dict[str, TextLayer] = {}
        self._texture = texture = Texture(gl.GL_TEXTURE_2D_ARRAY)
        for level in range(_LEVELS):
            size = WIDTH >> level, HEIGHT >> level, MAX_TEXTS
            gl.glTexImage3D(texture.kind, level, gl.GL_R8, *size, 0, gl.GL_RED, gl.GL_UNSIGNED_BYTE, None)
        gl.glTexParameteri(texture.kind, gl.GL_TEXTURE_MAX_LEVEL, _LEVELS - 1)
        texture.sample(gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR)

    def add(self, text: str, in_use: Collection[str]) -> None:
        """When it is full, the oldest text that is not in use gives up its layer."""
        layer = len(self.layers)
        if layer == MAX_TEXTS:
            layer = self.layers.pop(next(old for old in self.layers if old not in in_use)).layer
        coverage, scale, size = lettering(text)
        self.layers[text] = TextLayer(layer, scale, *size)
        self._texture.bind(EDITING_UNIT)
        picture = Image.fromarray(coverage)
        for level in range(_LEVELS):
            pixels = np.ascontiguousarray(picture)
            gl.glTexSubImage3D(
                self._texture.kind, level, 0, 0, layer, *picture.size, 1,
                gl.GL_RED, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data,
            )  # fmt: skip
            picture = picture.reduce(2)

    def bind(self, unit: int) -> None:
        self._texture.bind(unit)

    def close(self) -> None:
        self._texture.delete()
