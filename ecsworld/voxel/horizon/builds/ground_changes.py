"""How the ground and its trees differ from the terrain's own: planes of uint16, indexed [plane, z, x].

All are 0 where nothing differs.
"""

import zlib

import numpy as np

from ecsworld.jit import kernel, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import CELLS

SHARE = 0
"""How much of the cell has other ground or liquid, out of WHOLE. The next four describe that part."""
TOP, TOP_BLOCK = 1, 2
"""The ground's upper face, in 1/STEPS of a block, and its block. A floor over a cellar counts as ground."""
LIQUID_TOP, LIQUID_BLOCK = 3, 4
BARE = 5
"""How much of the cell has lost its forest, out of WHOLE."""
COARSE_PLANES = 6
"""The rest are kept only for cells of one block."""
FLOOR, FLOOR_BLOCK = 6, 7
"""The ground under any cellar or bridge, in blocks."""
FELLED_LOW, FELLED_HIGH = 8, 9
"""The heights between which a generated tree or boulder has gone."""
PLANES = 10
WHOLE = 256
STEPS = 16


def packed(ground: Array) -> bytes:
    """A tile's planes, compressed. Empty if nothing differs."""
    return zlib.compress(ground.data, 1) if ground.any() else b""


def unpacked(data: bytes) -> Array:
    """It is read-only."""
    planes = zlib.decompress(data, bufsize=2 * PLANES * CELLS * CELLS)
    return np.frombuffer(planes, np.uint16).reshape(-1, CELLS, CELLS)


def halved(ground: Array) -> Array:
    """With cells of twice the size."""
    coarse = np.zeros((COARSE_PLANES, ground.shape[1] // 2, ground.shape[2] // 2), np.uint16)
    _halve(ground, coarse)
    return coarse


@kernel
def _halve(fine: Array, coarse: Array) -> None:
    for z in range(coarse.shape[1]):
        for x in range(coarse.shape[2]):
            _merge_four(fine, coarse, x, z)


@routine
def _merge_four(fine: Array, coarse: Array, x: int, z: int) -> None:
    share = height = bare = wet = most = 0
    for j in range(2 * z, 2 * z + 2):
        for i in range(2 * x, 2 * x + 2):
            part = signed(fine[SHARE, j, i])
            share += part
            height += part * signed(fine[TOP, j, i])
            bare += signed(fine[BARE, j, i])
            wet += part * (fine[LIQUID_BLOCK, j, i] != 0)
    coarse[BARE, z, x] = bare // 4
    if share < 4:
        return
    coarse[SHARE, z, x], coarse[TOP, z, x] = share // 4, height // share
    for j in range(2 * z, 2 * z + 2):
        for i in range(2 * x, 2 * x + 2):
            if fine[SHARE, j, i] > most:
                most, coarse[TOP_BLOCK, z, x] = signed(fine[SHARE, j, i]), fine[TOP_BLOCK, j, i]
            if 2 * wet >= share and fine[LIQUID_BLOCK, j, i]:
                coarse[LIQUID_TOP, z, x], coarse[LIQUID_BLOCK, z, x] = fine[LIQUID_TOP, j, i], fine[LIQUID_BLOCK, j, i]
