"""The mean colour of each block's faces, which is all that shows of it from afar."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ecsworld.images import LINEAR_BYTES
from ecsworld.maths import Array
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import DOWN, SOUTH, UP

TOP, SIDE, BOTTOM = range(3)
PLAIN, FOLIAGE, GLOWING, WATER = range(4)
"""How a block is shaded."""
_MAX_SIDE = 64
"""Texels. A larger texture is sampled."""


class FarColors(NamedTuple):
    """By block id. Never changed, so a worker may hold it."""

    faces: Array
    """float32, indexed [id, TOP or SIDE or BOTTOM]: linear red, green and blue, and the mean opacity."""
    kinds: Array
    """uint8: PLAIN, FOLIAGE, GLOWING or WATER."""


def mean_color(pixels: Array) -> Array:
    """Clear texels add no colour."""
    step = len(pixels) // _MAX_SIDE | 1  # Odd, or a checker pattern would give one of its colours.
    texels = pixels[::step, ::step].reshape(-1, 4)
    opacity = texels[:, 3] / np.float32(255)
    return np.append(opacity @ LINEAR_BYTES[texels[:, :3]] / max(opacity.sum(), 1e-6), opacity.mean())


def face_colors(state: BlockState, color_of: Callable[[str], Array]) -> Array:
    """color_of gives the mean of a texture."""
    textures = {face.direction: face.texture for face in state.faces}
    if not textures:
        return np.zeros((3, 4), np.float32)
    directions = UP, UP if state.type.drapes else SOUTH, DOWN
    return np.array([color_of(textures.get(direction) or state.faces[0].texture) for direction in directions])


def kind_of(state: BlockState) -> int:
    if state.type.key == "water":
        return WATER
    if any(face.glow for face in state.faces):
        return GLOWING
    return FOLIAGE if state.type.draw == "foliage" else PLAIN
