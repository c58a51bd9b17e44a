"""The texture array of the blocks. Each texture is a layer of its own, so mipmaps cannot bleed.

It holds the square root of linear colour, which is about as fine as sRGB, and quicker for a software renderer to read.
"""

from collections.abc import Sequence

import numpy as np

from ecsworld.gpu.texture import Texture, array_texture
from ecsworld.images import to_linear
from ecsworld.voxel.layout import Array

_BATCH = 256 * 256
_LINEAR = to_linear(np.arange(256) / 255)


def block_texture_array(layers: Sequence[Array]) -> Texture:
    """Smaller textures are enlarged to the largest by repeating their pixels, so they look as they would alone."""
    sizes = np.array([len(pixels) for pixels in layers])
    sides = [int(sizes.max()) >> level for level in range(int(sizes.max()).bit_length())]
    levels = [np.empty((len(layers), side, side, 4), np.uint8) for side in sides]
    for size in np.unique(sizes).tolist():
        alike = np.flatnonzero(sizes == size)
        # In batches, since averaging takes some hundred bytes a pixel.
        for batch in np.array_split(alike, min(len(alike), 1 + len(alike) * size * size // _BATCH)):
            own = {mip.shape[1]: mip for mip in mip_levels(np.stack([layers[layer] for layer in batch]))}
            for side, level in zip(sides, levels, strict=True):
                level[batch] = own[side] if side in own else own[size].repeat(side // size, 1).repeat(side // size, 2)
    return array_texture(levels)


def mip_levels(layers: Array) -> list[Array]:
    """Averages in linear light and by opacity, so that holes leave no dark fringe."""
    alpha = layers[..., 3:] / 255
    weight = alpha + 1e-6
    colors = _LINEAR[layers[..., :3]]
    levels, weighted = [_stored(colors, alpha)], colors * weight
    # Thin parts of a cut-out would fall under the alpha test and vanish, so they are made a little bolder.
    cut_out = np.isin(layers[..., 3:], (0, 255)).all(axis=(1, 2), keepdims=True)
    while alpha.shape[1] > 1:
        alpha, weight, weighted = _halve(alpha), _halve(weight), _halve(weighted)
        shown = np.where(cut_out, np.minimum(alpha * 1.35, 1), alpha)
        levels.append(_stored(weighted / weight, shown))
    return levels


def _stored(colors: Array, alpha: Array) -> Array:
    pixels: Array = np.rint(np.concatenate([np.sqrt(colors), alpha], axis=3) * 255).astype(np.uint8)
    return pixels


def _halve(values: Array) -> Array:
    rows = values[:, ::2] + values[:, 1::2]
    halved: Array = (rows[:, :, ::2] + rows[:, :, 1::2]) / 4
    return halved
