"""Minecraft's blocks before 1.13, numeric or named, by their later names and states."""

import functools
import re
from collections.abc import Iterator, Mapping

from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.structures.names.tables import expanded, name_table, table_file
from ecsworld.voxel.structures.structure import ForeignBlock

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


def modern_state(block: ForeignBlock) -> tuple[str, dict[str, str]] | None:
    """None for a mod's id."""
    properties = dict(block.properties)
    number, data = int(block.name), int(properties.get("data", 0))
    if "edition" in properties and (classic := _classic_names().get(number)):
        return classic, {}
    if "name" in properties or (names := _names().get(number)) is None:
        return None
    mask = (1 << (len(names) - 1).bit_length()) - 1
    name, fixed = parse_state(names[min(data & mask, len(names) - 1)])
    return name, _data_properties(name, data) | fixed


def mod_state(block: ForeignBlock) -> tuple[str, dict[str, str]] | None:
    """For a mod's id, if its file names it. Its stairs, doors and the like use their data values as Minecraft's do."""
    properties = dict(block.properties)
    if "name" not in properties:
        return None
    mod, _, own = properties["name"].rpartition(":")
    name = f"{mod}:{_CAMEL_CASE.sub('_', own)}".casefold()
    return name, _data_properties(name, int(properties["data"]))


def renamed_state(name: str, properties: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """For a block that is stored by its name."""
    name, names = name.casefold().removeprefix("minecraft:"), name_table("legacy", "names")
    kind = next((properties[key] for key in ("variant", "color", "type") if key in properties), "")
    later = names.get(f"{name}.{kind}") or names.get(name)
    name, fixed = parse_state(later) if later else (name, {})
    return name, {**properties, **fixed}


def _data_properties(name: str, data: int) -> dict[str, str]:
    fields = next((fields for ending, fields in _fields().items() if name.endswith(ending)), {})
    values = {key: listed.split()[(data & bits) // (bits & -bits)] for key, (bits, listed) in fields.items()}
    return {key: value for key, value in values.items() if value != "-"}


@functools.cache
def _names() -> dict[int, list[str]]:
    file = table_file("legacy")
    names = {int(number): [name for name, _ in expanded("legacy", each)] for number, each in file["ids"].items()}
    return names | {number: [name] for number, name in _runs(file["runs"])}


@functools.cache
def _classic_names() -> dict[int, str]:
    return dict(_runs(table_file("legacy")["classic"]))


def _runs(table: dict[str, str]) -> Iterator[tuple[int, str]]:
    for first, pattern in table.items():
        yield from enumerate((name for name, _ in expanded("legacy", pattern)), int(first))


@functools.cache
def _fields() -> dict[str, dict[str, tuple[int, str]]]:
    data = table_file("legacy")["data"]
    return {ending: fields for pattern, fields in data.items() for ending, _ in expanded("legacy", pattern)}
