"""What a block looks like, as far as the words in its name tell."""

import functools
import re
from collections.abc import Collection
from typing import NamedTuple

from ecsworld.voxel.structures.names.tables import table_file

_STONE = "93949b"
_MAX_NAME = 200
_JOINED = re.compile(r"(?<=[a-z]{3})(?=(?:wood|tree|block|brick|cobble|leaves|grass|sapling|lamp)s?(?![a-z]))")
"""Luanti runs words together: junglewood, stonebrick."""


class Look(NamedTuple):
    shape: str
    """One of those in words.toml."""
    color: str
    family: str = ""
    """That of its material."""
    patterns: frozenset[str] = frozenset()


def look_of(name: str, shape: str | None = None) -> Look:
    """A mod's own name counts only where the rest says nothing, as in wool:red or walls:cobble."""
    mod, _, own = name.casefold()[-_MAX_NAME:].rpartition(":")
    words, mod_words = _words(own), _words(mod)
    shape = shape or shape_in(own) or shape_in(mod) or "cube"
    entry = table_file("words")["shapes"][shape]
    families = entry.get("tints", "dyes woods stones metals").split()
    found = _material(words, families) or _material(mod_words, families)
    family, color = found or ("stones" * (shape == "cube"), entry.get("color", _STONE))
    return Look(shape, f"#{color}", family, patterns_in(name))


def shape_in(name: str) -> str | None:
    words = _words(name[-_MAX_NAME:])
    return next((key for key, entry in table_file("words")["shapes"].items() if _has_any(words, entry["words"])), None)


def patterns_in(name: str) -> frozenset[str]:
    words = _words(name[-_MAX_NAME:])
    return frozenset(key for key, text in table_file("words")["patterns"].items() if _has_any(words, text))


def _words(name: str) -> str:
    """In the singular, each between spaces, so that `in` finds only whole words."""
    return f" {' '.join(word.removesuffix('s') for word in re.findall('[a-z]+', _JOINED.sub(' ', name)))} "


@functools.cache
def _phrases(listed: str) -> tuple[str, ...]:
    return tuple(map(_words, listed.split()))


def _has_any(words: str, listed: str) -> bool:
    return any(phrase in words for phrase in _phrases(listed))


def _material(words: str, families: Collection[str]) -> tuple[str, str] | None:
    """Its family and colour."""
    found = [
        (-phrase.count(" "), words.index(phrase), family, color)
        for family in families
        for listed, color in table_file("words")["materials"][family].items()
        for phrase in _phrases(listed)
        if phrase in words
    ]
    return min(found)[2:] if found else None
