"""The 255 colours of a .vox file."""

import itertools

import numpy as np
from PIL import Image

from ecsworld.maths import Array
from ecsworld.voxel.structures.structure import Structure

COLORS = 255
"""Index 0 is empty."""

_CUBE = list(itertools.product(range(0xFF, -1, -0x33), repeat=3))[:-1]
_RAMP = [level for level in range(0xEE, 0, -0x11) if level % 0x33]
_RAMPS = [np.multiply(hue, level) for hue in ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)) for level in _RAMP]
DEFAULT_COLORS: Array = np.array([*_CUBE, *_RAMPS], np.uint8)
"""Of a file with no palette: the web-safe colours less black, then ramps of red, green, blue and grey."""


def reduced(structure: Structure) -> tuple[Array, Array]:
    """Up to 255 colours, and the index of a .vox for each entry of the structure's palette."""
    wanted = np.frombuffer(bytes.fromhex("".join(block.name[1:] for block in structure.palette[1:])), np.uint8)
    colors, indices = np.unique(wanted.reshape(-1, 3), axis=0, return_inverse=True)
    indices = indices.ravel()
    if len(colors) > COLORS:
        # Each colour counts once, so that a rare one keeps its hue beside a wall of another.
        image = Image.fromarray(colors[None]).quantize(COLORS, Image.Quantize.MAXCOVERAGE, kmeans=1)
        colors = np.array(image.getpalette(), np.uint8).reshape(-1, 3)[:COLORS]
        indices = np.asarray(image)[0].take(indices)
    return colors, np.concatenate([[0], indices + 1]).astype(np.uint8)
