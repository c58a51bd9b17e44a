"""Ages masonry: crumbled tops, moss and vines. The arrays are ids, indexed [y, z, x], and are changed in place."""

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR
from ecsworld.voxel.terrain.sites.block_ids import built_in_ids
from ecsworld.voxel.terrain.sites.dice import Dice

_MOSSY = {"cobblestone": "mossy_cobblestone", "stone_bricks": "mossy_stone_bricks"}
_HOLDS_VINES = (*_MOSSY.values(), "marble", "marble_pillar")
_VINES = {"south": (1, 0), "north": (-1, 0), "east": (0, 1), "west": (0, -1)}
"""By a vine's facing, its z and x from the wall."""


def crumble(ids: Array, dice: Dice, block: int) -> None:
    """Takes that block off the top of some walls, above their first two layers."""
    is_top = ids[3:] == block
    is_top[:-1] &= ids[4:] == UNEDITED
    ids[3:][is_top & (dice.percents(ids.shape[1:]) < 35)] = UNEDITED


def add_moss(ids: Array, dice: Dice, percent: int) -> None:
    blocks, is_damp = built_in_ids(), dice.percents(ids.shape) < percent
    for plain, mossy in _MOSSY.items():
        ids[is_damp & (ids == blocks.id(plain))] = blocks.id(mossy)


def add_vines(ids: Array, dice: Dice, percent: int) -> None:
    """In strands of up to three, over head height. The outermost cells must be empty to get any on outer walls."""
    blocks = built_in_ids()
    is_wall = np.logical_or.reduce([ids == blocks.id(name) for name in _HOLDS_VINES])
    is_bare = is_wall | np.logical_or.reduce([ids == blocks.id(name) for name in _MOSSY])
    for facing, (dz, dx) in _VINES.items():
        wall = slice(max(-dz, 0), ids.shape[1] - max(dz, 0)), slice(max(-dx, 0), ids.shape[2] - max(dx, 0))
        beside = ids[2:, max(dz, 0) : ids.shape[1] + min(dz, 0), max(dx, 0) : ids.shape[2] + min(dx, 0)]
        starts = is_wall[2:, *wall] & (dice.percents(beside.shape) < percent)
        strands = starts.copy()
        strands[:-1] |= starts[1:]
        strands[:-2] |= starts[2:]
        is_free = (beside == AIR) | (beside == UNEDITED)
        beside[strands & is_bare[2:, *wall] & is_free] = blocks.id(f"vine[facing={facing}]")
