"""The states of a block type, one for each combination of its properties, with their faces and collision boxes."""

import functools
import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ecsworld.maths import Cell
from ecsworld.voxel.block_types.boxes import CUBE_BOX, MIRRORED, MIRRORED_SUFFIX, Form
from ecsworld.voxel.block_types.definitions import BlockType, block_type
from ecsworld.voxel.block_types.geometry import BlockGeometry, Bounds, BoxFace, Turn, geometry_of
from ecsworld.voxel.block_types.shapes import COMPASS, ORIENTATIONS, SHAPES
from ecsworld.voxel.block_types.state_text import parse_state, state_text
from ecsworld.voxel.layout import DIAGONAL_A, DIAGONAL_B, DOWN, NORMALS, SIZE, SOUTH

_PLANT_BOUNDS = ((0.1875, 0.0, 0.1875, 0.8125, 0.8125, 0.8125),)
_DIAGONALS = tuple(BoxFace(way, (0, SIZE), (0, SIZE), SIZE // 2, 0, False, None) for way in (DIAGONAL_A, DIAGONAL_B))
_NOT_OF_BOXES = {
    "empty": BlockGeometry((), (), (), 0, None, None),
    "plant": BlockGeometry(_DIAGONALS, _PLANT_BOUNDS, _PLANT_BOUNDS, 0, NORMALS[DOWN], None),
}
_MISSING = block_type("missing", {})
_CACHED_TYPES = 1024


class Face(NamedTuple):
    direction: int
    u: tuple[int, int]
    v: tuple[int, int]
    inset: int
    """Sixteenths in from the block's boundary."""
    texture: str
    turned: bool
    glow: bool


@dataclass(eq=False)
class BlockState:
    """It is shared by every world, and never changed."""

    type: BlockType
    properties: dict[str, str]
    faces: tuple[Face, ...]
    outline: tuple[Bounds, ...]
    """What a ray hits, in blocks from the block's corner. It lies within the cell."""
    collision: tuple[Bounds, ...]
    """What a body hits. A fence's reaches into the cell above."""
    covered: int
    """A bit for each side that its faces cover completely."""
    closed: int
    """The same, where those are opaque."""
    support: Cell | None
    """The direction of the block that supports this one, if it needs one."""
    other_cell: Cell | None
    """The direction of the other half of a door or a bed."""
    light: int
    solid: bool

    def __str__(self) -> str:
        return self._text

    @functools.cached_property
    def saved_text(self) -> str:
        return self.type.key + self._text.removeprefix(self.type.name)

    @functools.cached_property
    def placeholder(self) -> "BlockState":
        """What shows while its block is not defined. It is written exactly as this is."""
        return placeholder_state(*parse_state(self.saved_text))

    @functools.cached_property
    def _text(self) -> str:
        """A property at its default is left out, unless it is an orientation's first or its shape asks for it."""
        kind = self.type
        always = (*SHAPES[kind.shape].written, *itertools.islice(ORIENTATIONS[kind.orientation], 1))
        written = {
            key: value
            for key, value in self.properties.items()
            if key in always or kind.placeholder or value != kind.options[key][0]
        }
        return state_text(kind.name, written)


@functools.lru_cache(maxsize=_CACHED_TYPES)
def states_of(block: BlockType) -> tuple[BlockState, ...]:
    """Every state of a block, the default first. The last property changes fastest."""
    options = block.options
    return tuple(_state(block, dict(zip(options, each, strict=True))) for each in itertools.product(*options.values()))


@functools.lru_cache(maxsize=_CACHED_TYPES)
def textures_of(block: BlockType) -> tuple[str, ...]:
    return tuple({face.texture: None for state in states_of(block) for face in state.faces})


def nearest_state(block: BlockType, properties: Mapping[str, str]) -> int:
    """An index into states_of. A property that is missing, or has a value that the block lacks, takes its default."""
    index = 0
    for key, values in block.options.items():
        index = index * len(values) + (values.index(properties[key]) if properties.get(key) in values else 0)
    return index


def placeholder_state(key: str, properties: dict[str, str]) -> BlockState:
    return replace(_placeholder_of(key), properties=properties)


@functools.lru_cache(maxsize=_CACHED_TYPES)
def _placeholder_of(key: str) -> BlockState:
    (state,) = states_of(_MISSING)
    return replace(state, type=replace(state.type, key=key, name=key, placeholder=True))


def _state(block: BlockType, properties: dict[str, str]) -> BlockState:
    look = block
    for when, fields in block.variants:
        if all(properties[key] == value for key, value in when):
            look = replace(look, **dict(fields))
    geometry = _NOT_OF_BOXES.get(block.shape) or _geometry(look, properties)
    seals = block.draw == "opaque" and block.shape != "liquid"
    return BlockState(
        type=block,
        properties=properties,
        faces=tuple([_painted(face, look.textures, look.light > 0) for face in geometry.faces]),
        outline=geometry.outline,
        collision=geometry.collision if look.solid else (),
        covered=geometry.covered,
        closed=geometry.covered if seals else 0,
        support=geometry.support or (NORMALS[DOWN] if block.grounded else None),
        other_cell=geometry.other_cell,
        light=look.light,
        solid=look.solid,
    )


def _geometry(block: BlockType, properties: dict[str, str]) -> BlockGeometry:
    shape = SHAPES[block.shape]
    if not shape.can_rotate:
        return _shape_geometry(block.shape, tuple([properties[key] for key in shape.options]))
    own = {key: properties[key] for key in ORIENTATIONS[block.orientation]}
    form, facing = Form(block.boxes or (CUBE_BOX,)), own.get("facing", "up")
    if block.orientation == "mounted" and facing == "up":
        form = form._replace(support=NORMALS[DOWN])
    elif block.orientation == "mounted":
        form = Form(block.wall_boxes or form.boxes, support=NORMALS[SOUTH])
    turn = Turn(own.get("axis", "y"), own.get("half") == "top", facing if facing in COMPASS else "north")
    return geometry_of(form, turn, True)


@functools.cache
def _shape_geometry(shape: str, values: tuple[str, ...]) -> BlockGeometry:
    properties = dict(zip(SHAPES[shape].options, values, strict=True))
    return geometry_of(SHAPES[shape].form(properties), Turn(facing=properties.get("facing", "north")), False)


@functools.lru_cache(maxsize=1024)
def _painted(face: BoxFace, textures: tuple[str, ...], glows: bool) -> Face:
    name = face.texture
    if isinstance(name, int):
        name = textures[name % MIRRORED] + MIRRORED_SUFFIX * (name >= MIRRORED)
    return Face(
        face.direction, face.u, face.v, face.inset, name, face.turned, glows if face.glow is None else face.glow
    )
