"""What games need to know of a block and the engine does not: its groups, and what digging it takes and gives."""

import functools
import re
import tomllib
from collections.abc import Iterable
from fnmatch import filter as matching
from typing import Any

from ecsworld.components.items import LootTable, to_count, to_loot
from ecsworld.ecs.ownership import Ownership
from ecsworld.errors import BadValueError
from ecsworld.maths import to_number
from ecsworld.paths import ASSETS
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.definitions import BlockType

MATERIALS = frozenset({"rock", "wood", "soil", "plants", "glass", "cloth"})
"""The groups that tools name. A block that is given none of them is in the one that its other groups or its
sound suggest."""
_BY_SOUND = {"stone": "rock", "gravel": "soil", "sand": "soil", "snow": "soil", "grass": "plants"}
_SOUNDS = {"wood": "wood", "soil": "gravel", "plants": "grass", "glass": "glass", "cloth": "cloth"}
_MATERIAL_OF = {"logs": "wood", "planks": "wood", "wool": "cloth"} | dict.fromkeys(
    ("leaves", "saplings", "flowers"), "plants"
)
_GROUP = re.compile(r"[\w-]+")


class BlockTraits:
    """Each plugin's word on a block is kept apart, so that it goes with that plugin."""

    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self._given: dict[str, list[dict[str, Any]]] = {}
        self.version = 0

    def add(self, key: str, traits: dict[str, Any]) -> None:
        def undo() -> None:
            self._given[key].remove(traits)
            self.version += 1

        if traits:
            self._given.setdefault(key, []).append(traits)
            self.version += 1
            self._ownership.on_revoke(undo)

    def drops(self) -> list[tuple[str, LootTable]]:
        """By block key, all that have been given."""
        return [(key, traits["drops"]) for key, given in self._given.items() for traits in given if "drops" in traits]

    def of(self, block: BlockType) -> dict[str, Any]:
        """Groups add up. Of the rest, the latest counts."""
        merged: dict[str, Any] = {}
        groups = _built_in_groups().get(block.key, frozenset())
        for traits in self._given.get(block.key, ()):
            merged |= traits
            groups |= traits.get("groups", frozenset())
        if block.shape not in ("empty", "liquid") and groups.isdisjoint(MATERIALS):
            groups |= _materials(groups) or {_BY_SOUND.get(block.sound, block.sound)} & MATERIALS
        if "wood" in groups and not groups.isdisjoint(("logs", "planks")):
            groups |= {"fuel"}
        return merged | {"groups": groups}


def sound_for(groups: frozenset[str]) -> str | None:
    """Of a block that states none, if its groups suggest one."""
    return _SOUNDS.get(min(_materials(groups), default=""))


def _materials(groups: frozenset[str]) -> frozenset[str]:
    return groups & MATERIALS or frozenset(_MATERIAL_OF[group] for group in groups & _MATERIAL_OF.keys())


def checked_traits(
    groups: Iterable[str], hardness: float | None, tool_level: int | None, drops: str | LootTable | None
) -> dict[str, Any]:
    """Those that were given."""
    traits = {
        "groups": to_groups(groups) or None,
        "hardness": None if hardness is None else to_number(hardness, "A block's hardness", 0),
        "tool_level": None if tool_level is None else to_count(tool_level, "A block's tool_level"),
        "drops": None if drops is None else to_loot(drops),
    }
    return {name: value for name, value in traits.items() if value is not None}


def to_groups(given: object) -> frozenset[str]:
    """A lone name is one group. The # that a recipe writes before one may be there or not."""
    names = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return frozenset(map(to_group, names))


def to_group(name: object) -> str:
    if not isinstance(name, str) or not _GROUP.fullmatch(name.removeprefix("#")):
        raise BadValueError(f"A group's name is made of letters, digits, _ and -, not {name!r:.60}.")
    return name.removeprefix("#").casefold()


@functools.cache
def _built_in_groups() -> dict[str, frozenset[str]]:
    """By block key."""
    blocks, groups = built_in_blocks(), dict[str, frozenset[str]]()
    for group, patterns in tomllib.loads((ASSETS / "block_groups.toml").read_text(encoding="utf-8")).items():
        for key in (blocks[name].key for pattern in patterns for name in matching(blocks, pattern)):
            groups[key] = groups.get(key, frozenset()) | {group}
    return groups
