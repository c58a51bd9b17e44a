"""Keeps the far colour of each block in step with the blocks and the texture pack."""

import functools

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.horizon.colors import FarColors, face_colors, kind_of, mean_color


class BlockColors:
    def __init__(self, blocks: BlockIds, textures: BlockTextures) -> None:
        self.version = 0
        """Goes up when a block that already had a colour gets another."""
        self._blocks, self._textures = blocks, textures
        self._colors = FarColors(np.zeros((0, 3, 4), np.float32), np.zeros(0, np.uint8))
        self._states: list[BlockState] = []
        self._table: object = None
        self._blocks_version = self._textures_version = -1
        self._mean = functools.cache(lambda name: mean_color(textures.pixels(name)))

    def current(self) -> FarColors:
        blocks, textures = self._blocks, self._textures
        if blocks.table is self._table and textures.version == self._textures_version:
            return self._colors
        old, known = self._colors, self._states
        if textures.version != self._textures_version:
            self._mean.cache_clear()
            known = []
        more = len(blocks.states) - len(old.kinds)
        new = FarColors(np.pad(old.faces, ((0, more), (0, 0), (0, 0))), np.pad(old.kinds, (0, more)))
        for number, state in enumerate(blocks.states):
            if number >= len(known) or known[number] is not state:
                new.faces[number], new.kinds[number] = face_colors(state, self._mean), kind_of(state)
        # A spare id that gets its colour changes neither version, and is in no tile yet.
        if (blocks.version, textures.version) != (self._blocks_version, self._textures_version):
            self.version += any(not np.array_equal(was, now[: len(was)]) for was, now in zip(old, new, strict=True))
        self._colors, self._states, self._table = new, list(blocks.states), blocks.table
        self._blocks_version, self._textures_version = blocks.version, textures.version
        return new
