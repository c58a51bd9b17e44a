"""Makes a block texture from a PNG, a colour or an array. Each is square, as uint8 RGBA."""

import functools
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image

from ecsworld.colors import Color
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.images import SizeLimit, image_file
from ecsworld.maths import Array
from ecsworld.paths import ASSETS

LARGEST = 512
"""Pixels. Every layer of the array is as large as the largest, so a larger texture is reduced to this."""
_FILE_LIMIT = SizeLimit(4096, 4096, "a block's texture")
_GRAIN = 0.45
"""The strength of the noise, taken from the plaster texture, that is added to a plain colour."""


@functools.cache
def built_in_names() -> frozenset[str]:
    return frozenset(path.stem for path in (ASSETS / "textures").glob("*.png"))


@functools.cache
def built_in(name: str) -> Array:
    """Of a built-in block's face. A colour block's is called by its colour, such as "#ffd9a0"."""
    if name.startswith("#"):
        return np.full((16, 16, 4), (*bytes.fromhex(name[1:]), 255), np.uint8)
    return from_file(ASSETS / "textures" / f"{name}.png")


def from_file(path: Path) -> Array:
    if not os.path.lexists(path):
        hint = did_you_mean(path.name, (other.name for other in path.parent.glob("*.*")))
        raise BadValueError(f"There is no texture file {path}.{hint}")
    with image_file(path, _FILE_LIMIT) as image:
        _check_size(image.width, image.height, str(path))
        return _reduced(Image.fromarray(image.decode()))


def from_color(color: Color) -> Array:
    """With faint noise, without which a wall of it would look featureless."""
    plaster = built_in("plaster")[..., :3].mean(axis=2, keepdims=True)
    return from_array(np.clip(np.multiply(color, 1 + _GRAIN * (plaster / plaster.mean() - 1)), 0, 1))


def from_array(pixels: Array) -> Array:
    """The top row is first. Whole numbers run to 255, and fractions to 1."""
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4) or pixels.dtype.kind not in "uif":
        raise BadValueError(
            f"A texture array holds numbers and has the shape (size, size, 3 or 4), not {pixels.dtype} {pixels.shape}."
        )
    _check_size(pixels.shape[1], pixels.shape[0], "The array")
    full = 1 if pixels.dtype.kind == "f" else 255
    if not ((pixels >= 0) & (pixels <= full)).all():
        raise BadValueError(
            "A texture array holds whole numbers from 0 to 255 or fractions from 0 to 1,"
            f" but this one of {pixels.dtype} runs from {pixels.min():g} to {pixels.max():g}."
        )
    return _reduced(Image.fromarray(np.rint(pixels * (255 / full)).astype(np.uint8)).convert("RGBA"))


def mean_color(textures: Iterable[Array]) -> str:
    """Of what shows of them, such as "#ffd9a0". Each counts the same, whatever its size."""
    # An odd step, so that a large texture's samples do not fall in step with its pattern.
    samples = [pixels[:: len(pixels) // 32 | 1, :: len(pixels) // 32 | 1].reshape(-1, 4) for pixels in textures]
    means = [np.average(each[:, :3], 0, each[:, 3] + 1e-6) for each in samples]
    return f"#{np.rint(np.mean(means, 0)).astype(np.uint8).tobytes().hex()}"


def _check_size(width: int, height: int, what: str) -> None:
    if width != height or width.bit_count() != 1:
        raise BadValueError(
            f"{what} is {width}x{height}. A block's texture is a square of 16, 32, 64 or another power of two."
        )


def _reduced(image: Image.Image) -> Array:
    if image.width <= LARGEST:
        return np.asarray(image)
    pixels = np.array(image.reduce(image.width // LARGEST))
    if not any(image.getchannel("A").histogram()[1:255]):
        # A cut-out stays one. Dithering keeps its coverage, where rounding would lose what is thinner than a texel.
        rows, columns = np.ogrid[:LARGEST, :LARGEST]
        thresholds = (columns * 0.7548777 + rows * 0.5698403) % 1  # The R2 sequence, as in cutout.glsl.
        pixels[..., 3] = 255 * (pixels[..., 3] > 255 * thresholds)
    return pixels
