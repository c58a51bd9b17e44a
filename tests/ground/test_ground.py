"""Resting props on the terrain, and levelling it under them."""

import numpy as np
import pytest
from gltf_fixtures import Builder

from ecsworld import Props, Vec3
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Transform
from ecsworld.voxel.storage.store import VoxelStore

FOREST = (-72, -52)
"""A wooded hillside, with seed 0."""


@pytest.fixture
def open_scene(tmp_path, new_game):
    """Props of a model that is 8 across and 3 tall, and whose lowest point is 1 below its origin."""
    builder = Builder()
    builder.show(POSITION=[(-4, -1, -4), (4, -1, 4), (4, 2, -4)])
    builder.write(tmp_path / "hut.glb")

    def open_scene(*props, terrain="default", player=FOREST):
        entries = "".join(f'[[props]]\nmodel = "hut.glb"\ncollider = "none"\n{prop}\n' for prop in props)
        (tmp_path / "scene.toml").write_text(f"[player]\nposition = {list(player)}\n{entries}")
        return new_game(scene=tmp_path / "scene.toml", terrain=terrain, radius=2)

    return open_scene


def placed(game, name):
    return game.world.get(game.world.resource(Props).find(name), Transform)


def region(game, centre, reach):
    """Block names, indexed [x, z, y]."""
    names = np.array([state.type.name for state in game.world.resource(BlockIds).states])
    store, span = game.world.resource(VoxelStore), range(-reach, reach + 1)
    dense = {}

    def pillar(x, z):
        if (x >> 4, z >> 4) not in dense:
            dense[x >> 4, z >> 4] = store.column((x >> 4, z >> 4)).dense()
        return dense[x >> 4, z >> 4][:, z & 15, x & 15]

    return names[[[pillar(centre[0] + x, centre[1] + z) for z in span] for x in span]]


def tops(blocks):
    ground = np.isin(blocks, ("grass", "dirt", "stone", "sand", "gravel", "clay"))
    return 255 - ground[..., ::-1].argmax(axis=2)


def test_a_prop_rests_under_a_tree_and_not_on_it(open_scene):
    blocks = region(open_scene(), FOREST, 8)
    x, z = np.argwhere(np.char.endswith(blocks, "_leaves").any(axis=2))[0]
    game = open_scene(f'name = "a"\nposition = [{FOREST[0] + x - 7.5}, {FOREST[1] + z - 7.5}]')
    assert placed(game, "a").position.y == tops(blocks)[x, z] + 1 + 1


def test_over_water_it_rests_on_the_surface(open_scene):
    x, z, y = np.argwhere(region(open_scene(terrain="classic"), (0, 0), 30) == "water")[-1]
    game = open_scene(f'name = "a"\nposition = [{x - 29.5}, {z - 29.5}]', terrain="classic")
    assert (y, placed(game, "a").position.y) == (64, 64.875 + 1)


def test_the_height_is_the_same_however_far_the_player_is(open_scene):
    prop = 'name = "a"\nposition = [9000000, -52]'
    assert placed(open_scene(prop), "a").position == placed(open_scene(prop, player=(9000000, -52)), "a").position


def test_levelling_flattens_clears_whole_trees_and_blends(open_scene):
    before = region(open_scene(), FOREST, 30)
    game = open_scene(f'name = "a"\nposition = {list(FOREST)}\nlevel_ground = true')
    after, under = region(game, FOREST, 30), np.s_[26:34, 26:34]
    assert np.ptp(tops(before)[under]) > 0 and np.char.endswith(before[under], "_leaves").any()
    floor = int(placed(game, "a").position.y) - 1
    assert (tops(after)[under] == floor - 1).all() and (after[under][..., floor - 1] == "grass").all()
    assert (after[under][..., floor : floor + 3] == "air").all()
    near = tops(after)[22:38, 22:38]
    assert max(np.abs(np.diff(near, axis=axis)).max() for axis in (0, 1)) <= 1
    assert (after[0] == before[0]).all()
    logs = np.argwhere(np.char.endswith(after, "_log"))
    for leaf in np.argwhere(np.char.endswith(after[10:-10, 10:-10], "_leaves")) + np.array((10, 10, 0)):
        assert np.abs(logs - leaf).max(axis=1).min() <= 4, "a canopy was left without its trunk"
    assert game.position.y == floor


@pytest.mark.parametrize("levels", ["false", "true"])
def test_a_prop_that_sinks_leaves_the_ground_where_it_was(open_scene, levels):
    game = open_scene(f'name = "a"\nposition = {list(FOREST)}\nlevel_ground = {levels}\nsink = 1.75', terrain="flat")
    assert placed(game, "a").position.y == 64 + 1 - 1.75
    assert (tops(region(game, FOREST, 3)) == 63).all()


def test_moving_the_prop_restores_the_hill_and_keeps_the_players_blocks(open_scene):
    expected = region(open_scene(), FOREST, 14)
    game = open_scene(f'name = "a"\nposition = {list(FOREST)}\nlevel_ground = true')
    floor = int(placed(game, "a").position.y) - 1
    # Writing air where there is already air is an edit too.
    for x in range(-4, 4):
        for y, block in ((floor, "air"), (floor - 1, "bricks")):
            game.voxels.set((FOREST[0] + x, y, FOREST[1]), block)
            expected[14 + x, 14, y] = block
    placed(game, "a").position += Vec3(200, 0, 0)
    game.settle()
    assert (region(game, FOREST, 14) == expected).all()
    assert game.voxels.get((FOREST[0] + 200, floor - 1, FOREST[1])) != "air"
    game.world.despawn(game.world.resource(Props).find("a"))
    game.settle()
    assert not game.world.resource(VoxelStore).landscape.is_levelled((FOREST[0] + 200 >> 4, FOREST[1] >> 4))


def test_a_prop_beside_a_levelled_one_stands_on_its_pad_in_either_order(open_scene):
    house = 'name = "house"\nposition = [0, 71, 0]\nlevel_ground = true'
    barrel = 'name = "barrel"\nposition = [4.5, 0.5]'
    for props in ((house, barrel), (barrel, house)):
        game = open_scene(*props, terrain="flat", player=(2, 2))
        assert (placed(game, "barrel").position.y, game.position.y) == (71, 70)
        assert [game.voxels.get((0, y, 0)) for y in (70, 69, 68, 64)] == ["air", "grass", "dirt", "stone"]


def test_a_pad_in_the_void_makes_its_own_floor(open_scene):
    game = open_scene("position = [0, 71, 0]\nlevel_ground = true", terrain="void", player=(0, 80, 0))
    assert [game.voxels.get(cell) for cell in ((0, 70, 0), (0, 69, 0), (9, 69, 0))] == ["air", "stone", "air"]
