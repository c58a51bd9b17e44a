"""The blocks that the built-in generators use, and the buffer in which their kernels generate a chunk."""

import threading
from collections.abc import Callable
from enum import IntEnum, auto

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SECTIONS, VOLUME
from ecsworld.voxel.terrain.base import BlockIds


class Block(IntEnum):
    """Each is the block of the same name. The numbers are private to generation."""

    AIR = 0
    BEDROCK = auto()
    STONE = auto()
    MOSSY_COBBLESTONE = auto()
    DIRT = auto()
    GRASS = auto()
    SNOWY_GRASS = auto()
    SAND = auto()
    SANDSTONE = auto()
    GRAVEL = auto()
    CLAY = auto()
    SNOW = auto()
    ICE = auto()
    WATER = auto()
    LAVA = auto()
    COAL_ORE = auto()
    COPPER_ORE = auto()
    IRON_ORE = auto()
    GOLD_ORE = auto()
    DIAMOND_ORE = auto()
    CACTUS = auto()
    OAK_LOG = auto()
    BIRCH_LOG = auto()
    SPRUCE_LOG = auto()
    CHERRY_LOG = auto()
    # From here on, a trunk may grow through it.
    OAK_LEAVES = auto()
    BIRCH_LEAVES = auto()
    SPRUCE_LEAVES = auto()
    CHERRY_LEAVES = auto()
    MAPLE_LEAVES = auto()
    TALL_GRASS = auto()
    FERN = auto()
    DEAD_BUSH = auto()
    MUSHROOM = auto()
    CRYSTAL = auto()
    POPPY = auto()
    DANDELION = auto()
    CORNFLOWER = auto()
    DAISY = auto()


class Added(IntEnum):
    """The blocks that version 2 of the default terrain adds."""

    GRANITE = len(Block)
    SLATE = auto()
    MARBLE = auto()
    LIMESTONE = auto()
    BASALT = auto()
    SEAGRASS = auto()
    KELP = auto()
    RED_CORAL = auto()
    YELLOW_CORAL = auto()
    BLUE_CORAL = auto()
    BERRY_BUSH = auto()


_local = threading.local()


def palette(block_ids: BlockIds) -> Array:
    return np.array([block_ids(block.name.lower()) for block in Block], np.uint16)


def generate_column(kernel: Callable[..., int], *arguments: object) -> ChunkColumn:
    """Calls kernel(*arguments, cells, table, pages), which fills the flat cells and packs them."""
    if not hasattr(_local, "cells"):
        _local.cells = np.zeros(SECTIONS * VOLUME, np.uint8)
        _local.pages = np.zeros((SECTIONS, VOLUME), np.uint16)
    table = np.empty(SECTIONS, np.int32)
    used = kernel(*arguments, _local.cells, table, _local.pages)
    return ChunkColumn(table, _local.pages[:used].copy())
