"""Minecraft's numeric blocks, before 1.13, by their later names and states."""

import functools

from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.structures.names.tables import expanded, table_file


def modern_state(number: int, data: int) -> tuple[str, dict[str, str]] | None:
    """None for a mod's id."""
    if (names := _names().get(number)) is None:
        return None
    mask = (1 << (len(names) - 1).bit_length()) - 1
    name, fixed = parse_state(names[min(data & mask, len(names) - 1)])
    fields = next((fields for ending, fields in _fields().items() if name.endswith(ending)), {})
    values = {key: listed.split()[(data & bits) // (bits & -bits)] for key, (bits, listed) in fields.items()}
    return name, {key: value for key, value in values.items() if value != "-"} | fixed


@functools.cache
def _names() -> dict[int, list[str]]:
    file = table_file("legacy")
    names = {int(number): [name for name, _ in expanded("legacy", each)] for number, each in file["ids"].items()}
    for first, pattern in file["runs"].items():
        names |= {number: [name] for number, (name, _) in enumerate(expanded("legacy", pattern), int(first))}
    return names


@functools.cache
def _fields() -> dict[str, dict[str, tuple[int, str]]]:
    data = table_file("legacy")["data"]
    return {ending: fields for pattern, fields in data.items() for ending, _ in expanded("legacy", pattern)}
