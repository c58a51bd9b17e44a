"""Lays out a dungeon: rooms on a grid of three by three, under a small building with a shaft.

Every room and corridor brings its own walls, floor and roof, so no cave, water or lava can open into it.
"""

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, Key
from ecsworld.voxel.terrain.sites.dice import Dice
from ecsworld.voxel.terrain.sites.ground import Ground
from ecsworld.voxel.terrain.sites.plans import Style, blocks_of, plan_file
from ecsworld.voxel.terrain.sites.ruin import first_footing
from ecsworld.voxel.terrain.sites.site import Site, SitePart
from ecsworld.voxel.terrain.sites.weathering import add_moss

_ROOMS = ("pillars", "crypt", "library", "cells")
_PITCH = 16
"""From the middle of one room to that of the next."""
_REACH, _HEIGHT = _PITCH + 5, 7
"""Of the rooms together, from the shaft and from their floor."""
_COVER = 8
"""Blocks between their roof and the lowest ground that was read over them."""
_SIDES = ((0, 1), (-1, 0), (0, -1), (1, 0))
_LANDING = 0, 0


def plan_dungeon(ground: Ground, dice: Dice, x: int, z: int, climate: str) -> Site | None:
    """With its entrance at that x and z. None if the ground will not do."""
    file = plan_file("dungeon")
    entrance, style = file.plans["entrance"], dice.choice(file.styles[climate])
    if (footing := first_footing(ground, dice, entrance, x, z)) is None:
        return None
    lot = footing.lot
    x, z = lot.at(*entrance.find("H"))
    across = np.arange(-_REACH, _REACH + 1, _REACH // 2)
    tops, _ = ground.tops(x + across.repeat(len(across)), z + np.tile(across, len(across)))
    floor = int(tops.min()) - _COVER - _HEIGHT

    foundation, *steps, building = footing.parts(style, blocks_of(entrance, style, lot.turns).copy())
    rooms = _rooms(dice, style, lot.turns)
    bottom = floor + len(file.plans["landing"].letters)
    shaft = blocks_of(file.plans["shaft"], style, lot.turns).repeat(footing.floor - bottom, 0)
    for ids in (foundation.ids, building.ids, rooms, shaft):
        add_moss(ids, dice, 35)
    parts = [foundation, *steps, building]
    parts += SitePart((x - _REACH, floor, z - _REACH), rooms, True), SitePart((x - 1, bottom, z - 1), shaft, True)
    clearings = [lot.area.grown(ground.tree_reach), lot.approach.grown(ground.tree_reach - 2)]
    return Site("dungeon", footing.doorstep, parts, clearings)


def _rooms(dice: Dice, style: Style, landing_turns: int) -> Array:
    """Ids, indexed [y, z, x], with the shaft in the middle."""
    plans, links = plan_file("dungeon").plans, _links(dice)
    ids = np.full((_HEIGHT, 2 * _REACH + 1, 2 * _REACH + 1), UNEDITED, np.uint16)
    names = dice.shuffled(_ROOMS) * 2
    vault = max(links, key=lambda room: _depth(links, room))
    blocks = {_LANDING: blocks_of(plans["landing"], style, landing_turns)}
    for room in links:
        blocks[room] = blocks_of(plans["vault" if room == vault else names.pop()], style, dice.below(4))
    for (x, z), room_ids in blocks.items():
        height, side, _ = room_ids.shape
        x, z = _REACH + x * _PITCH - side // 2, _REACH + z * _PITCH - side // 2
        ids[:height, z : z + side, x : x + side] = room_ids
    corridor = blocks_of(plans["corridor"], style, 0)
    for pair in links.items():
        first, last = sorted(pair)
        # One that runs east is drawn as one that runs south, with x and z exchanged.
        view, (x, z) = (ids, first) if first[0] == last[0] else (ids.transpose(0, 2, 1), first[::-1])
        x, z = _REACH + x * _PITCH, _REACH + z * _PITCH
        start, end = z + blocks[first].shape[1] // 2, z + _PITCH - blocks[last].shape[1] // 2
        view[: len(corridor), start + 1 : end, x - 2 : x + 3] = corridor[:, : end - start - 1]
        view[1:4, [start, end], x] = AIR
        view[4, [start, end], x] = style.id("k")
    return ids


def _links(dice: Dice) -> dict[Key, Key]:
    """A tree of five to seven rooms round the landing: for each, the room that it is reached from."""
    links: dict[Key, Key] = {}
    for _ in range(5 + dice.below(3)):
        rooms = [_LANDING, *links]
        ways = [((x + dx, z + dz), (x, z)) for x, z in rooms for dx, dz in _SIDES]
        room, parent = dice.choice([way for way in ways if way[0] not in rooms and max(map(abs, way[0])) <= 1])
        links[room] = parent
    return links


def _depth(links: dict[Key, Key], room: Key) -> int:
    return 0 if room == _LANDING else 1 + _depth(links, links[room])
