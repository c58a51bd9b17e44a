"""Reads assets/growth.toml."""

import functools
import tomllib
from dataclasses import dataclass
from typing import Any

from ecsworld.paths import ASSETS


@dataclass(frozen=True, slots=True)
class TreeKind:
    log: str
    leaves: str
    height: tuple[int, int]
    radius: tuple[float, float] = (0.0, 0.0)
    squash: float = 1.0
    """The crown's height over its width."""
    cone: bool = False
    trunk: int = 1
    """Its width."""


@functools.cache
def tuning() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "growth.toml").read_text(encoding="utf-8"))


def tree_kinds() -> dict[str, TreeKind]:
    """By sapling."""
    return {sapling: TreeKind(**keys) for sapling, keys in tuning()["trees"].items()}


def seconds_for(table: str, seed: int, *numbers: int) -> float:
    """A time within that table's range, which depends only on the arguments."""
    least, most = tuning()[table]["seconds"]
    # Python's hash of whole numbers is the same in every run, but its bits need mixing.
    mixed = hash((seed, *numbers))
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed = (mixed ^ mixed >> 29) * factor % 2**64
    return float(least + (most - least) * mixed / 2**64)
