"""Flattens block states into a BlockTable."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from types import MappingProxyType

import numpy as np

from ecsworld.voxel import layout
from ecsworld.voxel.block_types.colors import color_state, is_color
from ecsworld.voxel.block_types.definitions import BlockType
from ecsworld.voxel.block_types.liquids import own_height
from ecsworld.voxel.block_types.states import BlockState, Face
from ecsworld.voxel.block_types.table import (
    CASTS_AO,
    CLEAR_LIQUID,
    CUBE,
    CUBE_WORDS,
    CULLS_SAME,
    CUSTOM_SHAPE,
    DIMS_SKY,
    FLUID,
    FOLIAGE,
    ON_SLOPE,
    RECTANGLE,
    SEALED,
    SIDE_WORDS,
    SOURCE,
    TINTS,
    BlockTable,
)
from ecsworld.voxel.layout import ALL_FACES

_BLACK = color_state("#000000")


def build_table(states: Sequence[BlockState], layers: Mapping[str, int] = MappingProxyType({})) -> BlockTable:
    """layers holds each texture's layer in the texture array."""
    runs = [tuple(run) for _, run in itertools.groupby(states, lambda state: is_color(state.type) or id(state.type))]
    water = next((run[0] for run in runs if run[0].type.key == "water"), None)
    parts = [_run_rows(run, water, layers) for run in runs]
    table = BlockTable(*map(np.concatenate, zip(*parts, strict=True)))
    numbers: dict[str, int] = {}
    kinds = [run[0].type.liquid or run[0].type.key for run in runs]
    type_ids = np.array([numbers.setdefault(kind, len(numbers)) for kind in kinds], np.uint16)
    return table._replace(
        type_ids=type_ids.repeat([len(run) for run in runs]),
        first_face=np.append(0, table.first_face.cumsum()).astype(np.uint32),
    )


def _run_rows(run: tuple[BlockState, ...], water: BlockState | None, layers: Mapping[str, int]) -> BlockTable:
    if is_color(run[0].type):
        return _color_rows([layers[state.faces[0].texture] for state in run])
    if run[0].type.submerged and water is not None:
        return _submerged_rows(run, water, tuple((name, layers[name]) for name in _textures((*run, water))))
    return _rows(run, tuple((name, layers[name]) for name in _textures(run)))


@functools.lru_cache(maxsize=64)
def _submerged_rows(
    states: tuple[BlockState, ...], water: BlockState, texture_layers: tuple[tuple[str, int], ...]
) -> BlockTable:
    """To the kernels, a sea plant is a source of water that has the plant's faces as well as its own."""
    source, parts = _rows((water,), texture_layers), []
    for plant in (_rows((state,), texture_layers) for state in states):
        parts.append(
            source._replace(
                emission=plant.emission,
                first_face=source.first_face + plant.first_face,
                face_groups=np.append(source.face_groups, plant.face_groups),
                face_words=np.vstack([source.face_words, plant.face_words | np.array([layout.LIQUID, 0], np.uint32)]),
            )
        )
    return BlockTable(*map(np.concatenate, zip(*parts, strict=True)))


@functools.lru_cache(maxsize=1024)
def _textures(states: tuple[BlockState, ...]) -> set[str]:
    return {face.texture for state in states for face in state.faces}


@functools.lru_cache(maxsize=1024)
def _rows(states: tuple[BlockState, ...], texture_layers: tuple[tuple[str, int], ...]) -> BlockTable:
    """For states of one block, with each one's number of faces as its first_face.

    It is cached, since the table is built again whenever a plugin adds a block.
    """
    block, layers = states[0].type, dict(texture_layers)
    known: dict[Face, int] = {}
    picks = [known.setdefault(face, len(known)) for state in states for face in state.faces]
    words = np.array([_words(block, face, layers[face.texture]) for face in known], np.uint32).reshape(-1, 2)
    return BlockTable(
        light_flags=np.array([_light_flags(state) for state in states], np.uint8),
        mesh_flags=np.array([_mesh_flags(state) for state in states], np.uint16),
        emission=np.array([state.light for state in states], np.uint8),
        type_ids=np.zeros(0, np.uint16),
        heights=np.array([own_height(state) for state in states], np.uint8),
        first_face=np.array([len(state.faces) for state in states]),
        face_groups=np.array([_group(block, face) for face in known], np.uint8)[picks],
        face_words=words[picks],
        cube_words=np.array([word for state in states for word in _cube_words(state, layers)], np.uint32),
    )


