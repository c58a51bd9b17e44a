"""The texture array of the blocks. Each texture is a layer of its own, so mipmaps cannot bleed.

It holds the square root of linear colour, which is about as fine as sRGB, and quicker for a software renderer to read.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from ecsworld.blocks.textures import BlockTextures
from ecsworld.gpu.texture import Texture, array_texture
from ecsworld.images import LINEAR_BYTES
from ecsworld.maths import Array
from ecsworld.voxel.block_types.colors import is_color
from ecsworld.voxel.block_types.states import BlockState, textures_of

_BATCH = 256 * 256
_MAX_TEXELS = 512 * 512 * 256
"""Every layer is as large as the largest, so with many layers a single large texture would take gigabytes."""
_MAX_KEPT_BYTES = 64 << 20
_DRAW_MODES = ("opaque", "foliage", "cutout", "blended")
"""A texture that several blocks share is prepared for the last of these that uses it."""


def layer_draw_modes(states: Iterable[BlockState], layers: Iterable[str]) -> list[str]:
    """The draw mode of each texture layer."""
    types = {state.type.key: state.type for state in states}.values()
    blocks = [block for block in types if not block.placeholder and not is_color(block)]
    uses = {("missing", "opaque"), *((name, block.draw) for block in blocks for name in textures_of(block))}
    return [next((draw for draw in reversed(_DRAW_MODES) if (name, draw) in uses), "blended") for name in layers]


class BlockMipmaps:
    """Makes the array. It keeps each texture's mipmaps, so that adding a block or a colour does not stall a frame."""

    def __init__(self, textures: BlockTextures) -> None:
        self._textures, self._version = textures, textures.version
        self._kept: dict[tuple[str, str], list[Array]] = {}
        """By name and draw mode, the smallest first."""

    def array(self, names: Sequence[str], draws: Sequence[str]) -> Texture:
        """Smaller textures are enlarged to the largest by repeating their pixels, so they look as they would alone."""
        if self._version != self._textures.version:
            self._version, self._kept = self._textures.version, {}
        colors = {layer: bytes.fromhex(f"{name[1:]}ff") for layer, name in enumerate(names) if name.startswith("#")}
        others = {layer: key for layer, key in enumerate(zip(names, draws, strict=True)) if layer not in colors}
        self._make([key for key in others.values() if key not in self._kept])
        (flat,) = mip_levels(np.frombuffer(b"".join(colors.values()), np.uint8).reshape(-1, 1, 1, 4))
        levels = []
        for power in reversed(range(max(map(len, self._kept.values())))):
            if len(names) << 2 * power <= _MAX_TEXELS:
                levels.append(level := np.empty((len(names), 1 << power, 1 << power, 4), np.uint8))
                level.view(np.uint32)[list(colors)] = flat.view(np.uint32)
                for layer, key in others.items():
                    mips = self._kept[key]
                    scale = 1 << max(power + 1 - len(mips), 0)
                    level[layer] = mips[power] if scale == 1 else mips[-1].repeat(scale, 0).repeat(scale, 1)
        if sum(mips[-1].nbytes for mips in self._kept.values()) > _MAX_KEPT_BYTES:
            self._kept = {}
        return array_texture(levels)

    def _make(self, keys: Sequence[tuple[str, str]]) -> None:
        alike: dict[tuple[int, str], list[tuple[str, Array]]] = {}
        for name, draw in keys:
            pixels = self._textures.pixels(name)
            alike.setdefault((len(pixels), draw), []).append((name, pixels))
        for (size, draw), textures in alike.items():
            # In batches, since averaging takes some hundred bytes a pixel.
            for start in range(0, len(textures), count := max(_BATCH // size**2, 1)):
                names, batch = zip(*textures[start : start + count], strict=True)
                levels = mip_levels(np.stack(batch), draw)[::-1]
                self._kept |= {(name, draw): [level[n] for level in levels] for n, name in enumerate(names)}


def mip_levels(layers: Array, draw: str = "blended") -> list[Array]:
    """Averages in linear light and by opacity. A cut-out's alpha is the share that shows, as cutout.glsl expects."""
    alpha = layers[..., 3:] / np.float32(255)
    if draw != "blended":
        alpha = (alpha >= (0 if draw == "opaque" else 0.5)).astype(np.float32)
    premultiplied = [np.concatenate([LINEAR_BYTES[layers[..., :3]] * alpha, alpha], axis=3)]
    while premultiplied[-1].shape[1] > 1:
        premultiplied.append(_halve(premultiplied[-1]))
    # A distant crown is drawn without its inner faces, so the denser its leaves, the more their gaps must close.
    alpha_boost = 1 + 2 * premultiplied[-1][..., 3:] ** 3 * (draw == "foliage")
    levels: list[Array] = []
    colors = np.zeros((len(layers), 1, 1, 3), np.float32)
    for level in reversed(premultiplied):
        colors, alpha = _straight_colors(level, colors), level[..., 3:]
        shown = np.minimum(alpha * alpha_boost, 1)
        levels.insert(0, np.rint(np.concatenate([np.sqrt(colors), shown], axis=3) * 255).astype(np.uint8))
    return levels


def _straight_colors(level: Array, coarser: Array) -> Array:
    """Filtering reads clear texels too, so each takes the colour of those around it, or else of the coarser level."""
    if not level[..., 3].all():
        padded = np.pad(level, ((0, 0), (1, 1), (1, 1), (0, 0)))
        rows = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        level = np.where(level[..., 3:] > 0, level, rows[:, :, :-2] + rows[:, :, 1:-1] + rows[:, :, 2:])
    scale = level.shape[1] // coarser.shape[1]
    colors: Array = coarser.repeat(scale, 1).repeat(scale, 2)
    np.divide(level[..., :3], level[..., 3:], out=colors, where=level[..., 3:] > 0)
    return colors


def _halve(values: Array) -> Array:
    rows = values[:, ::2] + values[:, 1::2]
    halved: Array = (rows[:, :, ::2] + rows[:, :, 1::2]) / 4
    return halved
