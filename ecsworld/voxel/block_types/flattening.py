"""Flattens block states into a BlockTable."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

import numpy as np

from ecsworld.voxel import layout
from ecsworld.voxel.block_types.liquids import own_height
from ecsworld.voxel.block_types.states import BlockState, Face
from ecsworld.voxel.block_types.table import (
    CASTS_AO,
    CLEAR_LIQUID,
    CUBE,
    CULLS_SAME,
    CUSTOM_SHAPE,
    DIMS_SKY,
    FLUID,
    FOLIAGE,
    SEALED,
    SOURCE,
    TINTS,
    BlockTable,
)
from ecsworld.voxel.layout import ALL_FACES


def build_table(states: Sequence[BlockState], layers: Mapping[str, int] = MappingProxyType({})) -> BlockTable:
    """layers holds each texture's layer in the texture array."""
    faces = [(state, face) for state in states for face in state.faces]
    type_ids: dict[str, int] = {}
    return BlockTable(
        light_flags=np.array([_light_flags(state) for state in states], np.uint8),
        mesh_flags=np.array([_mesh_flags(state) for state in states], np.uint16),
        emission=np.array([state.type.light for state in states], np.uint8),
        type_ids=np.array([type_ids.setdefault(state.type.name, len(type_ids)) for state in states], np.uint16),
        heights=np.array([own_height(state) for state in states], np.uint8),
        first_face=np.cumsum([0, *(len(state.faces) for state in states)]).astype(np.uint32),
        face_groups=np.array([_group(state, face) for state, face in faces], np.uint8),
        face_words=np.array([_words(s, f, layers[f.texture]) for s, f in faces], np.uint32).reshape(-1, 2),
        cube_words=np.array([_cube_words(state, layers) for state in states], np.uint32).ravel(),
    )


def _light_flags(state: BlockState) -> int:
    dims = state.type.shape == "liquid" or state.type.draw == "foliage"
    return state.closed | DIMS_SKY * dims | CLEAR_LIQUID * _is_water(state)


def _is_water(state: BlockState) -> bool:
    return state.type.shape == "liquid" and state.type.draw == "blended" and not state.type.light


def _mesh_flags(state: BlockState) -> int:
    sealed, source = state.closed == ALL_FACES, state.properties.get("level") == "source"
    shades = (sealed and not state.type.light) or state.type.draw == "foliage"
    return state.closed | CASTS_AO * shades | SEALED * sealed | SOURCE * source | _shape_flags(state)


def _shape_flags(state: BlockState) -> int:
    if state.type.shape == "liquid":
        return CUSTOM_SHAPE | CULLS_SAME | FLUID | TINTS * _is_water(state)
    if state.type.shape == "cube":
        return {"opaque": CUBE, "foliage": FOLIAGE}.get(state.type.draw, CUSTOM_SHAPE | CULLS_SAME)
    return CUSTOM_SHAPE * bool(state.faces)


def _cube_words(state: BlockState, layers: Mapping[str, int]) -> list[tuple[int, int, int]]:
    sides = [(0, 0, 0)] * 6
    if (shape := _shape_flags(state)) & (CUBE | FOLIAGE):
        words = [_words(state, face, layers[face.texture]) for face in state.faces]
        for face, (flags, rectangle) in zip(state.faces, words, strict=True):
            # Otherwise a grassy hill seen from the side would be mostly earth.
            drapes = state.type.drapes and shape == CUBE and face.direction not in (layout.DOWN, layout.UP)
            sides[face.direction] = flags, rectangle, words[layout.UP][1] if drapes else rectangle
    return sides


def _group(state: BlockState, face: Face) -> int:
    if state.type.draw == "blended":
        return layout.GROUP_BLENDED
    if face.direction >= layout.DIAGONAL_A:
        return layout.GROUP_PLANTS
    return face.direction + (layout.GROUP_OPAQUE if state.type.draw == "opaque" else layout.GROUP_MASKED)


def _words(state: BlockState, face: Face, layer: int) -> tuple[int, int]:
    liquid = state.type.shape == "liquid"
    two_sided = face.direction >= layout.DIAGONAL_A or (liquid and face.direction == layout.UP)
    flags = (
        face.direction << layout.FACE_SHIFT
        | layout.TURNED * face.turned
        | layout.TWO_SIDED * two_sided
        | layout.GLOWS * face.glow
        | layout.LIQUID * (liquid and (state.type.draw == "blended" or face.glow))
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
