"""Finds the built-in block that is nearest to a shape and a colour."""

import fnmatch
import functools
from typing import NamedTuple

import numpy as np

from ecsworld.images import to_linear
from ecsworld.maths import Array
from ecsworld.voxel.block_types import textures
from ecsworld.voxel.block_types.boxes import MIRRORED_SUFFIX
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.definitions import BlockType
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import UP
from ecsworld.voxel.structures.names.tables import table_file
from ecsworld.voxel.structures.names.words import Look, patterns_in

_FAMILIES = {"Wood": "woods", "Stone": "stones", "Colours": "dyes"}
"""By a block's category."""
_OTHER_FAMILY, _OTHER_PATTERN = 0.07, 0.04
"""What each adds to the distance between colours, where black is 1 from white."""
_HUE_WEIGHT = 2.0
"""A block of the wrong hue stands out more than one that is too light."""
_NEVER = ("timber_frame",)
"""Its mean colour does not tell what it looks like."""
# Oklab's two matrices.
_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_TO_LAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


class _Candidate(NamedTuple):
    name: str
    color: Array
    family: str
    patterns: frozenset[str]


@functools.lru_cache(maxsize=4096)
def nearest_block(look: Look) -> str:
    wanted = _perceived(look.color)

    def distance(candidate: _Candidate) -> float:
        other_family = look.family not in ("", candidate.family)
        other_patterns = len(look.patterns ^ candidate.patterns)
        apart = float(np.linalg.norm(candidate.color - wanted))
        return apart + _OTHER_FAMILY * other_family + _OTHER_PATTERN * other_patterns

    return min(_candidates(look.shape), key=distance).name


def color_of(state: BlockState) -> str:
    """The mean of its faces by area, such as "#ffd9a0". A plugin's block has one colour for all of its states."""
    if state.type.color or not state.faces:
        return state.type.color or "#ffffff"
    # Grass is green, though most of its faces are earth.
    faces = [face for face in state.faces if face.direction == UP or not state.type.drapes]
    colors = [list(bytes.fromhex(_mean_color(face.texture.removesuffix(MIRRORED_SUFFIX))[1:])) for face in faces]
    areas = [abs((face.u[1] - face.u[0]) * (face.v[1] - face.v[0])) or 1 for face in faces]
    return f"#{np.rint(np.average(colors, 0, areas)).astype(np.uint8).tobytes().hex()}"


@functools.lru_cache(maxsize=1024)
def _mean_color(texture: str) -> str:
    return textures.mean_color([textures.built_in(texture)])


@functools.cache
def _candidates(shape: str) -> list[_Candidate]:
    blocks = built_in_blocks()
    names = [
        name for each in table_file("words")["shapes"][shape]["blocks"].split() for name in fnmatch.filter(blocks, each)
    ]
    return [_candidate(blocks[name]) for name in names if shape != "cube" or _is_plain_cube(blocks[name])]


def _is_plain_cube(block: BlockType) -> bool:
    """Nature's are left out, since sand would fall."""
    return block.shape == "cube" and block.category in _FAMILIES and not block.options and block.name not in _NEVER


def _candidate(block: BlockType) -> _Candidate:
    # A log goes by its wood and not its bark, as the colours in words.toml do.
    texture = block.textures[UP if "axis" in block.options else 0]
    color = _petals(texture) if block.shape == "plant" else _mean_color(texture)
    patterns = patterns_in(texture)
    family = "metals" if "metal" in patterns else _FAMILIES.get(block.category, "")
    return _Candidate(block.name, _perceived(color), family, patterns)


def _petals(texture: str) -> str:
    """The colour of what is not green in a flower, or else that of the whole plant."""
    pixels = textures.built_in(texture).copy()
    is_petal = (pixels[..., 3] > 0) & (pixels[..., :3].argmax(axis=2) != 1)
    pixels[..., 3] *= is_petal | ~is_petal.any()
    return textures.mean_color([pixels])


def _perceived(color: str) -> Array:
    cones = _TO_CONES @ to_linear(np.frombuffer(bytes.fromhex(color[1:]), np.uint8) / 255)
    lab: Array = _TO_LAB @ np.cbrt(cones) * (1, _HUE_WEIGHT, _HUE_WEIGHT)
    return lab
