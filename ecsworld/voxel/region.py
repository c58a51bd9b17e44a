"""A box of blocks as an array, with the palette that names its numbers."""

import math
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecsworld.errors import BadValueError
from ecsworld.files.names import on_disk
from ecsworld.maths import Array, Cell, Point, to_cell, to_vec3
from ecsworld.voxel.block_types import textures
from ecsworld.voxel.block_types.built_in import built_in_state
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.block_types.turning import changed_text, mirrored, turned
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.structures.converting.blocks import StructureBlocks, stand_in
from ecsworld.voxel.structures.formats.limits import MAX_CELLS as MAX_CELLS


class Region:
    """A box of blocks, indexed [x, y, z] from its low corner. A cell of None leaves the world as it is."""

    def __init__(self, size: Iterable[int], block: str | None = None, *, corner: Point = (0, 0, 0)) -> None:
        self.corner: Cell = to_cell(corner)
        """Where cell [0, 0, 0] lies, which is what x, y, z and distance count from."""
        self.cells: NDArray[np.uint16] = np.zeros(checked_size(size), np.uint16)
        """Each is an index into palette."""
        self.palette: list[str | None] = []
        self.substitutes: dict[str, str] = {}
        """Of one that was loaded: the block used for each name in its file that we lack, the commonest first."""
        self._stand_ins: Mapping[str, str] = {}
        self._pixels: Callable[[str], Array] = textures.built_in
        # A region read from a world resolves names to their full form, so a wrong name is refused at once.
        self._full_name: Callable[[str], str] = str
        self._state: Callable[[str], BlockState | None] = built_in_state
        self._number(block)

    @staticmethod
    def from_array(cells: ArrayLike, palette: Sequence[str | None], *, corner: Point = (0, 0, 0)) -> "Region":
        """A copy of whole numbers, indexed [x, y, z], that each pick a block from palette."""
        if isinstance(palette, str):
            raise BadValueError(f"A palette is a list of block names: write [{palette!r}].")
        numbers = checked_cells(cells, len(palette))
        region = Region(numbers.shape, corner=corner)
        region.cells[...], region.palette = numbers, list(palette)
        return region

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Region":
        """Reads a .vox, .schem, .schematic, .litematic, .nbt or .mts file: the tight box, with empty cells as air."""
        from ecsworld.voxel.structures.converting.loading import load_blocks  # It imports nbtlib.

        return region_of(load_blocks(_checked_path(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .schem, .vox or .glb file, and replaces one that is there. A cell of None is written as air."""
        from ecsworld.voxel.structures.converting.saving import save

        save(structure_blocks(self), _checked_path(path))

    @property
    def size(self) -> Cell:
        x, y, z = self.cells.shape
        return x, y, z

    @property
    def x(self) -> NDArray[np.int64]:
        """Each cell's x, shaped to broadcast against y and z."""
        return self._axis(0).reshape(-1, 1, 1)

    @property
    def y(self) -> NDArray[np.int64]:
        return self._axis(1).reshape(1, -1, 1)

    @property
    def z(self) -> NDArray[np.int64]:
        return self._axis(2).reshape(1, 1, -1)

    def distance(self, point: Point) -> NDArray[np.float64]:
        """From the middle of each block to a point."""
        x, y, z = to_vec3(point, "A point") - 0.5
        lengths: Array = np.sqrt((self.x - x) ** 2 + (self.y - y) ** 2 + (self.z - z) ** 2)
        return lengths

    def mask(self, *blocks: str | None) -> NDArray[np.bool_]:
        """Which cells hold one of these blocks. A name without a state stands for all of its states."""
        wanted = {None if block is None else self._pattern(block) for block in blocks}
        found = np.zeros(self.size, bool)
        for number, block in enumerate(self.palette):
            if block in wanted or (block is not None and block.partition("[")[0] in wanted):
                found |= self.cells == number
        return found

    def positions(self, where: ArrayLike) -> list[Cell]:
        """Where the cells of a mask are, counting from corner."""
        found = np.argwhere(np.broadcast_to(checked_mask(where, self.size), self.size)) + self.corner
        return [(x, y, z) for x, y, z in found.tolist()]

    def rotated(self, quarter_turns: int = 1) -> "Region":
        """A copy that is turned clockwise, seen from above, with its blocks' states. It has the same corner."""
        if not isinstance(quarter_turns, Integral):
            raise BadValueError(f"A region turns by a whole number of quarter turns, not {quarter_turns!r}.")
        return rotated_view(self, int(quarter_turns))._with_own_cells()

    def flipped(self, axis: str) -> "Region":
        """A copy that is mirrored along x, y or z, with its blocks' states. It has the same corner."""
        if (name := str(axis).casefold()) not in ("x", "y", "z"):
            raise BadValueError(f"A region is flipped along the axis 'x', 'y' or 'z', not {axis!r}.")
        return flipped_view(self, name)._with_own_cells()

    def __getitem__(self, cell: tuple[int, int, int]) -> str | None:
        number = self.cells[cell]
        if number.ndim:
            raise BadValueError("Read one block as region[x, y, z], and many with region.mask(block) or region.cells.")
        return self.palette[int(number)]

    def __setitem__(self, where: Any, block: str | None) -> None:
        """where is any numpy index, or a mask that broadcasts, such as region.y < 64."""
        if isinstance(where, np.ndarray) and where.dtype == bool and where.ndim == 3:
            np.copyto(self.cells, np.uint16(self._number(block)), where=checked_mask(where, self.size))
        else:
            self.cells[where] = self._number(block)

    def __repr__(self) -> str:
        return f"<Region of {' x '.join(map(str, self.size))} at {self.corner}>"

    def _changed(self, cells: Array, change: Callable[[Mapping[str, str]], dict[str, str]]) -> "Region":
        region = Region((1, 1, 1), corner=self.corner)
        region.cells, region._full_name, region._state = cells, self._full_name, self._state
        region.substitutes, region._stand_ins, region._pixels = dict(self.substitutes), self._stand_ins, self._pixels
        region.palette = [
            block and changed_text(block, self._state(_checked_name(block)), change) for block in self.palette
        ]
        return region

    def _with_own_cells(self) -> "Region":
        self.cells = self.cells.copy()
        return self

    def _axis(self, axis: int) -> Array:
        return np.arange(self.corner[axis], self.corner[axis] + self.size[axis], dtype=np.int64)

    def _pattern(self, block: str) -> str:
        full = self._full_name(_checked_name(block))
        return full if "[" in block else full.partition("[")[0]

    def _number(self, block: str | None) -> int:
        name = None if block is None else self._full_name(_checked_name(block))
        if name not in self.palette:
            self.palette.append(name)
        return self.palette.index(name)


def rotated_view(region: Region, quarter_turns: int) -> Region:
    """It shares the region's cells, so one of any size turns at once."""
    turns = quarter_turns % 4
    return region._changed(np.rot90(region.cells, turns, (0, 2)), lambda properties: turned(properties, turns))


def flipped_view(region: Region, axis: str) -> Region:
    return region._changed(np.flip(region.cells, "xyz".index(axis)), lambda properties: mirrored(properties, axis))


def region_of(blocks: StructureBlocks) -> Region:
    """It shares their cells."""
    checked_size(blocks.cells.shape)
    region = Region((1, 1, 1))
    region.cells, region.palette = blocks.cells, list(blocks.palette)
    region.substitutes, region._stand_ins = dict(blocks.substitutes), blocks.stand_ins
    return region


def structure_blocks(region: Region) -> StructureBlocks:
    """It shares the region's cells, and holds nothing of its world, so another thread may write it."""
    texts = ["air" if block is None else _checked_name(block) for block in region.palette]
    states = {text: region._state(text) for text in texts}
    texts = ["air" if text.casefold() == "air" else text for text in texts]
    cells = checked_cells(region.cells, len(texts))
    return StructureBlocks(cells, texts, {}, region._stand_ins, states.get, region._pixels)


def take_ids(
    region: Region,
    ids: Array,
    states: Sequence[BlockState],
    block_id: Callable[[str], int],
    pixels: Callable[[str], Array] = textures.built_in,
) -> None:
    """Fills a region from a world's block ids. pixels gives that world's textures."""
    present = np.zeros(len(states), bool)
    present[ids] = True
    region.cells = (present.cumsum() - 1).astype(np.uint16)[ids]
    region.palette = [str(states[number]) for number in present.nonzero()[0].tolist()]
    region._full_name = lambda name: str(states[block_id(name)])
    region._state, region._pixels = lambda name: states[block_id(name)], pixels


def ids_of(region: Region, block_id: Callable[[str], int]) -> Array:
    """A region's cells as a world's block ids, with UNEDITED for None."""
    if not isinstance(region, Region):
        raise BadValueError(f"Expected a Region, not {type(region).__name__}. Region.from_array makes one of an array.")
    ids = palette_ids(region, block_id)
    return ids.take(checked_cells(region.cells, len(ids)))


def palette_ids(region: Region, block_id: Callable[[str], int]) -> Array:
    """The same of its palette. A loaded block whose plugin is missing gets the id of its stand-in."""

    def id_of(block: str) -> int:
        try:
            return block_id(block)
        except BadValueError:
            if not region._stand_ins or (state := stand_in(block, region._stand_ins)) is None:
                raise
            return block_id(state.saved_text)

    return np.array([UNEDITED if block is None else id_of(block) for block in region.palette], np.uint16)


def checked_size(size: Iterable[int]) -> Cell:
    try:
        x, y, z = map(operator.index, size)
    except (TypeError, ValueError):
        x = y = z = 0
    if min(x, y, z) < 1:
        raise BadValueError(f"A region's size is three whole numbers from 1 up, not {size!r}.")
    if math.prod((x, y, z)) > MAX_CELLS:
        raise BadValueError(
            f"A region of {x:,} x {y:,} x {z:,} blocks is too large: {MAX_CELLS:,} is the most."
            " Check its corners, or work in parts."
        )
    return x, y, z


def checked_mask(where: ArrayLike, size: Cell) -> Array:
    mask = np.asarray(where)
    if mask.dtype != bool or mask.ndim != 3 or any(has not in (1, n) for has, n in zip(mask.shape, size, strict=True)):
        raise BadValueError(
            f"A mask for this region is a boolean array of shape {size}, in which any side may be 1."
            f" This one is {mask.dtype} of shape {mask.shape}."
        )
    return mask


def _checked_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadValueError(f"A structure's file is given by its path, not as {path!r:.60}.")
    return Path(os.path.expanduser(on_disk(os.fspath(path))))  # noqa: PTH111 - Path's raises for an unknown user


def _checked_name(block: str) -> str:
    if not isinstance(block, str):
        raise BadValueError(f"A block is given by its name, not as {block!r}.")
    return block


def checked_cells(cells: ArrayLike, palette_size: int) -> Array:
    numbers = np.asarray(cells)
    if numbers.ndim != 3 or numbers.dtype.kind not in "biu" or not numbers.size:
        raise BadValueError(
            f"A region's cells are whole numbers in three dimensions, not {numbers.dtype} of shape {numbers.shape}."
        )
    for number in (int(numbers.min()), int(numbers.max())):
        if not 0 <= number < min(palette_size, UNEDITED):
            raise BadValueError(f"A cell holds {number}, but the palette has {palette_size} blocks, numbered from 0.")
    return numbers
