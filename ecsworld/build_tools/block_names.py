"""Reads a block as a player types it, Minecraft's spellings included."""

import re

from ecsworld.blocks.ids import BlockIds
from ecsworld.errors import BadValueError
from ecsworld.voxel.block_types.shapes import COMPASS
from ecsworld.voxel.block_types.state_text import parse_state, state_text

_RENAMES = (
    ("grass_block", "grass"),
    ("short_grass", "tall_grass"),
    ("(cave|void)_air|0", "air"),
    ("crafting_table", "workbench"),
    ("(.+)_fence_gate", r"\1_gate"),
    ("(.+)_stained_glass(_pane)?", r"\1_glass\2"),
    (r"\w+?_(wall_)?sign", "sign"),
    (".+_bed", "bed"),
    ("(stripped_)?(.+?)_(wood|log)", r"\2_log"),
    ("(snow|hay|quartz|copper|iron|gold|diamond|coal)_block", r"\1"),
    ("wall_torch", "torch"),
    ("glowstone|sea_lantern|redstone_lamp", "lamp"),
    ("oxeye_daisy", "daisy"),
    ("(red|brown)_mushroom", "mushroom"),
)
"""Minecraft's names, as patterns, and ours."""
_UNUSED_STATES = frozenset(
    ("waterlogged", "powered", "snowy", "persistent", "distance", "in_wall", "occupied", "up", "lit", "age", "type")
)
"""Minecraft's states that are ignored on a block that lacks them."""


def typed_block(ids: BlockIds, text: str) -> tuple[int, dict[str, str]]:
    """The id of a block that is defined, and those of its properties that were given."""
    if "[" in text and not text.endswith("]"):
        raise BadValueError(f"A state is written like oak_stairs[facing=north], not {text!r}.")
    name, properties = parse_state(text)
    number = _default_id(ids, name.strip())
    block = ids.states[number].type
    properties = block.respelled(properties)
    if block.shape == "liquid" and properties.get("level") == "0":
        properties["level"] = "source"
    if block.shape == "sign" and properties.get("rotation", "").isdecimal():
        properties["facing"] = COMPASS[(int(properties.pop("rotation")[:4]) + 10) // 4 % 4]
    if block.shape == "sign" and name.casefold().endswith("_wall_sign"):
        properties.setdefault("wall", "true")
    properties = {key: value for key, value in properties.items() if key in block.options or key not in _UNUSED_STATES}
    return ids.id(state_text(block.name, properties)), properties


def block_text(ids: BlockIds, text: str) -> str:
    """The block's full name, with its state if one was typed."""
    number, properties = typed_block(ids, text)
    return str(ids.states[number]) if properties else ids.states[number].type.name


def _default_id(ids: BlockIds, name: str) -> int:
    """A name that the game has always wins. This look-up finds no placeholder."""
    plain = name[len("minecraft:") :] if name.casefold().startswith("minecraft:") else name
    if plain != name and name.casefold() in map(str.casefold, ids):
        return ids[name]
    try:
        return ids[plain]
    except BadValueError:
        known = {each.rpartition(":")[2] for each in ids}
        for theirs, ours in _RENAMES:
            if (found := re.fullmatch(theirs, plain.casefold())) and found.expand(ours) in known:
                return ids[found.expand(ours)]
        raise
