"""The boards of the signs near the eye: where each is, what it says and how it is lit."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.images import to_linear
from ecsworld.maths import Array, Vec3
from ecsworld.signs.index import SignIndex
from ecsworld.voxel.block_types.placement import WAYS
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import HEIGHT, MAX_LIGHT, NORMALS, OPEN_SKY, Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore

TEXT_RANGE = 32
"""Blocks from the eye by which a sign's text has faded out."""
BOARD_FLOATS = 10
"""The middle of its face; its normal's x and z; its width and height; its ink; its sky light and block light."""
_DARK_INK, _LIGHT_INK = 0.008, 0.85
_DARK_BOARD = 0.09
"""Linear brightness, below which the ink is light."""


class _ChunkBoards(NamedTuple):
    signs: object
    blocks: ChunkColumn
    light: ChunkColumn | None
    """These three are what it was made from. None of them is ever changed in place."""
    texts: list[str]
    rows: Array


class SignBoards:
    def __init__(self, index: SignIndex, store: VoxelStore, blocks: BlockIds, textures: BlockTextures) -> None:
        self._index, self._store, self._blocks, self._textures = index, store, blocks, textures
        self._chunks: dict[Key, _ChunkBoards] = {}
        self._faces: dict[int, tuple[float, ...] | None] = {}
        self._versions = -1, -1
        self.texts: list[str] = []
        self.rows: Array = np.empty((0, BOARD_FLOATS))
        """One for each text. It is a new array after any change."""

    def update(self, eye: Vec3) -> None:
        """Its cost follows the chunks near the eye, unless one of those with a sign has changed."""
        known, self._chunks = self._chunks, {}
        if stale := self._versions != (versions := (self._blocks.version, self._textures.version)):
            self._versions, self._faces = versions, {}
        cell, changed = (math.floor(eye.x), 0, math.floor(eye.z)), False
        for key in filter(self._index.chunks.__contains__, chunks_touching(cell, cell, TEXT_RANGE)):
            if (blocks := self._store.loaded.get(key)) is None:
                continue
            old, signs = known.get(key), self._index.chunks[key]
            # While a chunk is being relit, its last light is kept.
            light = self._store.light.get(key) or (None if old is None else old.light)
            if stale or old is None or old.signs is not signs or old.blocks is not blocks or old.light is not light:
                old, changed = self._read(key, blocks, light), True
            self._chunks[key] = old
        if changed or len(known) != len(self._chunks):
            self.texts = [*itertools.chain.from_iterable(chunk.texts for chunk in self._chunks.values())]
            self.rows = np.concatenate([self.rows[:0], *(chunk.rows for chunk in self._chunks.values())])

    def _read(self, key: Key, blocks: ChunkColumn, light: ChunkColumn | None) -> _ChunkBoards:
        signs, texts, rows = self._index.chunks[key], [], []
        for (x, y, z), text in signs.values():
            if 0 <= y < HEIGHT and (face := self._face(blocks.at(x, y, z))) is not None:
                sky, block = divmod(OPEN_SKY if light is None else light.at(x, y, z), 16)
                texts.append(text)
                rows.append((x + face[0], y + face[1], z + face[2], *face[3:], sky / MAX_LIGHT, block / MAX_LIGHT))
        return _ChunkBoards(signs, blocks, light, texts, np.array(rows).reshape(-1, BOARD_FLOATS))

    def _face(self, block: int) -> tuple[float, ...] | None:
        if block not in self._faces:
            state = self._blocks.states[block]
            self._faces[block] = self._text_side(state) if state.type.shape == "sign" else None
        return self._faces[block]

    def _text_side(self, state: BlockState) -> tuple[float, ...]:
        normal, (low, high) = WAYS[state.properties["facing"]], np.reshape(state.outline[-1], (2, 3))
        size = high - low
        middle = (low + high + size * normal) / 2
        texture = next(face.texture for face in reversed(state.faces) if NORMALS[face.direction] == normal)
        brightness = to_linear(self._textures.pixels(texture)[..., :3] / 255).mean()
        ink = _LIGHT_INK if brightness < _DARK_BOARD else _DARK_INK
        return *middle, normal[0], normal[2], size[2 if normal[0] else 0], size[1], ink
