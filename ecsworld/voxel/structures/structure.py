"""A structure as its file has it, before its blocks are matched to ours."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ecsworld.maths import Array

Format: TypeAlias = Literal["vox", "sponge", "schematic", "litematic", "structure", "mts"]
Progress: TypeAlias = Callable[[float], object]
"""Is given the share of the work that is done, from 0 to 1."""

SUFFIXES = (".vox", ".schem", ".schematic", ".litematic", ".nbt", ".mts")
EMPTY = 0
"""In a Structure's cells, whichever way its file spells air."""
LAST_LEGACY_VERSION = 1343
"""The data version of Minecraft 1.12.2, after which most blocks were renamed."""


class ForeignBlock(NamedTuple):
    """A block in its file's own terms.

    sponge, litematic, structure: "minecraft:oak_stairs", with its properties.
    schematic: the numeric id, "53", with ("data", "2"), and ("edition", "classic") from Minecraft Classic.
        A mod's id has ("name", "mod:marble") if the file lists it.
    mts: "stairs:stair_wood", with ("param2", "3").
    vox: the colour, "#ffd9a0".
    """

    name: str
    properties: tuple[tuple[str, str], ...] = ()
    ours: str = ""
    """The state that it stands for, in a file that ecsworld wrote, if name and properties do not tell."""


@dataclass(frozen=True, eq=False)
class Structure:
    format: Format
    cells: Array
    """uint16 indices into palette, indexed [x, y, z] with y up: the tight box around the filled cells."""
    palette: list[ForeignBlock]
    """Every entry after that of EMPTY is used."""
    data_version: int | None = None
    """Minecraft's."""

    @property
    def is_legacy(self) -> bool:
        """From Minecraft before 1.13, which stored no joins, and a part of a door's state in each half."""
        return self.format == "schematic" or 0 < (self.data_version or 0) <= LAST_LEGACY_VERSION

    @property
    def has_whole_states(self) -> bool:
        return self.format != "mts" and not self.is_legacy
