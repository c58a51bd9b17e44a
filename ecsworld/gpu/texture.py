"""Textures."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer
from ecsworld.gpu.device import GpuError, delete, generate, limit

EDITING_UNIT = 31
"""Textures are bound here to be changed, so that doing so unbinds nothing that a pass reads."""


class Texture:
    def __init__(self, kind: int) -> None:
        self.kind = kind
        self.id = generate(gl.glGenTextures)
        self.bind(EDITING_UNIT)

    def bind(self, unit: int) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(self.kind, self.id)

    def sample(self, minify: int, magnify: int, wrap: int | None = None) -> None:
        self.bind(EDITING_UNIT)
        gl.glTexParameteri(self.kind, gl.GL_TEXTURE_MIN_FILTER, minify)
        gl.glTexParameteri(self.kind, gl.GL_TEXTURE_MAG_FILTER, magnify)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(self.kind, axis, wrap or gl.GL_CLAMP_TO_EDGE)

    def read_buffer(self, buffer: Buffer, internal_format: int) -> None:
        self.bind(EDITING_UNIT)
        gl.glTexBuffer(self.kind, internal_format, buffer.id)

    def write(self, x: int, y: int, pixels: NDArray[np.uint8]) -> None:
        pixels = np.ascontiguousarray(pixels)
        height, width, _ = pixels.shape
        self.bind(EDITING_UNIT)
        gl.glTexSubImage2D(self.kind, 0, x, y, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)

    def delete(self) -> None:
        delete(gl.glDeleteTextures, self.id)


def image_texture(pixels: NDArray[np.uint8], internal_format: int) -> Texture:
    """From RGBA pixels. The first row is v = 0."""
    pixels = np.ascontiguousarray(pixels)
    height, width, _ = pixels.shape
    texture = Texture(gl.GL_TEXTURE_2D)
    gl.glTexImage2D(
        texture.kind,
        0,
        internal_format,
        width,
        height,
        0,
        gl.GL_RGBA,
        gl.GL_UNSIGNED_BYTE,
        pixels.ctypes.data,
    )
    return texture


def array_texture(levels: Sequence[NDArray[Any]]) -> Texture:
    """From sRGB mip levels, each (layers, height, width, 4)."""
    most = limit(gl.GL_MAX_ARRAY_TEXTURE_LAYERS)
    if len(levels[0]) > most:
        raise GpuError(f"There are {len(levels[0])} block textures, and this graphics driver takes {most}.")
    texture = Texture(gl.GL_TEXTURE_2D_ARRAY)
    for level, pixels in enumerate(map(np.ascontiguousarray, levels)):
        layers, height, width, _ = pixels.shape
        gl.glTexImage3D(
            texture.kind, level, gl.GL_SRGB8_ALPHA8, width, height, layers, 0,
            gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data,
        )  # fmt: skip
    gl.glTexParameteri(texture.kind, gl.GL_TEXTURE_MAX_LEVEL, len(levels) - 1)
    return texture
