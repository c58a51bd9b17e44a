"""Runs building commands, and reads what they made."""

import numpy as np

from ecsworld import Commands
from ecsworld.voxel.storage.store import VoxelStore


def run(game, *lines):
    """Returns the last answer. Large edits are left under way."""
    return [game.world.resource(Commands).run(line) for line in lines][-1]


def build(game, *lines):
    """Runs the lines, and waits for them."""
    answer = run(game, *lines)
    game.settle()
    return answer


def ids_in(game, low, high):
    return game.world.resource(VoxelStore).read(low, high)


def cells_of(game, block, low=(-20, 40, -20), high=(40, 100, 40)):
    region = game.voxels.read(low, high)
    return set(region.positions(region.mask(block)))


def box(low, high):
    return {tuple(map(int, np.add(low, cell))) for cell in np.ndindex(*np.subtract(high, low) + 1)}
