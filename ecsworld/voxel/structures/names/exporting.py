"""Other tools' blocks for ours."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.colors import is_color
from ecsworld.voxel.block_types.definitions import YIELDING, BlockType
from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.structures.names.matching import Match, match_name, match_of
from ecsworld.voxel.structures.names.minecraft import from_minecraft, to_minecraft
from ecsworld.voxel.structures.names.nearest import color_of, nearest_block
from ecsworld.voxel.structures.names.words import Look
from ecsworld.voxel.structures.structure import ForeignBlock

StateOf: TypeAlias = Callable[[str], BlockState | None]

_CUBES = {"opaque": "cube", "foliage": "leaves", "cutout": "glass", "blended": "glass"}
"""The shape in words.toml, by how a cube is drawn."""


def minecraft_palette(texts: Sequence[str], state_of: StateOf) -> list[ForeignBlock]:
    """Each has `ours` if reading it back would give another state, or count as a substitute."""
    return [_minecraft_block(text, _known_state(text, state_of)) for text in texts]


def color_palette(texts: Sequence[str], state_of: StateOf) -> list[ForeignBlock]:
    """A colour block gives exactly its colour, and any other the mean of its textures."""
    return [ForeignBlock(color_of(_known_state(text, state_of) or _by_name(text).state)) for text in texts]


def _known_state(text: str, state_of: StateOf) -> BlockState | None:
    state = match_of(text, True).state if text == "air" else state_of(text)
    return None if state is None or state.type.placeholder else state


def _minecraft_block(text: str, state: BlockState | None) -> ForeignBlock:
    if state is None:
        built_in = _by_name(text).state
    else:
        text = str(state)
        built_in = state if _is_built_in(state.type) else _by_look(state).with_defaults(state.properties).state
    name, properties = to_minecraft(built_in)
    read = from_minecraft(name, properties)
    is_exact = built_in is state and read.is_same and str(read.state) == text
    return ForeignBlock(name, tuple(sorted(properties.items())), "" if is_exact else text)


def _is_built_in(block: BlockType) -> bool:
    built_in = built_in_blocks().get(block.key.removeprefix(YIELDING))
    return block.key == "air" or (built_in is not None and built_in.key == block.key)


def _by_name(text: str) -> Match:
    """For a block whose plugin is missing."""
    name, properties = parse_state(text)
    return match_name("minecraft", f"mod:{name.rpartition(':')[2]}").with_defaults(properties)


def _by_look(state: BlockState) -> Match:
    block = state.type
    if block.shape == "liquid":
        return match_of("water" if block.draw == "blended" else "lava", False)
    family = "dyes" if is_color(block) else "woods" if block.sound == "wood" else ""
    return match_of(nearest_block(Look(_shape(state), color_of(state), family)), False)


def _shape(state: BlockState) -> str:
    block = state.type
    if block.shape not in ("cube", "boxes", "empty"):
        return block.shape
    volume = sum((x1 - x0) * (y1 - y0) * (z1 - z0) for x0, y0, z0, x1, y1, z1 in state.outline)
    if volume > 0.55:
        return "lamp" if state.light else _CUBES[block.draw]
    if state.light:
        return "torch" if block.orientation == "mounted" else "lantern"
    if not state.solid:
        return "button"
    height = max((box[4] for box in state.outline), default=0)
    return "carpet" if height <= 1 / 8 else "pot" if volume < 0.15 else "slab" if height <= 0.5 else "wall"
