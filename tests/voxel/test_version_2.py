"""Version 2 of the default terrain against version 1, and the biomes of both."""

import functools
import math
from collections import Counter, defaultdict

import numpy as np
import pytest
from voxel_scenes import BLOCKS

from ecsworld import Blocks, EcsworldError, Terrains
from ecsworld.voxel.terrain.biomes import BIOMES, biome_at
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.ground_survey import CLEAR, survey_ground
from ecsworld.voxel.terrain.land import SEA
from ecsworld.voxel.terrain.version_2 import DefaultTerrain2

SEEDS = (0, 7, -(2**63))
ROCKS = ("granite", "slate", "marble", "limestone", "basalt")
ORES = ("coal_ore", "copper_ore", "iron_ore")
CORALS = ("red_coral", "yellow_coral", "blue_coral")
SEA_PLANTS = ("seagrass", "kelp", *CORALS)
WIDE = [(x, z) for x in range(-120, 120, 19) for z in range(-120, 120, 19)]
NAMES = np.array([state.type.name for state in BLOCKS.states])
GROUND = np.array([state.solid and not state.type.tree for state in BLOCKS.states])


@functools.cache
def versions(seed):
    return DefaultTerrain(seed, BLOCKS.id), DefaultTerrain2(seed, BLOCKS.id)


def wild(seed):
    """Each chunk in both versions, without version 2's buildings."""
    for key in WIDE if seed == 0 else WIDE[::4]:
        yield key, *(DefaultTerrain.column(terrain, *key).dense() for terrain in versions(seed))


@functools.cache
def any_of(*names):
    return np.isin(NAMES, names)


def tops(cells):
    return 255 - GROUND.take(cells[::-1]).argmax(axis=0)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_only_turns_stone_to_rock_and_grows_plants_so_ground_water_and_spawn_stay(seed):
    assert versions(seed)[0].spawn() == versions(seed)[1].spawn()
    found = Counter()
    for _, old, new in wild(seed):
        y, z, x = np.nonzero(old != new)
        was, now, depth = old[y, z, x], new[y, z, x], tops(old)[z, x] - y
        rock = any_of("stone")[was] & any_of(*ROCKS, *ORES)[now] & (depth > 0)
        rooted = GROUND[new[y - 1, z, x]] | (any_of("kelp")[now] & (new[y - 1, z, x] == now))
        sea = any_of("water")[was] & any_of(*SEA_PLANTS)[now] & rooted & (y < SEA)
        bush = ~GROUND[was] & (now == BLOCKS.id("berry_bush[ripe=true]")) & any_of("grass")[new[y - 1, z, x]]
        assert (rock | sea | bush).all()
        assert (y[any_of("slate", "basalt")[now]] < 26).all()
        found.update(NAMES[np.unique(now)].tolist())
    assert found.keys() >= {*ROCKS, *ORES, *((*SEA_PLANTS, "berry_bush") if seed == 0 else ())}


@pytest.mark.parametrize("seed", SEEDS)
def test_within_300_blocks_the_dry_surface_and_its_cliffs_are_those_of_version_1(seed):
    for key in [(x, z) for x in (-19, -9, 0, 8, 18) for z in (-19, -12, -5, 0, 9, 18)]:
        old, new = (terrain.column(*key).dense() for terrain in versions(seed))
        z, x = np.indices((18, 18)).reshape(2, -1) - 1
        uncarved = survey_ground(versions(seed)[0], x + 16 * key[0], z + 16 * key[1])[1].reshape(18, 18)
        foot = np.min([uncarved[2:, 1:-1], uncarved[:-2, 1:-1], uncarved[1:-1, 2:], uncarved[1:-1, :-2]], axis=0)
        seen = (np.arange(256)[:, None, None] >= np.minimum(tops(old), foot)) & ~any_of(*SEA_PLANTS).take(new)
        assert np.array_equal(old[seen], new[seen])


