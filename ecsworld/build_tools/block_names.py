"""Reads a block as a player types it, Minecraft's spellings included."""

from ecsworld.blocks.ids import BlockIds
from ecsworld.errors import BadValueError
from ecsworld.voxel.block_types.state_text import parse_state, state_text
from ecsworld.voxel.structures.names.minecraft import NAMESPACE, facing_of_rotation
from ecsworld.voxel.structures.names.tables import name_table

_UNUSED_STATES = frozenset(
    ("waterlogged", "powered", "snowy", "persistent", "distance", "in_wall", "occupied", "up", "lit", "age", "type")
)
"""Minecraft's states that are ignored on a block that lacks them."""


def typed_block(ids: BlockIds, text: str) -> tuple[int, dict[str, str]]:
    """The id of a block that is defined, and those of its properties that were given."""
    if "[" in text and not text.endswith("]"):
        raise BadValueError(f"A state is written like oak_stairs[facing=north], not {text!r}.")
    name, properties = parse_state(text)
    number, implied = _default_id(ids, name.strip())
    block = ids.states[number].type
    properties = implied | block.respelled(properties)
    if block.shape == "liquid" and properties.get("level") == "0":
        properties["level"] = "source"
    if block.shape == "sign" and properties.get("rotation", "").isdecimal():
        properties["facing"] = facing_of_rotation(int(properties.pop("rotation")[:4]))
    properties = {key: value for key, value in properties.items() if key in block.options or key not in _UNUSED_STATES}
    return ids.id(state_text(block.name, properties)), properties


def block_text(ids: BlockIds, text: str) -> str:
    """The block's full name, with its state if one was typed."""
    number, properties = typed_block(ids, text)
    return str(ids.states[number]) if properties else ids.states[number].type.name


def _default_id(ids: BlockIds, name: str) -> tuple[int, dict[str, str]]:
    """With the properties that the name implies. A name that the game has always wins, and no placeholder is found."""
    plain = name[len(NAMESPACE) :] if name.casefold().startswith(NAMESPACE) else name
    if plain != name and name.casefold() in map(str.casefold, ids):
        return ids[name], {}
    try:
        return ids[plain], {}
    except BadValueError:
        if (same := "air" if plain == "0" else name_table("minecraft", "same").get(plain.casefold())) is None:
            raise
    ours, implied = parse_state(same)
    return ids[ours], implied
