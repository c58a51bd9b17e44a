"""Minecraft's block states since 1.13, as ours and back."""

import bisect
import functools
from collections.abc import Mapping

from ecsworld.voxel.block_types.definitions import YIELDING, BlockType
from ecsworld.voxel.block_types.shapes import COMPASS
from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.structures.names.matching import Match, match_name, match_of
from ecsworld.voxel.structures.names.tables import name_table

NAMESPACE = "minecraft:"
_PLAIN_STONE_SLAB_SINCE = 1802
"""The data version before which stone_slab was the smooth one."""
_OPPOSITE = dict(zip(COMPASS, COMPASS[2:] + COMPASS[:2], strict=True))
_AXES = {"east": "x", "west": "x", "up": "y", "down": "y", "north": "z", "south": "z"}
_LEVELS = ("source", *"7654321", *["falling"] * 8)
_CROP_AGES = (0, 2, 5, 7)
"""Minecraft's age for each of ours."""
_SNOW = ("white_carpet",) * 2 + ("marble_slab",) * 4 + ("snow",) * 2
"""By its layers."""
_TELLING_STATES = {"door": {"hinge", "half"}, "stairs": {"facing", "half", "shape"}, "trapdoor": {"half", "open"}}
"""What tells the shape of a mod's block better than its name."""


def from_minecraft(name: str, properties: Mapping[str, str], data_version: int | None = None) -> Match:
    name = name.casefold().removeprefix(NAMESPACE)
    if name == "snow":
        layers = _number(properties.get("layers"), range(1, 9))
        return match_of(_SNOW[layers - 1], _SNOW[layers - 1] == "snow")
    if name == "grass_block" and properties.get("snowy") == "true":
        return match_of("snowy_grass", True)
    if name == "stone_slab" and (data_version or _PLAIN_STONE_SLAB_SINCE) < _PLAIN_STONE_SLAB_SINCE:
        name = "smooth_stone_slab"
    shape = next((shape for shape, keys in _TELLING_STATES.items() if keys <= properties.keys()), None)
    match = match_name("minecraft", name, "log" if name.endswith("_wood") and "axis" in properties else shape)
    if match.block.shape == "plant" and not match.block.submerged and properties.get("waterlogged") == "true":
        match = match_of("vine", False)  # The water around it would wash a plant away.
    return match.with_defaults(_our_properties(match.block, properties))


def _our_properties(block: BlockType, theirs: Mapping[str, str]) -> dict[str, str]:
    """Most are spelled alike. What the block lacks is left for nearest_state to ignore."""
    ours = block.respelled(theirs)
    if "rotation" in theirs:
        ours["facing"] = facing_of_rotation(_number(theirs["rotation"], range(16)))
    if "axis" in block.options and theirs.get("facing") in _AXES:
        ours["axis"] = _AXES[theirs["facing"]]
    if block.shape == "liquid":
        ours["level"] = _LEVELS[_number(theirs.get("level"), range(16))]
    elif block.shape == "wall":
        ours |= {side: "low" for side in COMPASS if theirs.get(side) == "true"}
    elif block.shape == "lantern" and theirs.get("attachment") == "ceiling":
        ours["hanging"] = "true"
    elif block.shape == "sign" and "facing" in theirs:
        ours["wall"] = "true"
    elif block.name.endswith("_crop") and "age" in theirs:
        ours["age"] = str(bisect.bisect(_CROP_AGES, _number(theirs["age"], range(8))) - 1)
    elif block.name == "berry_bush":
        ours["ripe"] = "true" if theirs.get("age") in ("2", "3") else "false"
    elif block.name == "rail":
        ours["facing"] = "east" if theirs.get("shape") in ("east_west", "ascending_east", "ascending_west") else "north"
    elif block.name == "vine":
        wall = next((side for side in COMPASS if theirs.get(side) == "true"), None)
        ours |= {"facing": _OPPOSITE[wall]} if wall else {"wall": "false"}
    return ours


def facing_of_rotation(sixteenths: int) -> str:
    """A standing sign's turn counts clockwise from south."""
    return COMPASS[(sixteenths + 10) // 4 % 4]


def to_minecraft(state: BlockState) -> tuple[str, dict[str, str]]:
    """For a built-in state. A property that is left out has its default there."""
    block, theirs = state.type, dict(state.properties)
    name, fixed = parse_state(_exported_names()[own := block.key.removeprefix(YIELDING)])
    if block.shape == "slab":
        theirs = {"type": theirs["half"]}
    elif block.shape == "liquid":
        theirs = {"level": str(_LEVELS.index(theirs["level"]))}
    elif block.shape == "wall":
        arms = {side for side in COMPASS if theirs[side] != "none"}
        theirs["up"] = "false" if arms in ({"north", "south"}, {"east", "west"}) else "true"
    elif block.draw == "foliage":
        theirs["persistent"] = "true"  # Or they would decay.
    elif own == "sign" and theirs.pop("wall") == "true":
        name = name.replace("_sign", "_wall_sign")
    elif own == "sign":
        theirs = {"rotation": str((COMPASS.index(theirs["facing"]) + 2) % 4 * 4)}
    elif own == "torch":
        name, theirs = (name, {}) if theirs["facing"] == "up" else ("wall_torch", theirs)
    elif own == "barrel":
        theirs = {"facing": {"x": "east", "y": "up", "z": "south"}[theirs["axis"]]}
    elif own.endswith("_crop"):
        theirs = {"age": str(_CROP_AGES[int(theirs["age"])])}
    elif own == "berry_bush":
        theirs = {"age": "3" if theirs["ripe"] == "true" else "1"}
    elif own == "old_chest":
        del theirs["loot"]
    elif own == "rail":
        theirs = {"shape": "east_west" if _AXES[theirs["facing"]] == "x" else "north_south"}
    elif own == "vine":
        theirs = {_OPPOSITE[theirs["facing"]]: "true"}
    return NAMESPACE + name, theirs | fixed


@functools.cache
def _exported_names() -> dict[str, str]:
    same = {ours: theirs for theirs, ours in reversed(name_table("minecraft", "same").items())}
    return same | name_table("minecraft", "export")


def _number(text: str | None, allowed: range) -> int:
    """The first that is allowed, if the text is none of them."""
    return next((number for number in allowed if str(number) == text), allowed[0])
