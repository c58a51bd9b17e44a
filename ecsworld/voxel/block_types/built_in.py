"""Reads the built-in blocks from their TOML tables."""

import functools
import json
import tomllib
from collections.abc import Iterator
from typing import Any

from ecsworld.paths import ASSETS
from ecsworld.voxel.block_types.colors import color_in, color_state
from ecsworld.voxel.block_types.definitions import YIELDING, BlockType, block_type, material_keys
from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.block_types.states import BlockState, nearest_state, states_of

_TABLES = {"blocks.toml": "", "building_blocks.toml": YIELDING}
"""Each file, and what the keys of its blocks start with."""


@functools.cache
def built_in_blocks() -> dict[str, BlockType]:
    """By name."""
    blocks: dict[str, BlockType] = {}
    for file, prefix in _TABLES.items():
        for name, keys in _entries(tomllib.loads((ASSETS / file).read_text(encoding="utf-8"))):
            material = material_keys(blocks[keys.pop("material")]) if "material" in keys else {}
            assert name not in blocks, f"{file} defines {name} again"
            blocks[name] = block_type(prefix + name, material | keys)
    return blocks


def built_in_state(written: str) -> BlockState | None:
    """For use without a world. None if the text is not that of a built-in state."""
    name, properties = parse_state(written)
    if color := color_in(name):
        return None if properties else color_state(color)
    if (block := built_in_blocks().get(name.casefold().removeprefix(YIELDING))) is None:
        return None
    state = states_of(block)[nearest_state(block, properties)]
    return state if properties.items() <= state.properties.items() else None


def _entries(table: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """An entry with `each` stands for one block for each word of a list, with that word in place of every *."""
    lists = table.pop("lists", {})
    for name, keys in table.items():
        words = keys.pop("each", [""])
        for word in lists[words] if isinstance(words, str) else words:
            yield name.replace("*", word), json.loads(json.dumps(keys).replace("*", word))
