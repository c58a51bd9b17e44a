"""Textures and samplers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer
from ecsworld.gpu.device import ANISOTROPY, GpuError, delete, generate, get_integer

EDITING_UNIT = 31
"""Textures are bound here to be changed, so that doing so unbinds nothing that a pass reads."""


class Texture:
    def __init__(self, kind: int) -> None:
        self.kind = kind
        self.id = generate("Textures")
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
        gl.glTexParameteri(self.kind, gl.GL_TEXTURE_WRAP_R, gl.GL_CLAMP_TO_EDGE)

    def make_mipmaps(self, last_level: int = 1000) -> None:
        self.bind(EDITING_UNIT)
        gl.glTexParameteri(self.kind, gl.GL_TEXTURE_MAX_LEVEL, last_level)
        gl.glGenerateMipmap(self.kind)

    def read_buffer(self, buffer: Buffer, internal_format: int) -> None:
        self.bind(EDITING_UNIT)
        gl.glTexBuffer(self.kind, internal_format, buffer.id)

    def write(self, x: int, y: int, pixels: NDArray[np.uint8]) -> None:
        pixels = np.ascontiguousarray(pixels)
        height, width, _ = pixels.shape
        self.bind(EDITING_UNIT)
        gl.glTexSubImage2D(self.kind, 0, x, y, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)

    def replace_top_level(self, pixels: NDArray[np.uint8]) -> None:
        """Overwrites level 0 of an image_texture of the same size. Its mipmaps stay as they are."""
        self.write(0, 0, _shrunk_to(pixels, get_integer(gl.GL_MAX_TEXTURE_SIZE)))

    def delete(self) -> None:
        delete("Textures", self.id)


class BufferTexture(Texture):
    """A buffer texture that is filled whole. Its texels are vec4, or with ints, single ints."""

    def __init__(self, ints: bool = False) -> None:
        super().__init__(gl.GL_TEXTURE_BUFFER)
        self._max_texels = get_integer(gl.GL_MAX_TEXTURE_BUFFER_SIZE)
        self._texel_size = 1 if ints else 4
        self._buffer = Buffer(np.zeros(4, np.float32))
        self.read_buffer(self._buffer, gl.GL_R32I if ints else gl.GL_RGBA32F)

    def fill(self, values: NDArray[np.float32] | NDArray[np.int32]) -> None:
        if values.size > self._texel_size * self._max_texels:
            raise GpuError(
                f"This graphics driver holds at most {self._max_texels:,} vectors of props, poses or morphs."
            )
        self._buffer.replace(values)

    def delete(self) -> None:
        super().delete()
        self._buffer.delete()


class Sampler:
    """Overrides the filtering and wrapping of whatever texture is on a unit."""

    def __init__(
        self, minify: int, magnify: int, wrap: tuple[int, int] | None = None, anisotropy: int = 0, compare: bool = False
    ) -> None:
        self._id = generate("Samplers")
        wrap_s, wrap_t = wrap or (gl.GL_CLAMP_TO_EDGE, gl.GL_CLAMP_TO_EDGE)
        settings = {
            gl.GL_TEXTURE_MIN_FILTER: minify,
            gl.GL_TEXTURE_MAG_FILTER: magnify,
            gl.GL_TEXTURE_WRAP_S: wrap_s,
            gl.GL_TEXTURE_WRAP_T: wrap_t,
            gl.GL_TEXTURE_COMPARE_MODE: gl.GL_COMPARE_REF_TO_TEXTURE if compare else gl.GL_NONE,
        }
        if anisotropy:
            settings[ANISOTROPY] = anisotropy
        for name, value in settings.items():
            gl.glSamplerParameteri(self._id, name, value)

    def bind(self, unit: int) -> None:
        gl.glBindSampler(unit, self._id)


def image_texture(pixels: NDArray[np.uint8], internal_format: int) -> Texture:
    """From RGBA pixels; the first row is v = 0. An image too large for the driver is shrunk."""
    texture = Texture(gl.GL_TEXTURE_2D)
    _upload(texture.kind, _shrunk_to(pixels, get_integer(gl.GL_MAX_TEXTURE_SIZE)), internal_format)
    return texture


def float_texture(levels: Sequence[NDArray[np.float32]]) -> Texture:
    """From RGBA pixels at each mipmap level, which a software renderer would take far longer to make itself."""
    texture = Texture(gl.GL_TEXTURE_2D)
    for level, pixels in enumerate(levels):
        _upload(texture.kind, pixels, gl.GL_RGBA16F, level)
    return texture


def cube_texture(faces: Sequence[NDArray[np.uint8]]) -> Texture:
    """From six sRGB squares of one size: +x, -x, +y, -y, +z, -z."""
    texture = Texture(gl.GL_TEXTURE_CUBE_MAP)
    for face, pixels in enumerate(faces):
        fitting = _shrunk_to(pixels, get_integer(gl.GL_MAX_CUBE_MAP_TEXTURE_SIZE))
        _upload(gl.GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, fitting, gl.GL_SRGB8_ALPHA8)
    return texture


def blank_texture(kind: int, internal_format: int, width: int, height: int, layers: int = 1) -> Texture:
    texture = Texture(kind)
    layout = gl.GL_DEPTH_COMPONENT if internal_format == gl.GL_DEPTH_COMPONENT24 else gl.GL_RGBA
    if kind in (gl.GL_TEXTURE_2D_ARRAY, gl.GL_TEXTURE_3D):
        gl.glTexImage3D(kind, 0, internal_format, width, height, layers, 0, layout, gl.GL_FLOAT, None)
    else:
        gl.glTexImage2D(kind, 0, internal_format, width, height, 0, layout, gl.GL_FLOAT, None)
    return texture


def array_texture(levels: Sequence[NDArray[Any]]) -> Texture:
    """From 8-bit mip levels, each (layers, height, width, 4)."""
    max_layers = get_integer(gl.GL_MAX_ARRAY_TEXTURE_LAYERS)
    if len(levels[0]) > max_layers:
        raise GpuError(f"There are {len(levels[0])} block textures, and this graphics driver takes {max_layers}.")
    texture = Texture(gl.GL_TEXTURE_2D_ARRAY)
    for level, pixels in enumerate(map(np.ascontiguousarray, levels)):
        layers, height, width, _ = pixels.shape
        gl.glTexImage3D(
            texture.kind, level, gl.GL_RGBA8, width, height, layers, 0,
            gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data,
        )  # fmt: skip
    gl.glTexParameteri(texture.kind, gl.GL_TEXTURE_MAX_LEVEL, len(levels) - 1)
    return texture


def pair_array_texture(pairs: NDArray[np.uint16], reused: Texture | None = None) -> Texture:
    """From (layers, height, width, 2), filtered. It replaces what a reused texture holds."""
    texture, pairs = reused or Texture(gl.GL_TEXTURE_2D_ARRAY), np.ascontiguousarray(pairs)
    layers, height, width, _ = pairs.shape
    texture.sample(gl.GL_LINEAR, gl.GL_LINEAR)
    gl.glTexImage3D(
        texture.kind, 0, gl.GL_RG16, width, height, layers, 0, gl.GL_RG, gl.GL_UNSIGNED_SHORT, pairs.ctypes.data
    )
    return texture


def _shrunk_to(pixels: NDArray[Any], side: int) -> NDArray[Any]:
    height, width, _ = pixels.shape
    if max(width, height) <= side:
        return pixels
    # Channel by channel: alpha may be data or already multiplied in, and Pillow would weight the colours by it.
    size = min(width, side), min(height, side)
    return np.dstack([np.asarray(band.resize(size, Image.Resampling.BOX)) for band in Image.fromarray(pixels).split()])


def _upload(target: int, pixels: NDArray[Any], internal_format: int, level: int = 0) -> None:
    pixels = np.ascontiguousarray(pixels)
    height, width, _ = pixels.shape
    kind = gl.GL_UNSIGNED_BYTE if pixels.dtype == np.uint8 else gl.GL_FLOAT
    gl.glTexImage2D(target, level, internal_format, width, height, 0, gl.GL_RGBA, kind, pixels.ctypes.data)
