"""Reads the plans in `assets/sites`, and turns them into blocks.

A plan's `layers` are drawn from above, side by side from the floor up, and go on after an empty line. Its front is to
the south, at the bottom, and `entrance` is the x and z of the first cell outside it. `.` is air, `_` leaves the land as
it is, and the file's `legend` has the other letters, in which a style fills each `{word}`. Styles are listed by
climate. Foundations are of `#`, and the steps up to an entrance of `S`.
"""

import functools
import tomllib
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecsworld.maths import Array
from ecsworld.paths import ASSETS
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.joining.rules import follow_up
from ecsworld.voxel.layout import AIR
from ecsworld.voxel.terrain.sites.block_ids import built_in_ids


@dataclass(frozen=True, eq=False)
class Style:
    legend: dict[str, str]

    def id(self, letter: str) -> int:
        return AIR if letter == "." else UNEDITED if letter == "_" else built_in_ids().id(self.legend[letter])


@dataclass(frozen=True, eq=False)
class FloorPlan:
    letters: Array
    """Their codes, indexed [y, z, x]."""
    entrance: tuple[int, int]
    """Its middle, if it has none."""

    def find(self, letter: str) -> tuple[int, int]:
        """The x and z of that letter in the floor, counting from the entrance."""
        z, x = np.argwhere(self.letters[0] == ord(letter))[0].tolist()
        return x - self.entrance[0], z - self.entrance[1]


@dataclass(frozen=True, eq=False)
class PlanFile:
    plans: dict[str, FloorPlan]
    styles: dict[str, list[Style]]
    """By climate."""


@functools.cache
def plan_file(kind: str) -> PlanFile:
    table = tomllib.loads((ASSETS / "sites" / f"{kind}.toml").read_text(encoding="utf-8"))

    def style(words: dict[str, str]) -> Style:
        return Style({letter: block.format(**words) for letter, block in table["legend"].items()})

    styles = {climate: [style(words) for words in named.values()] for climate, named in table["styles"].items()}
    return PlanFile({name: _plan(keys) for name, keys in table["plans"].items()}, styles)


@functools.cache
def blocks_of(plan: FloorPlan, style: Style, turns: int) -> Array:
    """Ids, indexed [y, z, x], with fences, panes and stairs joined. The array is shared."""
    if turns:
        return built_in_ids().turned(blocks_of(plan, style, 0), turns)
    table = np.zeros(128, np.uint16)
    for code in set(plan.letters.tobytes()):
        table[code] = style.id(chr(code))
    ids: Array = table.take(plan.letters)
    # The rules take [x, y, z], with a border that they only look at.
    write = np.zeros(np.add(ids.transpose(2, 0, 1).shape, 2), np.uint16)
    write[1:-1, 1:-1, 1:-1] = np.where(ids == UNEDITED, AIR, ids).transpose(2, 0, 1)
    joined = follow_up(np.zeros_like(write), write, built_in_ids().joins, exact=False, is_pasted=False)
    joined = joined[1:-1, 1:-1, 1:-1].transpose(1, 2, 0)
    np.copyto(ids, joined, where=joined != UNEDITED)
    return ids


def _plan(keys: dict[str, Any]) -> FloorPlan:
    layers: list[tuple[str, ...]] = []
    for paragraph in keys["layers"].strip().split("\n\n"):
        layers += zip(*(line.split() for line in paragraph.splitlines()), strict=True)
    depth, width = len(layers[0]), len(layers[0][0])
    letters = np.frombuffer("".join(map("".join, layers)).encode(), np.uint8).reshape(len(layers), depth, width)
    x, z = keys.get("entrance", (width // 2, depth // 2))
    return FloorPlan(letters, (x, z))
