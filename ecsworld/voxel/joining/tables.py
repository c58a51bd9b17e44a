"""Tables, by block id, of how blocks join their neighbours and pair with their other halves."""

import functools
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.definitions import BlockType
from ecsworld.voxel.block_types.placement import WAYS
from ecsworld.voxel.block_types.shapes import COMPASS, SHAPES, STAIR_SHAPES
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import NORMALS

FENCE, WALL, PANE, STAIRS = 1, 2, 4, 8
TALL = 1 << len(COMPASS)
"""A join code has a bit for each side of the compass, and this for a wall with a block on it. That of stairs is an
index into STAIR_SHAPES."""
_KINDS = {"fence": FENCE, "wall": WALL, "pane": PANE, "stairs": STAIRS}
_JOINED_BY = {"fence": FENCE, "wall": WALL | PANE, "pane": WALL | PANE}
_OTHER_HALF = {
    "door": ("half", {"lower": "upper", "upper": "lower"}),
    "bed": ("part", {"foot": "head", "head": "foot"}),
}
_UNJOINED = {shape.options[key][0] for shape in SHAPES.values() for key in shape.joined}
_SIDES = [NORMALS.index(WAYS[side]) for side in COMPASS]


class JoinTables:
    """Each is made when it is first read, since most writes need only `matters`."""

    def __init__(self, states: Sequence[BlockState], id_of: Callable[[BlockType, Mapping[str, str]], int]) -> None:
        self._states, self._id_of = states, id_of
        self.kinds = _by_id([_KINDS.get(state.type.shape, 0) for state in states], np.uint8)
        self.is_half = _by_id([state.other_cell is not None for state in states], bool)
        self.matters = self.is_half | (self.kinds > 0)
        """Whether a write at or beside it may change it."""
        self.answers: dict[tuple[bytes, int, bool], dict[Cell, int]] = {}
        """The cache of rules.single_writes."""
        self._joined: dict[tuple[int, int], int] = {}

    @functools.cached_property
    def joined_by(self) -> Array:
        """By side of the compass and id, the kinds that join it from there."""
        traits = [(s.type.shape, s.properties.get("facing"), s.covered, s.solid, s.type.draw) for s in self._states]
        # Thousands of states have a few dozen of these between them.
        rows = {each: row for row, each in enumerate(dict.fromkeys(traits))}
        return np.array([_joined_by(*each) for each in rows], np.uint8)[[rows[each] for each in traits]].T.copy()

    @functools.cached_property
    def stairs(self) -> Array:
        """Of stairs, the index of the facing, plus 4 if they are upside down. -1 for any other block."""
        return np.array([_stairs_code(state) for state in self._states], np.int8)

    @functools.cached_property
    def is_filled(self) -> Array:
        return np.array([not state.type.replaceable for state in self._states])

    @functools.cached_property
    def is_joined(self) -> Array:
        """Whether it has an arm, or is a corner."""
        return np.array([_is_joined(state) for state in self._states])

    @functools.cached_property
    def stand_ins(self) -> Array:
        """The id itself where it matters, and otherwise the first that its neighbours treat alike."""
        traits = np.vstack([self.joined_by, self.is_filled]).T @ (1, 8, 64, 512, 4096)
        numbers = np.arange(len(traits))
        _, firsts, alike = np.unique(np.where(self.matters[numbers], -1 - numbers, traits), True, True)
        return firsts[alike].astype(np.uint16)

    @functools.cached_property
    def plain(self) -> Array:
        """The id with no joins, and closed. UNEDITED gives itself."""
        return _by_id([self._plain(number) for number in range(len(self._states))], np.uint16, np.arange(UNEDITED + 1))

    @functools.cached_property
    def other_half(self) -> Array:
        """UNEDITED for a block of one cell."""
        halves = np.full(UNEDITED + 1, UNEDITED, np.uint16)
        for number in np.flatnonzero(self.is_half).tolist():
            state = self._states[number]
            key, others = _OTHER_HALF[state.type.shape]
            halves[number] = self._id_of(state.type, state.properties | {key: others[state.properties[key]]})
        return halves

    @functools.cached_property
    def other_cell(self) -> Array:
        return np.array([state.other_cell or (0, 0, 0) for state in self._states])

    def is_first_half(self, number: int) -> bool:
        state = self._states[number]
        key = _OTHER_HALF[state.type.shape][0]
        return state.properties[key] == state.type.options[key][0]

    def with_codes(self, ids: Array, codes: Array) -> Array:
        """The ids of the same blocks, joined as the codes say."""
        pairs, places = np.unique(ids.astype(np.int32) * 2 * TALL + codes, return_inverse=True)
        return np.array([self._with_code(*divmod(pair, 2 * TALL)) for pair in pairs.tolist()], np.uint16)[places]

    def _with_code(self, number: int, code: int) -> int:
        if (number, code) not in self._joined:
            state = self._states[number]
            if state.type.shape == "stairs":
                joins = {"shape": STAIR_SHAPES[code]}
            else:
                values = state.type.options["north"]
                arm = values[-1] if code & TALL else values[1]
                joins = {side: arm if code >> bit & 1 else values[0] for bit, side in enumerate(COMPASS)}
            self._joined[number, code] = self._id_of(state.type, state.properties | joins)
        return self._joined[number, code]

    def _plain(self, number: int) -> int:
        state = self._states[number]
        shape = SHAPES[state.type.shape]
        varying = (*shape.joined, "open") if "open" in shape.options else shape.joined
        if not varying:
            return number
        return self._id_of(state.type, {key: value for key, value in state.properties.items() if key not in varying})


def _by_id(values: Sequence[object], kind: type, rest: Array | int = 0) -> Array:
    """Long enough for UNEDITED to be looked up."""
    table: Array = np.full(UNEDITED + 1, rest, kind)
    table[: len(values)] = values
    return table


def _joined_by(shape: str, facing: str | None, covered: int, solid: bool, draw: str) -> list[int]:
    if shape in _JOINED_BY:
        return [_JOINED_BY[shape]] * 4
    if shape == "gate":
        return [(FENCE | WALL) * ((side ^ COMPASS.index(facing)) & 1) for side in range(4)]
    is_firm = solid and draw != "foliage" and shape in ("cube", "boxes", "slab", "stairs")
    if shape == "stairs":  # Corners count as straight, so that no join depends on another.
        covered = 1 << _SIDES[COMPASS.index(facing)]
    return [(FENCE | WALL | PANE) * (is_firm and covered >> side & 1) for side in _SIDES]


def _stairs_code(state: BlockState) -> int:
    if state.type.shape != "stairs":
        return -1
    return COMPASS.index(state.properties["facing"]) + 4 * (state.properties["half"] == "top")


def _is_joined(state: BlockState) -> bool:
    return not _UNJOINED.issuperset(map(state.properties.get, SHAPES[state.type.shape].joined))
