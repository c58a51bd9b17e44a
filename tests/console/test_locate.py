"""/locate, and walking through what it finds."""

import math
import re

import numpy as np
import pytest

from ecsworld import Commands, EcsworldError, Navigation, Terrains
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.sites.block_ids import built_in_ids
from ecsworld.voxel.terrain.version_2 import sites_of

MIDDLE = np.array([0.5, 0, 0.5])
WAYS = {"north": (0, 0, -1), "east": (1, 0, 0), "south": (0, 0, 1), "west": (-1, 0, 0)}


def locate(game, kind):
    answer = game.world.resource(Commands).run(f"/locate {kind}")
    found = re.fullmatch(rf"The nearest {kind} is at (\S+) (\S+) (\S+), (\d+) blocks to the ([a-z-]+)\.", answer)
    return tuple(map(int, found.groups()[:3])), int(found[4]), found[5]


def blocks_in(site):
    """Its doors' lower halves, gates and chests: the cell, and the state."""
    states = built_in_ids().states
    wanted = np.zeros(UNEDITED + 1, bool)
    wanted[: len(states)] = [it.type.shape in ("door", "gate") or it.type.name == "old_chest" for it in states]
    for part in site.parts:
        for y, z, x in np.argwhere(wanted[part.ids]).tolist():
            if (state := states[part.ids[y, z, x]]).properties.get("half") != "upper":
                yield tuple(np.add(part.corner, (x, y, z)).tolist()), state


def out_of_reach(game, site):
    """The doors that cannot be walked through from the site's position, and the chests that cannot be walked up to."""
    game.teleport(start := np.add(site.position, MIDDLE))
    game.settle()
    goals = []
    for cell, state in blocks_in(site):
        if "open" in state.properties:
            game.voxels.set(cell, str(state).replace("open=false", "open=true"))
        goals.append((np.add(cell, WAYS[state.properties["facing"]]) + MIDDLE, state))
    game.tick()
    assert goals
    path = game.world.resource(Navigation).path
    return [(goal, str(state)) for goal, state in goals if path(start, goal) is None or path(goal, start) is None]


def test_it_answers_with_a_place_from_which_every_door_and_chest_can_be_reached(new_game):
    game = new_game(terrain="default", seed=1, radius=4)
    sites = sites_of(game.world.resource(VoxelStore).terrain)
    answers = {kind: locate(game, kind) for kind in ("village", "ruin", "dungeon")}
    assert answers["village"][2] == "north-west"
    for kind, (position, distance, _) in answers.items():
        assert distance == pytest.approx(math.hypot(*position[::2]), abs=2)
        assert out_of_reach(game, sites.nearest(kind, 0, 0)) == []
        assert locate(game, kind)[:2] == (position, 1)


def test_the_chest_in_each_kind_of_ruin_can_be_reached(new_game):
    game = new_game(terrain="default", seed=1, radius=2)
    sites = sites_of(game.world.resource(VoxelStore).terrain)
    found = (sites.site_in((x, z)) for x in range(-3, 3) for z in range(-3, 3))
    ruins = {site.parts[-1].ids.size: site for site in found if site and site.kind == "ruin"}
    assert len(ruins) == 3
    assert [out_of_reach(game, site) for site in ruins.values()] == [[]] * 3


def test_it_works_under_a_decorator(new_game):
    def setup(app):
        app.resource(Terrains).decorate(lambda chunk: None)

    assert 300 < locate(new_game(terrain="default", plugins=[setup]), "village")[1] < 600


def test_it_says_when_the_terrain_has_none_or_the_kind_is_unknown(game):
    with pytest.raises(EcsworldError, match=r"This world has no ruins\. Only the default terrain"):
        locate(game, "ruin")
    with pytest.raises(EcsworldError, match=r"village.*ruin.*dungeon"):
        locate(game, "castle")
