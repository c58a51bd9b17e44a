"""Nothing leaves a player inside blocks."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsworld import Commands, Time, Vec3
from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Player, Transform
from ecsworld.physics.depenetration import push_out_of_boxes
from ecsworld.physics.sweep import overlaps, standing_box


def is_buried(game, entity=None):
    entity = game.player if entity is None else entity
    body = game.world.get(entity, Body)
    box = standing_box(game.world.get(entity, Transform).position, body.width, body.height)
    return any(overlaps(box, other) for other in game.world.resource(Solids).boxes(box))


def test_falling_sand_buries_no_player_and_no_creature_for_even_a_tick(game):
    second = game.world.spawn(Transform((6.5, 64, 0.5)), Body(), Player())
    sheep = game.world.spawn(Transform((3.5, 64, 0.5)), Body(width=0.9, height=1))
    game.voxels.fill((-1, 67, -1), (7, 69, 1), "sand")
    for _ in range(30):
        game.tick()
        assert not any(is_buried(game, entity) for entity in (game.player, second, sheep))
    assert game.voxels.get((0, 64, 0)) == "sand"


@pytest.mark.parametrize("flying", [False, True])
def test_a_teleport_into_rock_ends_in_the_first_room_above_that_is_not_lava(game, flying):
    game.world.get(game.player, Player).flying = flying
    game.voxels.fill((0, 20, 0), (0, 22, 0), "lava")
    game.voxels.set((0, 30, 0), "air")
    game.voxels.fill((0, 40, 0), (0, 41, 0), "air")
    game.teleport((0.5, 10, 0.5))
    game.tick()
    assert game.position == Vec3(0.5, 40, 0.5)


def test_tp_says_where_it_found_room_even_in_land_that_is_not_loaded(game):
    assert game.world.resource(Commands).run("/tp 900.5 30 0.5") == "You are at 900.5, 64.0, 0.5."


@pytest.mark.parametrize(("block", "top"), [("stone", 81), ("oak_slab", 80.5), ("glass", 81)])
def test_a_player_on_a_pillar_is_lifted_and_not_pushed_off(game, block, top):
    game.voxels.fill((0, 64, 0), (0, 79, 0), "stone")
    game.teleport((0.5, 80, 0.5))
    game.tick()
    game.voxels.set((0, 80, 0), block)
    game.tick()
    assert game.position == Vec3(0.5, top, 0.5)


def test_a_player_in_a_corridor_steps_aside_within_it_even_while_paused(game):
    game.voxels.fill((0, 61, -1), (0, 62, 0), "air")
    game.teleport((0.5, 61, 0.5))
    game.tick()
    game.world.resource(Time).paused = True
    game.voxels.set((0, 62, 0), "bricks")
    game.tick()
    assert tuple(game.position) == pytest.approx((0.5, 61, -0.3))


def test_a_body_that_a_plugin_puts_in_the_ground_stays_there(game):
    mole = game.world.spawn(Transform((3.5, 60, 0.5)), Body(floats=True))
    game.voxels.set((3, 64, 0), "stone")
    game.tick(2)
    assert game.world.get(mole, Transform).position.y == 60


def test_a_world_that_was_saved_with_the_player_in_rock_opens_with_them_out(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    game.teleport((0.5, 20, 0.5))
    game.close()
    assert new_game(world=tmp_path / "a.world").position == Vec3(0.5, 64, 0.5)


@pytest.mark.parametrize(("start", "end"), [(10, 64), (50, 50)])
def test_a_scene_starts_out_of_the_rock_once_its_floors_are_levelled(new_game, tmp_path, start, end):
    x = 0.5 if start == end else 40.5
    well = '[[props]]\nmodel = "ecsworld:well"\nposition = [0, 50, 0]\nlevel_ground = true\ncollider = "none"'
    (tmp_path / "s.toml").write_text(f"[player]\nposition = [{x}, {start}, 0.5]\n{well}")
    assert new_game(scene=tmp_path / "s.toml").position == Vec3(x, end, 0.5)


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.floats(0.1, 2.5), st.floats(0.1, 3), st.sampled_from([0, 1e7]))
def test_a_body_of_any_size_finds_room_among_any_boxes(seed, width, height, far):
    random = np.random.default_rng(seed)
    lows = random.integers(-3, 4, (150, 3)) + np.array((far, 0, far))
    boxes = np.hstack([lows, lows + random.choice([0.5, 1], (150, 3))]).tolist()
    start = Vec3(*random.uniform(-1, 1, 3)) + Vec3(far, 0, far)
    box = standing_box(push_out_of_boxes(lambda region: boxes, start, width, height), width, height)
    assert not any(overlaps(box, other) for other in boxes)
