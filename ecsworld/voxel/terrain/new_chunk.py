"""`NewChunk`, the chunk that a plugin's generator or decorator fills in."""

import hashlib
import operator
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Cell, Point, to_cell, to_number
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.joining.tables import JoinTables
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Key
from ecsworld.voxel.region import Region, checked_cells, ids_of, take_ids
from ecsworld.voxel.terrain.pieces import PIECE_REACH, Piece, Pieces, by_chunk, whole

_SHAPE = SIZE, HEIGHT, SIZE


class NewChunk(Region):
    """A chunk that is being generated: a Region of 16 x 256 x 16, whose x, y and z are the world's."""

    def __init__(
        self,
        key: Key,
        seed: int,
        start: ChunkColumn | None,
        states: Sequence[BlockState],
        block_id: Callable[[str], int],
    ) -> None:
        super().__init__(_SHAPE, "air")
        self.corner = key[0] * SIZE, 0, key[1] * SIZE
        self.seed = seed
        self._key, self._states, self._block_id = key, states, block_id
        self._full_name = lambda name: str(states[block_id(name)])
        self._pieces: list[Piece] = []
        self._script_name = ""
        self._random: np.random.Generator | None = None
        if start is not None:
            take_ids(self, np.ascontiguousarray(start.dense().transpose(2, 0, 1)), states, block_id)

    @property
    def random(self) -> "np.random.Generator":
        """Seeded by the world, this chunk and the function's name, so it gives the same numbers on every visit."""
        if self._random is None:
            self._random = self._seeded("chunk", self._key)
        return self._random

    def random_for(self, *numbers: int) -> "np.random.Generator":
        """A new generator that is the same in every chunk for the same numbers, for things that span many."""
        return self._seeded("any", tuple(map(operator.index, numbers)))

    def noise(self, *coordinates: ArrayLike, size: float, octaves: int = 1, layer: int = 0) -> NDArray[np.float64]:
        """Smooth noise from -1 to 1 at x and z, or x, y and z, with features about size blocks across.

        Each octave adds finer detail. Each layer is an unrelated pattern.
        """
        return world_noise(self.seed, *coordinates, size=size, octaves=octaves, layer=layer)

    def ground(self) -> NDArray[np.int64]:
        """The y of the highest solid block that is no tree, shaped (16, 1, 16); -1 where there is none."""
        return self._tops(self.cells)[:, None]

    def scatter(self, chance: float, on: str | None = None) -> list[Cell]:
        """Random places just above dry, open ground. Each has that chance, if its ground is that block."""
        to_number(chance, "A chance", 0, 1)
        wanted = None if on is None else self._pattern(on)
        xs, zs = (self.random.random((SIZE, SIZE)) < chance).nonzero()
        states, places = self._palette_states(), []
        for x, y, z in np.transpose([xs, self._tops(self.cells[xs, :, zs]) + 1, zs]).tolist():
            if 0 < y < HEIGHT and states[self.cells[x, y, z]].type.is_dry_space:
                under = states[self.cells[x, y - 1, z]]
                if wanted in (None, under.type.name, str(under)):
                    places.append((self.corner[0] + x, y, self.corner[2] + z))
        return places

    def place(self, position: Point, thing: Region | str) -> None:
        """Places a block, or a region by the middle of its lowest layer, in this chunk. It may cross the border.

        It is put in after every generator and decorator has run.
        """
        anchor = to_cell(position)
        ids = (
            np.array([[[self._block_id(thing)]]], np.uint16)
            if isinstance(thing, str)
            else ids_of(thing, self._block_id)
        )
        if (anchor[0] >> 4, anchor[2] >> 4) != self._key:
            x0, z0 = self._key[0] * SIZE, self._key[1] * SIZE
            raise BadValueError(
                f"This chunk can place things at x = {x0}..{x0 + SIZE - 1} and z = {z0}..{z0 + SIZE - 1},"
                f" not at {anchor}. Positions are the world's: add chunk.corner to an index."
            )
        if max(ids.shape[0], ids.shape[2]) > 2 * PIECE_REACH + 1:
            raise BadValueError(
                f"What a chunk places is at most {2 * PIECE_REACH + 1} blocks across, not {ids.shape[0]} x"
                f" {ids.shape[2]}. For more, let each chunk draw its own part, with chunk.random_for."
            )
        self._pieces.append(Piece(anchor, np.ascontiguousarray(ids.transpose(1, 2, 0))))

    def _tops(self, cells: Array) -> Array:
        """Along the second axis."""
        firm = np.array([state.solid and not state.type.tree for state in self._palette_states()]).take(cells)
        return np.where(firm.any(axis=1), HEIGHT - 1 - firm[:, ::-1].argmax(axis=1), -1)

    def _palette_states(self) -> list[BlockState]:
        return [self._states[AIR if block is None else self._block_id(block)] for block in self.palette]

    def _seeded(self, purpose: str, numbers: tuple[int, ...]) -> "np.random.Generator":
        text = f"{self.seed} {self._script_name} {purpose} {numbers}"
        return np.random.Generator(np.random.PCG64(int.from_bytes(hashlib.sha256(text.encode()).digest()[:16])))


def world_noise(seed: int, *coordinates: ArrayLike, size: float, octaves: int = 1, layer: int = 0) -> Array:
    # Imported here, so that importing ecsworld does not import numba.
    from ecsworld.voxel.terrain.array_noise import array_noise

    return array_noise(seed, coordinates, size, octaves, layer)


def run_script(chunk: NewChunk, script_name: str, function: Callable[[NewChunk], object]) -> None:
    """Runs a plugin's function, and validates the chunk at once, so that an error names that function."""
    chunk._script_name, chunk._random = script_name, None
    corner = chunk.corner
    returned = function(chunk)
    if isinstance(returned, np.ndarray | Region) and returned is not chunk:
        raise BadValueError(
            f"{script_name} must change the chunk that it is given, as in chunk[mask] = 'stone', not return one."
        )
    if np.shape(chunk.cells) != _SHAPE or chunk.corner != corner:
        raise BadValueError(f"{script_name} must leave the chunk's size, {_SHAPE}, and its corner as they are.")
    chunk.cells = checked_cells(chunk.cells, len(chunk.palette)).astype(np.uint16, copy=False)
    chunk._palette_states()


def finish(chunk: NewChunk, tables: JoinTables) -> tuple[ChunkColumn, Pieces]:
    ids = ids_of(chunk, chunk._block_id)
    if None in chunk.palette:
        ids[ids == UNEDITED] = AIR
    return ChunkColumn.from_dense(ids.transpose(1, 2, 0)), by_chunk(whole(piece, tables) for piece in chunk._pieces)