def _color_rows(layers: list[int]) -> BlockTable:
    """Colour blocks differ only in their layers, and a world may have thousands."""
    table = BlockTable(*(np.concatenate([field] * len(layers)) for field in _rows((_BLACK,), (("#000000", 0),))))
    bits = np.array(layers, np.uint32).repeat(len(_BLACK.faces)) << layout.LAYER_SHIFT
    table.face_words[:, 1] |= bits
    table.cube_words.reshape(-1, SIDE_WORDS)[:, (RECTANGLE, ON_SLOPE)] |= bits[:, None]
    return table


def _light_flags(state: BlockState) -> int:
    dims = state.type.shape == "liquid" or state.type.draw == "foliage"
    return state.closed | DIMS_SKY * dims | CLEAR_LIQUID * _is_water(state)


def _is_water(state: BlockState) -> bool:
    return state.type.shape == "liquid" and state.type.draw == "blended" and not state.light


def _mesh_flags(state: BlockState) -> int:
    sealed, source = state.closed == ALL_FACES, state.properties.get("level") == "source"
    shades = (sealed and not state.light) or state.type.draw == "foliage"
    return state.closed | CASTS_AO * shades | SEALED * sealed | SOURCE * source | _shape_flags(state)


def _shape_flags(state: BlockState) -> int:
    if state.type.shape == "liquid":
        return CUSTOM_SHAPE | CULLS_SAME | FLUID | TINTS * _is_water(state)
    if state.type.shape == "cube":
        return {"opaque": CUBE, "foliage": FOLIAGE}.get(state.type.draw, CUSTOM_SHAPE | CULLS_SAME)
    if state.type.shape == "slab" and state.closed == ALL_FACES:
        return CUBE
    return CUSTOM_SHAPE * bool(state.faces) | CULLS_SAME * (state.type.shape == "pane")


def _cube_words(state: BlockState, layers: Mapping[str, int]) -> list[int]:
    sides = [0] * CUBE_WORDS
    if (shape := _shape_flags(state)) & (CUBE | FOLIAGE):
        words = [_words(state.type, face, layers[face.texture]) for face in state.faces]
        for face, (flags, rectangle) in zip(state.faces, words, strict=True):
            # Otherwise a grassy hill seen from the side would be mostly earth.
            drapes = state.type.drapes and shape == CUBE and face.direction not in (layout.DOWN, layout.UP)
            first = face.direction * SIDE_WORDS
            sides[first : first + SIDE_WORDS] = flags, rectangle, words[layout.UP][1] if drapes else rectangle
    return sides


def _group(block: BlockType, face: Face) -> int:
    if block.draw == "blended":
        return layout.GROUP_BLENDED
    if face.direction >= layout.DIAGONAL_A:
        return layout.GROUP_PLANTS
    return face.direction + (layout.GROUP_OPAQUE if block.draw == "opaque" else layout.GROUP_MASKED)


def _words(block: BlockType, face: Face, layer: int) -> tuple[int, int]:
    liquid = block.shape == "liquid"
    two_sided = face.direction >= layout.DIAGONAL_A or (liquid and face.direction == layout.UP)
    flags = (
        face.direction << layout.FACE_SHIFT
        | layout.TURNED * face.turned
        | layout.TWO_SIDED * two_sided
        | layout.GLOWS * face.glow
        | layout.LIQUID * (liquid and (block.draw == "blended" or face.glow))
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
