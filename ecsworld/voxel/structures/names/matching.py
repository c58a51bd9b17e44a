"""Finds our block for a name: in its game's tables, or else by its words."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.definitions import AIR_TYPE, BlockType
from ecsworld.voxel.block_types.state_text import parse_properties, parse_state
from ecsworld.voxel.block_types.states import BlockState, nearest_state, states_of
from ecsworld.voxel.structures.names.nearest import nearest_block
from ecsworld.voxel.structures.names.tables import name_table, table_file
from ecsworld.voxel.structures.names.words import look_of, shape_in


class Match(NamedTuple):
    block: BlockType
    properties: Mapping[str, str]
    is_same: bool
    """Otherwise it is a substitute."""

    @property
    def state(self) -> BlockState:
        return states_of(self.block)[nearest_state(self.block, self.properties)]

    def with_defaults(self, properties: Mapping[str, str]) -> "Match":
        return self._replace(properties={**properties, **self.properties})


def match_of(text: str, is_same: bool) -> Match:
    name, properties = parse_state(text)
    return Match(AIR_TYPE if name == "air" else built_in_blocks()[name], properties, is_same)


@functools.lru_cache(maxsize=4096)
def match_name(game: str, name: str, shape: str | None = None) -> Match:
    """game is a file of tables. shape is for a name that they lack, where something else tells it."""
    for table in ("same", "like"):
        if text := name_table(game, table).get(name):
            return match_of(text, table == "same")
    if shape is None and (text := _namesake(game, name)):
        return match_of(text, False)
    look = look_of(name, shape)
    properties = parse_properties(table_file("words")["shapes"][look.shape].get("state", ""))
    return Match(built_in_blocks()[nearest_block(look)], properties, False)


def _namesake(game: str, name: str) -> str | None:
    """A mod's sand or furnace is like the game's own, unless the mod's name gives a shape, as in mcl_walls:cobble."""
    mod, _, own = name.rpartition(":")
    if not mod or shape_in(mod):
        return None
    for file, key in ((game, f"default:{own}"), ("minecraft", own)):
        if text := name_table(file, "same").get(key) or name_table(file, "like").get(key):
            return None if text == "air" else text
    return None
