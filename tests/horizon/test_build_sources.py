"""Builds that come from a save, a scene or a plugin, and when the work is done."""

import shutil
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from command_line import SMALL, read, reds
from far_builds import boxes, ground, key_at, natural, surveyed, tile
from saved_worlds import sql

from ecsworld import Blocks, Terrains
from ecsworld.blocks.ids import BlockIds
from ecsworld.components.horizon import TileLand
from ecsworld.core.time import Time
from ecsworld.horizon.builds import saved_names
from ecsworld.horizon.builds.queue import ChunkQueue
from ecsworld.horizon.builds.survey import BuildSurvey
from ecsworld.horizon.patches import TilePatches
from ecsworld.maths import Vec3
from ecsworld.saves.storage.chunk_format import ChunkIndex
from ecsworld.saves.storage.errors import SaveError
from ecsworld.saves.storage.world_file import WorldFile
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.levelling import Pad

TOWER = (4001, 64, -4010), (4005, 163, -4006)
X, _, Z = TOWER[0]


@pytest.fixture
def saved(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    game.voxels.fill(*TOWER, "color_123456")
    game.voxels.set((X + 16, 64, Z), "color_fedcba")
    game.close()
    return tmp_path / "a.world"


def test_a_reopened_world_shows_its_builds_without_loading_them(new_game, saved):
    game = new_game(world=saved)
    game.voxels.set((0, 70, 0), "color_000001")  # It takes the id that the tower had.
    assert boxes(game, 5, X, Z) == [(*TOWER, "color_123456"), ((X + 16, 64, Z), (X + 16, 64, Z), "color_fedcba")]
    assert game.world.resource(VoxelStore).edits.in_memory((X >> 4, Z >> 4)) is None


def test_a_world_from_an_earlier_release_shows_its_builds(new_game, tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "saves" / "before_joins.world", tmp_path)
    game = new_game(world=path, terrain=None)
    found = [box for x in (-1, 0) for z in (-1, 0) for box in boxes(game, 0, x, z)]
    assert found and all(game.voxels.get(low) == name for low, _, name in found)


def test_a_damaged_chunk_hides_no_other(new_game, saved):
    sql(saved, "UPDATE chunks SET data = x'00' WHERE x = ?", X + 16 >> 4)
    assert boxes(new_game(world=saved), 5, X, Z) == [(*TOWER, "color_123456")]


def test_chunks_that_cannot_be_read_are_tried_again(new_game, saved, monkeypatch):
    def fail(file, key):
        raise SaveError("the disk is away")

    game = new_game(world=saved)
    with monkeypatch.context() as patch:
        patch.setattr(WorldFile, "read_chunk", fail)
        assert boxes(game, 5, X, Z) == [] and game.world.resource(BuildSurvey).pending == 0
    assert len(boxes(game, 5, X, Z)) == 2


def test_far_colours_are_rounded_before_they_use_up_the_near_world_s(new_game, saved, monkeypatch):
    monkeypatch.setattr(saved_names, "EXACT_COLORS", 1)
    assert [name for *_, name in boxes(new_game(world=saved), 5, X, Z)] == ["color_123456", "color_ffdbb6"]


def test_the_index_lists_its_chunks():
    index, keys = ChunkIndex(), {(0, 0), (31, 31), (-1, 32), (-33, -64), (62_500, -7)}
    for key in keys:
        index.add(key)
    assert sorted(index) == sorted(keys)


def test_a_scene_s_blocks_show_under_the_edits_and_go_with_the_scene_s(new_game, tmp_path):
    table = f"[[blocks]]\nfrom = {list(TOWER[0])}\nto = {list(TOWER[1])}\nblock = 'bricks'"
    (tmp_path / "scene.toml").write_text(table)
    game = new_game(scene=tmp_path / "scene.toml")
    assert boxes(game, 4, X, Z) == [(*TOWER, "bricks")]
    game.voxels.fill((X, 100, Z), TOWER[1], "air")
    assert boxes(game, 4, X, Z) == [(TOWER[0], (X + 4, 99, Z + 4), "bricks")]
    store = game.world.resource(VoxelStore)
    store.regenerate(store.landscape.overlay.set_stamps(type(store.landscape.overlay.stamps)()))
    assert not surveyed(game).tiles


def test_a_pad_levels_the_far_ground_and_clears_its_trees(new_game):
    game = new_game(terrain="default", seed=0)
    store, (x, z), key = game.world.resource(VoxelStore), (2336, 160), key_at(0, 2336, 160)
    top = int(ground(game, 0, x, z)[0]) + 5
    store.regenerate(store.landscape.set_pad("pad", Pad(top, x, z, 10, 10, 0)))
    assert [ground(game, level, x, z)[:2] for level in range(5)] == [(top + 1, "grass")] * 5
    surface = tile(game, key)
    real = [[store.landscape.surface(x + dx, z + dz) for dx in range(-14, 15, 2)] for dz in range(-14, 15, 2)]
    assert np.array_equal(surface.heights[19:48:2, 19:48:2], real)
    middles = (surface.boxes[:, :3] + surface.boxes[:, 3:6]) // 2 + (key.corner[0], 0, key.corner[1])
    assert 0 < len(middles) < len(natural(game, key).boxes) and (abs(middles[:, ::2] - (x, z)).max(1) > 10).all()
    store.regenerate(store.landscape.set_pad("pad", None))
    assert not surveyed(game).tiles


def test_a_plugin_s_generator_runs_only_on_the_main_thread_and_a_new_terrain_is_compared_anew(new_game):
    threads = set()

    def plateau(chunk):
        threads.add(threading.current_thread())
        chunk[chunk.y < 100] = "sand"

    def setup(app):
        app.resource(Terrains).add("plateau", plateau, surface=lambda x, z, noise: (100, "sand"))

    game = new_game(plugins=[setup], terrain="plateau")
    game.voxels.fill(*TOWER, "bricks")
    assert boxes(game, 3, X, Z) == [((X, 100, Z), TOWER[1], "bricks")] and threads == {threading.main_thread()}
    flat = game.world.resource(Terrains).recipe("flat", 1).make(0, game.world.resource(BlockIds))
    game.world.resource(VoxelStore).set_terrain(flat)
    assert boxes(game, 3, X, Z) == [(*TOWER, "bricks")]


def test_a_missing_plugin_s_block_shows_until_it_turns_out_to_be_a_plant(new_game, tmp_path):
    def setup(app):
        app.resource(Blocks).add("reed", texture="fern", shape="plant")

    game = new_game(world=tmp_path / "a.world", plugins=[setup])
    game.voxels.set((X, 64, Z), "reed")
    reed = game.world.resource(BlockIds).type("reed")
    game.close()
    game = new_game(world=tmp_path / "a.world")
    assert len(boxes(game, 0, X, Z)) == 1
    game.world.resource(BlockIds).define(reed)
    assert boxes(game, 0, X, Z) == []


def test_with_no_horizon_nothing_watches_or_is_summarised(game):
    game.voxels.fill(*TOWER, "bricks")
    game.tick()
    assert not game.world.resource(VoxelStore).edits.after_put and not game.world.resource(TilePatches).tiles


def test_in_real_time_the_work_is_spread_and_an_edit_made_meanwhile_is_not_missed(new_game, saved):
    game = new_game(world=saved)
    game.world.resource(Time).lockstep = False
    survey, patches = game.world.resource(BuildSurvey), game.world.resource(TilePatches)
    survey.update(Vec3(), time.perf_counter() + 60)
    assert survey.pending and not patches.tiles
    game.voxels.fill(*TOWER, "air")
    while survey.pending:
        survey.update(Vec3(), time.perf_counter() + 0.001)
        time.sleep(0.002)
    assert {key_at(level, X, Z) for level in range(9)} <= patches.changed
    game.world.resource(Time).lockstep = True
    assert [name for *_, name in boxes(game, 5, X, Z)] == ["color_fedcba"]


def test_a_picture_of_a_world_that_is_only_read_shows_a_far_tower(new_game, ecsworld, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    game.voxels.fill((-20, 64, -420), (20, 160, -400), "color_ff0000")
    game.close()
    before = (tmp_path / "a.world").read_bytes()
    view = "--radius", "1", "--horizon", "768", "--look-at", "0,110,-400"
    ecsworld("screenshot", "--world", "a.world", *view, *SMALL, "-o", "a.png")
    assert reds(read(tmp_path / "a.png"))[36, 48] and (tmp_path / "a.world").read_bytes() == before


def test_settling_waits_for_an_edit_to_reach_its_tile(new_game):
    game = new_game(horizon=256, draw=True)
    game.voxels.fill((130, 64, 130), (134, 99, 134), "bricks")
    game.settle()
    lands = [land.surface.boxes for _, (land,) in game.world.query(TileLand)]
    assert {tuple(box[3:6] - box[:3]) for land in lands for box in land} == {(5, 36, 5)}


def test_the_nearest_tile_that_is_not_busy_comes_first():
    queue = ChunkQueue()
    queue.extend([(400, 0), (1, 1), (40, 0), (0, 0), (-80, 0)])
    assert queue.pop_nearest(Vec3(), {(0, 0)}) == ((10, 0), [(40, 0)])
    assert queue.pop_nearest(Vec3(), ()) == ((0, 0), [(0, 0), (1, 1)])
    assert queue.pop_nearest(Vec3(6000, 0, 0), ()) == ((100, 0), [(400, 0)])
