"""Block states as the flat arrays that kernels read."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from ecsworld.voxel import layout
from ecsworld.voxel.layout import ALL_FACES, Array
from ecsworld.voxel.liquids import own_height
from ecsworld.voxel.states import BlockState, Face

# The low six bits of both optics and looks are the closed sides.
DIMS = 1 << 6  # in optics: full sky light does not pass straight down through it
EMITS = 1 << 7
SHADES = 1 << 6  # in looks: it darkens the corners beside it
DRAWN = 1 << 7

# What a block does about a face that touches its own kind.
KEEPS, DRAPES, JOINS, FOLIAGE, FLOWS = range(5)


class BlockTable(NamedTuple):
    """All but the last two are indexed by block id."""

    optics: Array
    looks: Array
    emission: Array
    joining: Array
    kinds: Array
    """The same for every state of one block."""
    heights: Array
    """Sixteenths of its block that a liquid fills."""
    sources: Array
    first_face: Array
    """A block's faces run from here to the next block's first."""
    face_groups: Array
    face_words: Array
    """The fixed bits of a quad's words 2 and 3."""


def build_table(states: Sequence[BlockState], layers: Mapping[str, int] = MappingProxyType({})) -> BlockTable:
    """layers holds the place of each texture in the array."""
    faces = [(state, face) for state in states for face in state.faces]
    kinds: dict[str, int] = {}
    return BlockTable(
        optics=np.array([_optics(state) for state in states], np.uint8),
        looks=np.array([_looks(state) for state in states], np.uint8),
        emission=np.array([state.type.light for state in states], np.uint8),
        joining=np.array([_joining(state) for state in states], np.uint8),
        kinds=np.array([kinds.setdefault(state.type.name, len(kinds)) for state in states], np.uint16),
        heights=np.array([own_height(state) for state in states], np.uint8),
        sources=np.array([state.properties.get("level") == "source" for state in states], np.uint8),
        first_face=np.cumsum([0, *(len(state.faces) for state in states)]).astype(np.uint32),
        face_groups=np.array([_group(state, face) for state, face in faces], np.uint8),
        face_words=np.array([_words(s, f, layers[f.texture]) for s, f in faces], np.uint32).reshape(-1, 2),
    )


def _optics(state: BlockState) -> int:
    dims = state.type.shape == "liquid" or state.type.draw == "foliage"
    return state.closed | DIMS * dims | EMITS * (state.type.light > 0)


def _looks(state: BlockState) -> int:
    shades = (state.closed == ALL_FACES and not state.type.light) or state.type.draw == "foliage"
    return state.closed | SHADES * shades | DRAWN * bool(state.faces)


def _joining(state: BlockState) -> int:
    if state.type.shape == "liquid":
        return FLOWS
    if state.type.shape != "cube" or state.type.draw == "opaque":
        return DRAPES if state.type.drapes else KEEPS
    return FOLIAGE if state.type.draw == "foliage" else JOINS


def _group(state: BlockState, face: Face) -> int:
    if state.type.draw == "blended":
        return layout.GROUP_BLENDED
    if state.type.shape == "plant":
        return layout.GROUP_PLANTS
    return face.direction + (layout.GROUP_OPAQUE if state.type.draw == "opaque" else layout.GROUP_MASKED)


def _words(state: BlockState, face: Face, layer: int) -> tuple[int, int]:
    liquid = state.type.shape == "liquid"
    two_sided = state.type.shape == "plant" or (liquid and face.direction == layout.UP)
    flags = (
        face.direction << layout.FACE_SHIFT
        | layout.TURNED * face.turned
        | layout.TWO_SIDED * two_sided
        | layout.GLOWS * face.glow
        | layout.LIQUID * liquid
    )
    rectangle = (
        face.u[0] << layout.U0_SHIFT
        | (face.u[1] - 1) << layout.U1_SHIFT
        | face.v[0] << layout.V0_SHIFT
        | (face.v[1] - 1) << layout.V1_SHIFT
        | face.inset << layout.INSET_SHIFT
        | layer << layout.LAYER_SHIFT
    )
    return flags, rectangle
