"""What the generators make."""

import hashlib
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from voxel_scenes import BLOCKS

from ecsworld.voxel.terrain.base import seed_number
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.land import SEA
from ecsworld.warmup import warm_up

NAMES = np.array([state.type.name for state in BLOCKS.states])


@pytest.fixture(scope="module")
def terrain():
    warm_up()
    return DefaultTerrain(0, BLOCKS.id)


def patch(terrain, left, near, side):
    """Block ids, indexed [y, z, x]."""
    return np.block([[terrain.column(left + x, near + z).dense() for x in range(side)] for z in range(side)])


def ending(suffix):
    return np.char.endswith(NAMES, suffix)


def test_a_seed_gives_the_same_blocks_on_any_thread_and_in_any_order(terrain):
    keys = [(x, z) for x in range(-4, 4) for z in (-3, 0, 625_000)]
    again = DefaultTerrain(0, BLOCKS.id)
    with ThreadPoolExecutor(4) as pool:
        others = list(pool.map(lambda key: again.column(*key), reversed(keys)))
    assert all(terrain.column(*key).equals(other) for key, other in zip(reversed(keys), others, strict=True))
    assert not DefaultTerrain(1, BLOCKS.id).column(0, 0).equals(terrain.column(0, 0))


def test_the_default_terrain_has_not_changed(terrain):
    """A seed must give one world on every machine. Better terrain belongs in a new generator."""
    digest = hashlib.sha256()
    for key in ((0, 0), (-4, -3), (9, -7), (40, 40), (625_000, -625_000)):
        digest.update(" ".join(NAMES[terrain.column(*key).dense().ravel()]).encode())
    assert digest.hexdigest()[:16] == "f2fd54e3b1156783"


def test_the_default_terrain_has_every_kind_of_place(terrain):
    found, highest, deepest_sea, cliffs, caves = Counter(), 0, 0, 0, 0
    for x in range(-90, 90, 6):
        for z in range(-90, 90, 6):
            blocks = terrain.column(x, z).dense()
            found.update(NAMES[np.unique(blocks)].tolist())
            tops = 255 - np.isin(blocks, [BLOCKS.id("stone"), BLOCKS.id("snow")])[::-1].argmax(axis=0)
            highest, cliffs = (
                max(highest, tops.max()),
                cliffs + (np.abs(np.diff(tops[tops.min(axis=1) > 90])) >= 4).any(),
            )
            deepest_sea = max(deepest_sea, (blocks == BLOCKS.id("water")).sum(axis=0).max())
            caves += (blocks[10:35] == 0).any()
    trees = {f"{kind}_leaves" for kind in ("oak", "birch", "spruce", "cherry", "maple")}
    ores = {f"{kind}_ore" for kind in ("coal", "copper", "iron", "gold", "diamond")}
    others = {"water", "sand", "cactus", "snow", "ice", "lava", "tall_grass", "poppy", "daisy", "crystal"}
    assert trees | ores | others <= set(found)
    assert highest > 150 and deepest_sea > 15 and cliffs > 5 and caves > 300


def test_trees_cross_chunk_borders_whole(terrain):
    blocks = patch(terrain, -6, -5, 4)
    leaves, logs = ending("_leaves")[blocks], np.argwhere(ending("_log")[blocks])
    # A canopy cut at a border would show as a flat wall there: leaves on one side and none on the other.
    walls = (leaves[:, :, 1:] != leaves[:, :, :-1]).sum(axis=(0, 1))
    assert walls[15::16].min() > 0 and walls[15::16].mean() < 1.6 * walls.mean()
    for leaf in np.argwhere(leaves[:, 8:-8, 8:-8])[::7] + np.array((0, 8, 8)):
        assert np.abs(logs - leaf).max(axis=1).min() <= 4


def test_water_never_hangs_beside_air_and_plants_never_float(terrain):
    for corner in ((-4, -4), (3, -6), (30, 11)):
        blocks = patch(terrain, *corner, 4)
        water, air, plants = blocks == BLOCKS.id("water"), blocks == 0, blocks == BLOCKS.id("tall_grass")
        for axis in (1, 2):
            wet, dry = np.moveaxis(water, axis, 0), np.moveaxis(air, axis, 0)
            assert not (wet[1:] & dry[:-1]).any() and not (wet[:-1] & dry[1:]).any()
        assert not (water[1:] & air[:-1]).any()
        assert (blocks[:-1][plants[1:]] == BLOCKS.id("grass")).all()


@pytest.mark.parametrize("seed", [*range(8), -1, 2**63 - 1, seed_number("a meadow")])
def test_the_spawn_is_on_dry_open_grass_at_the_origin(terrain, seed):
    terrain = DefaultTerrain(seed, BLOCKS.id)
    x, y, z = terrain.spawn().position
    blocks = NAMES[patch(terrain, -1, -1, 2)]
    assert (x, z) == (0.5, 0.5) and y > SEA + 1
    assert blocks[y - 1, 16, 16] == "grass" and (blocks[y + 2 :, 10:22, 10:22] == "air").all()


def test_classic_terrain_follows_its_formula_with_the_public_noise(terrain):
    from opensimplex import OpenSimplex

    noise, blocks = OpenSimplex(7), NAMES[ClassicTerrain(7, BLOCKS.id).column(-2, 3).dense()]
    for x, z in np.ndindex(16, 16):
        octaves = (noise.noise2((x - 32) * 0.03 * 2**n, (z + 48) * 0.03 * 2**n) / 2**n for n in range(4))
        top = math.floor(64 + 16 * sum(octaves))
        expected = ["dirt"] * top + ["grass" if top >= 64 else "dirt"] + ["water"] * (64 - top)
        assert blocks[:, z, x].tolist() == expected + ["air"] * (256 - len(expected))


def test_a_text_seed_is_hashed_unless_it_is_a_number():
    assert seed_number("7") == seed_number(7) == 7
    assert seed_number("abc") == int.from_bytes(bytes.fromhex("ba7816bf8f01cfea"), signed=True)
