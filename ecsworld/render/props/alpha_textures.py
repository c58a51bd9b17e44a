"""Uploads a base colour texture that has transparent texels.

Its colours are premultiplied, so filtering and mipmaps take no colour from a clear texel. material.glsl divides by
alpha again.
"""

import math
from collections.abc import Generator

import numpy as np

from ecsworld.gltf.model import GltfMaterial
from ecsworld.gpu import gl
from ecsworld.gpu.texture import Texture, image_texture
from ecsworld.images import Pixels, to_linear

_STRIP_PIXELS = 1 << 18
_LINEAR = to_linear(np.arange(256) / 255)
_PREMULTIPLIED = np.searchsorted((_LINEAR[1:] + _LINEAR[:-1]) / 2, np.arange(256)[:, None] / 255 * _LINEAR)
"""sRGB bytes, by alpha and sRGB byte."""


def min_alpha_of(material: GltfMaterial) -> int | None:
    """The smallest alpha byte that passes a MASK's test. 0 if alpha is blended, and None if it hides nothing."""
    if material.alpha_mode == "BLEND":
        return 0
    if material.alpha_mode == "OPAQUE" or material.alpha_cutoff <= 0:
        return None
    return min(math.ceil(255 * material.alpha_cutoff / max(material.base_color[3], 1e-9) - 1e-4), 256) or 1


def count_alphas(pixels: Pixels) -> Generator[None, None, tuple[int, int]]:
    """How many texels are clear, and how many are partly so. Like the rest here, it yields after each strip."""
    clear = solid = 0
    for rows in _strips(pixels):
        alpha = pixels[rows, :, 3].copy()
        clear, solid = clear + int(np.count_nonzero(alpha == 0)), solid + int(np.count_nonzero(alpha == 255))
        yield
    return clear, pixels.size // 4 - clear - solid


def premultiplied_texture(pixels: Pixels, min_alpha: int, has_partial: bool) -> Generator[None, None, Texture]:
    """With a min_alpha, a mipmap's alpha is the fraction of texels that reach it. Level 0 keeps its own alpha."""
    whole = yield from _premultiplied(pixels)
    cut = (yield from _cut_out(pixels, min_alpha)) if min_alpha and has_partial else whole
    texture = image_texture(cut, gl.GL_SRGB8_ALPHA8)
    texture.make_mipmaps(_last_level(max(pixels.shape[:2])))
    if cut is not whole:
        texture.replace_top_level(whole)
    return texture


def _last_level(side: int) -> int:
    """The last mip level to make. Drivers drop texels when they halve an odd side, which in small levels changes the
    coverage.
    """
    return next(level for level in range(side.bit_length()) if side >> level < 16 and side >> level & 1)


def _premultiplied(pixels: Pixels) -> Generator[None, None, Pixels]:
    result = np.empty(pixels.shape, np.uint8)
    for rows in _strips(pixels):
        strip, alpha = result[rows], pixels[rows, :, 3:].copy()
        np.multiply(np.ascontiguousarray(pixels[rows]).view(np.uint32), alpha > 0, out=strip.view(np.uint32))
        texels, partial = strip.reshape(-1, 4), np.flatnonzero((alpha > 0) & (alpha < 255))
        texels[partial, :3] = _PREMULTIPLIED[texels[partial, 3:], texels[partial, :3]]
        yield
    return result


def _cut_out(pixels: Pixels, min_alpha: int) -> Generator[None, None, Pixels]:
    result = np.empty(pixels.shape, np.uint8)
    for rows in _strips(pixels):
        result[rows], result[rows, :, 3] = pixels[rows], 255
        result[rows].view(np.uint32)[...] *= pixels[rows, :, 3:] >= min_alpha
        yield
    return result


def _strips(pixels: Pixels) -> list[slice]:
    rows = max(_STRIP_PIXELS // pixels.shape[1], 1)
    return [slice(top, top + rows) for top in range(0, len(pixels), rows)]
