"""Turns the numbers that a file gives its blocks into those of a Structure's palette."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.structures.formats.limits import (
    MAX_BLOCKS,
    MAX_PROPERTIES,
    MAX_STATE_LENGTH,
    FormatError,
    damaged,
    too_many,
)
from ecsworld.voxel.structures.structure import EMPTY, ForeignBlock

Numbering: TypeAlias = Callable[[Array], Array]
"""From a file's numbers to a palette's."""

AIR = ForeignBlock("air")
_MINECRAFT_AIR = {f"minecraft:{name}" for name in ("air", "cave_air", "void_air", "structure_void")}
_UNSEEN = 0xFFFF


class ForeignPalette:
    """Gains each block when a cell first uses it, so that unused entries of a file cost nothing."""

    def __init__(self) -> None:
        self._numbers = {AIR: EMPTY}

    @property
    def blocks(self) -> list[ForeignBlock]:
        return list(self._numbers)

    def numbering(self, count: int, block_of: Callable[[int], ForeignBlock]) -> Numbering:
        """For a file's numbers from 0 up to count."""
        table = np.full(count, _UNSEEN, np.uint16)

        def numbers(keys: Array) -> Array:
            if keys.size and not 0 <= keys.min() <= keys.max() < count:
                raise not_in_palette(int(keys[(keys < 0) | (keys >= count)][0]))
            found = table.take(keys)
            if (unseen := found == _UNSEEN).any():
                for key in np.unique(keys[unseen]).tolist():
                    table[key] = self._number(block_of(key))
                found = table.take(keys)
            return found

        return numbers

    def numbering_of_tags(self, states: Sequence[Any]) -> Numbering:
        """For the list of block states in a litematic or a structure .nbt."""
        return self.numbering(len(states), lambda key: _state_from_tag(states[key]))

    def _number(self, block: ForeignBlock) -> int:
        if block.name.lower() in _MINECRAFT_AIR and not block.ours:
            return EMPTY
        if not block.name:
            raise damaged("a block in its palette has no name")
        if len(block.properties) > MAX_PROPERTIES:
            raise too_many("properties on one block", MAX_PROPERTIES)
        if max(len(state_text(block)), len(block.ours)) > MAX_STATE_LENGTH:
            raise too_many("characters in one block's name and properties", MAX_STATE_LENGTH)
        if (number := self._numbers.setdefault(block, len(self._numbers))) > MAX_BLOCKS:
            raise too_many("different blocks", MAX_BLOCKS)
        return number


def not_in_palette(number: int) -> FormatError:
    return damaged(f"a cell holds block number {number:,}, which is not in its palette")


def state_text(block: ForeignBlock) -> str:
    """Such as minecraft:oak_stairs[facing=east,half=top]."""
    properties = ",".join(f"{key}={value}" for key, value in block.properties)
    return f"{block.name}[{properties}]" if properties else block.name


def state_from_text(text: str) -> ForeignBlock:
    # Some tools put a block's contents after its state, in braces.
    name, _, rest = text.partition("{")[0].partition("[")
    pairs = (pair.partition("=") for pair in rest.partition("]")[0].split(",") if pair.strip())
    name, properties = name.strip(), {key.strip(): value.strip() for key, _, value in pairs}
    return ForeignBlock(name if ":" in name or not name else f"minecraft:{name}", tuple(sorted(properties.items())))


def _state_from_tag(tag: Any) -> ForeignBlock:
    if isinstance(tag, str):
        return state_from_text(str(tag))
    if isinstance(tag, dict):
        name, properties = tag.get("Name", tag.get("id")), tag.get("Properties", tag.get("properties", {}))
        if isinstance(name, str) and isinstance(properties, dict):
            # By way of its text, so that every format gives the same block for it.
            pairs = tuple((key, _property_text(value)) for key, value in properties.items())
            return state_from_text(state_text(ForeignBlock(str(name), pairs)))
    raise damaged("an entry of its palette is not a block's name and properties")


def _property_text(value: Any) -> str:
    if not isinstance(value, str | int):
        raise damaged("a block's property is neither text nor a number")
    return str(value) if isinstance(value, str) else str(int(value))
