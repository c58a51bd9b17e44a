"""The states of a block type, one for each orientation or level, with their faces and collision boxes."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.definitions import COMPASS, BlockType, Box, block_type
from ecsworld.voxel.layout import DIAGONAL_A, DIAGONAL_B, DOWN, NORMALS, RIGHTS, SIZE, UPS

Bounds: TypeAlias = tuple[float, ...]
"""Low x, y, z, then high x, y, z."""

_PLANT_BOUNDS: Bounds = (0.1875, 0.0, 0.1875, 0.8125, 0.8125, 0.8125)
_MISSING = block_type("missing", {})
_QUARTER_TURN = np.array([[0, 0, -1], [0, 1, 0], [1, 0, 0]])  # north to east
_UPSIDE_DOWN = np.diag([-1, -1, 1])
_ONTO_AXIS = {
    "x": np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]),
    "z": np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
}


@dataclass(frozen=True, slots=True)
class Face:
    direction: int
    u: tuple[int, int]
    v: tuple[int, int]
    inset: int
    """Sixteenths in from the block's boundary."""
    texture: str
    turned: bool
    glow: bool


@dataclass(frozen=True, eq=False)
class BlockState:
    type: BlockType
    properties: dict[str, str]
    faces: tuple[Face, ...]
    outline: tuple[Bounds, ...]
    """What a ray hits, in blocks from the block's corner."""
    closed: int
    """A bit for each side that is fully opaque."""
    support: Cell | None
    """The direction of the block that supports this one, if it needs one."""

    @property
    def collision(self) -> tuple[Bounds, ...]:
        return self.outline if self.type.solid else ()

    def __str__(self) -> str:
        return self._text

    @functools.cached_property
    def _text(self) -> str:
        """The first property of an orientation is always written; any other only when it is not the default."""
        options, oriented = self.type.options, self.type.orientation != "none"
        written = [
            f"{key}={value}"
            for place, (key, value) in enumerate(self.properties.items())
            if (place == 0 and oriented) or self.type.placeholder or value != options[key][0]
        ]
        return f"{self.type.name}[{','.join(written)}]" if written else self.type.name


@functools.lru_cache(maxsize=512)
def states_of(block: BlockType) -> tuple[BlockState, ...]:
    """Every state of a block, the default first."""
    options = block.options
    return tuple(_state(block, dict(zip(options, each, strict=True))) for each in itertools.product(*options.values()))


def placeholder_state(name: str, properties: dict[str, str]) -> BlockState:
    (state,) = states_of(_MISSING)
    return replace(state, type=replace(state.type, name=name, placeholder=True), properties=properties)


def _state(block: BlockType, properties: dict[str, str]) -> BlockState:
    if block.shape == "empty":
        return BlockState(block, properties, (), (), 0, None)
    if block.shape == "plant":
        box = block.boxes[0]
        diagonals = tuple(
            Face(direction, (0, SIZE), (0, SIZE), SIZE // 2, box.textures[0], False, box.glow)
            for direction in (DIAGONAL_A, DIAGONAL_B)
        )
        return BlockState(block, properties, diagonals, (_PLANT_BOUNDS,), 0, NORMALS[DOWN])

    rotation = _rotation(properties)
    mounted = block.orientation == "mounted"
    on_wall = mounted and properties["facing"] != "up"
    boxes = block.wall_boxes if on_wall else block.boxes
    faces = tuple(face for box in boxes for face in _faces(box, rotation, "axis" in properties))
    outline = tuple(tuple((_corners(box, rotation) / SIZE).ravel().tolist()) for box in boxes)
    support = NORMALS[DOWN] if block.grounded else None
    if mounted:
        support = tuple((rotation @ (0, 0, 1)).tolist()) if on_wall else NORMALS[DOWN]
    seals = block.draw == "opaque" and block.shape != "liquid"
    return BlockState(block, properties, faces, outline, _covered_sides(faces) if seals else 0, support)


def _rotation(properties: dict[str, str]) -> Array:
    rotation = _ONTO_AXIS.get(properties.get("axis", "y"), np.identity(3, int))
    if properties.get("half") == "top":
        rotation = _UPSIDE_DOWN @ rotation
    if properties.get("facing") in COMPASS:
        rotation = np.linalg.matrix_power(_QUARTER_TURN, COMPASS.index(properties["facing"])) @ rotation
    return rotation


def _corners(box: Box, rotation: Array) -> Array:
    half = SIZE // 2
    return np.sort((np.array([box.low, box.high]) - half) @ rotation.T + half, axis=0)


def _faces(box: Box, rotation: Array, grain_follows: bool) -> Iterator[Face]:
    centred = _corners(box, rotation) - SIZE // 2

    def extent(axis: Cell) -> tuple[int, int]:
        low, high = sorted((centred @ axis + SIZE // 2).tolist())
        return low, high

    for original, texture in enumerate(box.textures):
        direction = NORMALS.index(tuple((rotation @ NORMALS[original]).tolist()))
        turned = grain_follows and bool((rotation @ UPS[original]) @ UPS[direction] == 0)
        inset = SIZE - extent(NORMALS[direction])[1]
        yield Face(direction, extent(RIGHTS[direction]), extent(UPS[direction]), inset, texture, turned, box.glow)


def _covered_sides(faces: tuple[Face, ...]) -> int:
    covered = np.zeros((6, SIZE, SIZE), bool)
    for face in faces:
        if face.inset == 0:
            covered[face.direction, slice(*face.u), slice(*face.v)] = True
    return sum(1 << side for side in range(6) if covered[side].all())
