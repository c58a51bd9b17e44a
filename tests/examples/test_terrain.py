"""The floating islands, and the programs on the terrain page."""

import numpy as np
from manual import saved, snippet
from support import ROOT

from ecsworld.blocks.ids import BlockIds
from ecsworld.voxel.horizon.samplers import sampler_for
from ecsworld.voxel.horizon.tile import TileKey
from ecsworld.voxel.storage.store import VoxelStore

EXAMPLE = ROOT / "examples" / "floating_islands"


def test_the_player_starts_on_an_island_that_floats(new_game):
    game = new_game(scene=EXAMPLE.with_suffix(".toml"), plugins=[EXAMPLE.with_suffix(".py")], terrain=None)
    start = game.position
    game.tick(20)
    assert game.position == start and game.voxels.get(start - (0, 1, 0)) == "grass"
    sky = game.voxels.read((-40, 0, -40), (40, 255, 40))
    assert sky.mask("air", "water")[:, :60].all()
    for block in ("cherry_leaves", "sunstone", "poppy", "water[level=falling]"):
        assert sky.mask(block).any(), block
    # An island that was cut off at a chunk's border would end in a wall there.
    rock = sky.mask("stone").sum(axis=1)
    assert rock.max() > 15
    assert max(np.abs(np.diff(rock, axis=axis)).max() for axis in (0, 1)) < 15


def test_the_regions_program_blasts_builds_and_copies(new_game, tmp_path):
    voxels = new_game(plugins=[saved(tmp_path / "mine.py", snippet("terrain.md", "hut"))]).voxels
    assert [voxels.get((0, y, -20)) for y in (57, 58)] == ["stone", "air"]
    for x in (12, 22):
        assert [voxels.get((x, y, -16)) for y in (64, 65, 66, 68)] == ["air", "air", "oak_planks", "air"]


def test_the_dunes_program_has_boulders_there_and_on_any_terrain(new_game, tmp_path):
    for terrain, ground in (("dunes", "sand"), ("flat", "grass")):
        game = new_game(plugins=[saved(tmp_path / "mine.py", snippet("terrain.md", "dunes"))], terrain=terrain)
        land = game.voxels.read((-30, 50, -30), (30, 90, 30))
        assert land.mask(ground).any() and land.mask("mossy_cobblestone").sum() > 100


def test_the_highlands_program_has_far_land_that_agrees_with_its_chunks(new_game, tmp_path):
    plugin = saved(tmp_path / "mine.py", snippet("terrain.md", "highlands"))
    game = new_game(plugins=[plugin], terrain="highlands", seed=4)
    store, names = game.world.resource(VoxelStore), game.world.resource(BlockIds).states
    seen = set()
    for key in (TileKey(1, x, -x // 2) for x in range(-12, 12)):
        far, (xs, zs) = sampler_for(store.terrain).sample(key), key.coordinates()
        x, z, wet = xs[9, 20], zs[9, 20], far.liquids[9, 20]
        height, block = (far.liquid_heights[9, 20], wet) if wet else (far.heights[9, 20], far.blocks[9, 20])
        assert [game.voxels.get((x, y, z)) for y in (height - 1, height)] == [names[block].type.name, "air"]
        seen.add(names[block].type.name)
    assert {"water", "grass"} <= seen