def test_lava_lies_in_basalt_and_coral_in_warm_shallows():
    beds, shores = Counter(), Counter()
    for (x, z), _, new in wild(0):
        beds.update(NAMES[new[:8][any_of("lava").take(new[1:9])]].tolist())
        if (coral := any_of(*CORALS).take(new)).any():
            assert np.nonzero(coral)[0].min() > SEA - 12
            shores.update(biome_at(versions(0)[1], x * 16 + dx, z * 16 + dz) for dx in (-30, 30) for dz in (-30, 30))
    assert beds["basalt"] > 20 * (beds["slate"] + beds["stone"] + 1)
    assert shores["desert"] > 0 == shores["snow"]


def test_common_ores_show_in_shallow_caves_and_rare_ones_deep_down():
    shallow, deep, chunks = [Counter(), Counter()], Counter(), 0
    for _, *both in wild(0):
        if (top := tops(both[0])).min() >= SEA:
            chunks += 1
            for cells, counts in zip(both, shallow, strict=True):
                y, z, x = np.nonzero((cells[1:] == 0) & (cells[:-1] != 0))
                counts.update(NAMES[cells[y, z, x][top[z, x] - y < 24]].tolist())
            deep.update(NAMES[both[1][:35][any_of("gold_ore", "diamond_ore").take(both[1][:35])]].tolist())
    for ore in ORES:
        assert shallow[1][ore] > max(2 * shallow[0][ore], chunks / 4)
    assert deep["gold_ore"] > 10 * chunks and deep["diamond_ore"] > 4 * chunks


def test_a_biome_is_what_a_player_sees_there_in_either_version():
    old, new = versions(0)
    x, z = np.random.default_rng(0).integers(-3000, 3000, (2, 4000))
    state, top, block = survey_ground(new, x, z)
    ground, heights = defaultdict(set), defaultdict(list)
    for row, place in enumerate(zip(x.tolist(), z.tolist(), strict=True)):
        biome = biome_at(new, *place)
        assert biome == biome_at(old, *place) and (biome == "sea") == (top[row] <= SEA)
        heights[biome].append(top[row])
        if state[row] == CLEAR:
            ground[biome].add(str(NAMES[block[row]]))
    assert heights.keys() == set(BIOMES) and min(heights["mountains"]) > 85 and max(heights["beach"]) < SEA + 5
    assert {biome: blocks - {"stone", "sandstone"} for biome, blocks in ground.items()} == {
        **dict.fromkeys(("plains", "forest", "mountains"), frozenset({"grass"})),
        "desert": {"sand"},
        "beach": {"sand", "gravel"},
        "snow": {"snow", "snowy_grass"},
    }
    wooded = defaultdict(list)
    for key in WIDE:
        wooded[biome_at(old, key[0] * 16 + 8, key[1] * 16 + 8)].append(key)
    leaves = np.char.endswith(NAMES, "_leaves")
    forest, plains = (
        np.mean([leaves.take(old.column(*key).dense()).sum() for key in wooded[biome]])
        for biome in ("forest", "plains")
    )
    assert forest > 4 * plains


def test_a_decorated_world_has_its_biomes_and_its_rocks_whatever_a_plugin_calls_its_blocks(new_game):
    def setup(app):
        app.resource(Terrains).decorate(lambda chunk: None)
        app.resource(Blocks).add("slate", "red")

    game = new_game(terrain="default", seed=0, plugins=[setup])
    terrains = game.world.resource(Terrains)
    places = [(x - 0.5, 2000) for x in range(-3000, 3000, 100)]
    found = [terrains.biome(x, z) for x, z in places]
    assert found == [biome_at(versions(0)[0], math.floor(x), z) for x, z in places] and len(set(found)) > 3
    slates = {name for name in game.voxels.read((0, 0, 0), (15, 20, 15)).palette if "slate" in name}
    assert slates == {"ecsworld:slate"}


def test_other_terrains_have_no_biome_and_a_bad_place_is_refused(game):
    terrains = game.world.resource(Terrains)
    assert terrains.biome(3, np.float32(-4.5)) == ""
    for bad in ("3", None, (1, 2), math.nan, math.inf, 10**9, np.zeros(2), 1j):
        with pytest.raises(EcsworldError, match="biome takes an x and a z"):
            terrains.biome(0, bad)
