"""A scene's [[blocks]]: a layer between the generated land and the edits."""

import re

import numpy as np
import pytest
from build_steps import build
from live_scenes import Live, prop
from manual import snippet

from ecsworld import Blocks
from ecsworld.voxel.storage.store import VoxelStore


def box(low, high, block, more=""):
    return f'[[blocks]]\nfrom = {list(low)}\nto = {list(high)}\nblock = "{block}"\n{more}\n'


@pytest.fixture
def live(tmp_path, new_game):
    return Live(tmp_path, new_game)


def cells_of(game, block, low=(-24, 50, -24), high=(24, 80, 24)):
    region = game.voxels.read(low, high)
    return region.positions(region.mask(block))


def test_a_box_fills_both_corners_in_any_order_across_chunks_and_later_ones_win(live):
    game = live.open(box((17, 66, 3), (-2, 64, 5), "bricks") + box((0, 65, 4), (16, 65, 4), "air"))
    filled = {(x, y, z) for x in range(-2, 18) for y in (64, 65, 66) for z in (3, 4, 5)}
    assert set(cells_of(game, "bricks")) == filled - {(x, 65, 4) for x in range(17)}
    assert not game.world.resource(VoxelStore).edits.unsaved


def test_it_is_there_beyond_the_loaded_chunks(live):
    game = live.open(box((9_000_000, 70, -9_000_000), (9_000_001, 70, -9_000_000), "red_wool"))
    assert [game.voxels.get((9_000_000 + x, 70, -9_000_000)) for x in range(3)] == ["red_wool", "red_wool", "air"]


def test_edits_stay_on_top_through_a_reload_and_a_save_that_holds_nothing_else(live):
    world = live.folder / "a.world"
    game = live.open(box((2, 64, 2), (4, 64, 2), "bricks"), world=world)
    game.voxels.set((3, 64, 2), "air")
    game.voxels.set((4, 64, 2), "red_wool")
    live.save(box((3, 64, 2), (5, 64, 2), "glass"))
    assert [game.voxels.get((x, 64, 2)) for x in range(2, 6)] == ["air", "air", "red_wool", "glass"]
    game.close()
    game = live.open(None, world=world)
    assert [game.voxels.get((x, 64, 2)) for x in range(2, 6)] == ["air", "air", "red_wool", "glass"]
    game.close()
    game = live.open("# No blocks.", world=world)
    assert [game.voxels.get((x, 64, 2)) for x in range(2, 6)] == ["air", "air", "red_wool", "air"]


def test_a_reload_generates_only_the_chunks_that_it_changes(live):
    first = box((-10, 64, -10), (-9, 64, -9), "bricks")
    game, loaded = live.open(first), []
    game.world.resource(VoxelStore).after_load.append(loaded.append)
    live.save(box((5, 64, 5), (6, 64, 6), "red_wool") + first + prop())
    assert loaded == [(0, 0)]


def test_a_mix_has_its_shares_and_the_same_cells_in_every_release(live):
    game = live.open(box((-20, 63, -20), (19, 63, 19), "75%stone,25%gravel"))
    gravel = cells_of(game, "gravel", (-20, 63, -20), (19, 63, 19))
    assert 350 < len(gravel) < 450 and len(cells_of(game, "stone", (-20, 63, -20), (19, 63, 19))) == 1600 - len(gravel)
    assert [z for x, _, z in gravel if x == 0] == [-18, -17, -16, -10, -8, -6, -4, -2, -1, 1, 4, 8, 17]


def test_a_box_repeats(live):
    game = live.open(box((2, 64, 2), (2, 64, 2), "red_wool", "repeat = { count = [2, 2, 1], step = [-18, 3, 0] }"))
    assert cells_of(game, "red_wool") == [(-16, 64, 2), (-16, 67, 2), (2, 64, 2), (2, 67, 2)]


def test_fences_join_and_doors_and_beds_are_whole_across_chunks(live):
    fence = box((14, 64, 3), (17, 64, 3), "oak_fence") + box((18, 64, 3), (18, 64, 3), "stone")
    doors = box((5, 64, 5), (6, 64, 5), "oak_door") + box((6, 64, 5), (6, 64, 5), "air")
    game = live.open(fence + doors + box((15, 64, 8), (15, 64, 8), "bed[facing=east]"))
    arms = [game.voxels.properties((x, 64, 3)) for x in range(14, 18)]
    assert [(arm["west"], arm["east"]) for arm in arms] == [("false", "true")] + [("true", "true")] * 3
    assert cells_of(game, "oak_door") == [(5, 64, 5), (5, 65, 5)]
    assert cells_of(game, "bed") == [(15, 64, 8), (16, 64, 8)]


def test_a_room_under_the_sea_is_dry_and_no_plant_outlasts_its_ground(live):
    land = live.open("# Bare.", terrain="classic", radius=2).voxels.read((-32, 40, -32), (31, 100, 31))
    x, y, z = land.positions(land.mask("water"))[0]
    game = live.open(box((x - 1, y - 2, z - 1), (x + 1, y, z + 1), "air"), terrain="classic")
    around = game.voxels.read((x - 2, y - 2, z - 2), (x + 2, y + 1, z + 2)).mask("water")
    assert not around[1:-1, :, 1:-1].any() and not around[1:-1, :-1].any() and not around[:, :-1, 1:-1].any()

    land = live.open("# Bare.", terrain="default").voxels.read((-16, 60, -16), (15, 110, 15))
    x, y, z = land.positions(land.mask("tall_grass"))[0]
    for ground, plant in (("air", "air"), ("cobblestone", "air"), ("grass", "tall_grass")):
        assert live.open(box((x, y - 1, z), (x, y - 1, z), ground), terrain="default").voxels.get((x, y, z)) == plant


def test_the_player_and_props_stand_on_it_and_follow_it(live, new_game):
    rest = "[player]\nposition = [0.5, 0.5]\n" + prop("crate", position=[3, 3])
    live.path.write_text(box((-5, 20, -5), (5, 20, 5), "stone") + rest)
    live.game = game = new_game(scene=live.path, terrain="void")
    live.world = game.world
    assert (game.position.y, live.place("crate")[1]) == (21, 21)
    live.save(box((-5, 20, -5), (5, 21, 5), "stone") + rest)
    assert (game.position.y, live.place("crate")[1]) == (22, 22)


def test_a_prop_that_levels_stands_on_a_box(live):
    live.open(box((2, 64, 2), (12, 67, 12), "bricks") + prop("house", position=[7, 7], level_ground="true"))
    assert live.place("house")[1] == 68


def test_a_room_is_dark_and_a_lamp_block_lights_it(live):
    game = live.open(box((2, 50, 2), (30, 53, 8), "air") + box((3, 50, 3), (3, 50, 3), "lamp"), radius=2)
    assert game.voxels.light((25, 51, 5)) == (0, 0) and game.voxels.light((4, 50, 3))[1] > 10


def test_a_plugins_block_and_a_colour_can_be_named(live):
    def moons(app):
        app.resource(Blocks).add("cheese", np.full((16, 16, 4), 255, np.uint8))

    text = box((2, 64, 2), (2, 64, 2), "cheese") + box((3, 64, 2), (3, 64, 2), "color_ff8800")
    game = live.open(text, plugins=[moons])
    assert game.voxels.get((2, 64, 2)).endswith("cheese") and game.voxels.get((3, 64, 2)) == "color_ff8800"


def test_a_wrong_edit_changes_nothing_and_is_shown(live, caplog):
    game = live.open(box((2, 64, 2), (2, 64, 2), "red_wool"))
    live.save(box((2, 64, 2), (2, 64, 2), "briks"))
    assert game.voxels.get((2, 64, 2)) == "red_wool"
    assert "blocks[0].block" in live.pinned() and "bricks" in live.pinned()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (box((0, 0, 0), (1, 256, 1), "stone"), r":3: error: blocks\[0\].to: Blocks lie from y = 0 to y = 255"),
        (box((0, 0, 0), (10**6, 9, 10**6), "stone"), "4,096 blocks a side"),
        (box((0, 0, 0), (4000, 9, 4000), "stone"), "67,108,864 in all"),
        (box((0, 0, 0), (0, 0, 0), "oak_stairs[facing=up]"), "facing"),
        (box((0, 0, 0), (0, 9, 0), "stone", "repeat = {count = [1, 30, 1], step = [0, 10, 0]}"), "y = 290"),
        (box((0, 0, 0), (0, 0, 0), "stone", "repeat = {count = [2, 1, 1], step = [1.5, 0, 0]}"), "whole numbers"),
        (box((0, 0, 0), (0, 0, 0), "stone", "repeat = {count = [2, 1, 1], step = [0, 1, 0]}"), "in one place"),
        (box((0, 0, 0), (0, 0, 0), "stone", "repeat = {count = [999, 1, 999], step = [1, 0, 1]}"), "100,000 is the"),
        (box((0, 0, 0), (999, 60, 999), "stone") * 5, r"blocks\[4\]: .* 268,435,456 is the most"),
        (box((0, 0, 0), (4000, 0, 0), "stone", "repeat = {count = [1, 1, 9999], step = [0, 0, 9]}"), "500,000 is"),
        ('[[blocks]]\nto = [0, 0, 0]\nblock = "air"', r"blocks\[0\].from: This key is needed"),
        ('[[blocks]]\nmin = [0, 0, 0]\nto = [0, 0, 0]\nblock = "air"', "Did you mean 'from'"),
        ('[[blocks]]\nfrom = [0, 0]\nto = [0, 0, 0]\nblock = "air"', r"from: Expected \[x, y, z\]"),
    ],
)
def test_check_names_what_is_wrong(ecsworld, tmp_path, text, message):
    (tmp_path / "scene.toml").write_text(text)
    result = ecsworld("check", "scene.toml")
    assert result.status == 1 and re.search(message, result.err), result.err


def test_a_game_leaves_out_what_is_past_the_limits_and_says_so(live, caplog):
    game = live.open(box((9000, 0, 0), (9999, 60, 999), "stone") * 4 + box((0, 100, 0), (999, 160, 999), "stone"))
    assert "268,435,456" in live.pinned() and game.voxels.get((5, 100, 5)) == "air"


def test_a_prop_in_a_dug_room_is_not_called_buried(ecsworld, live):
    crate = '[world]\nterrain = "flat"\n' + prop(position=[5, 50, 5])
    live.path.write_text(crate)
    assert "underground" in ecsworld("check", "scene.toml").err
    live.path.write_text(crate + box((2, 50, 2), (8, 53, 8), "air"))
    assert "no warnings" in ecsworld("check", "scene.toml").out
    live.open(None)


def test_the_manuals_room_is_dug_floored_and_lit(live, new_game):
    live.path.write_text(snippet("levels.md", "six lamps"))
    game = new_game(scene=live.path)
    game.tick(5)
    assert game.position.y == 58 and len(cells_of(game, "lamp")) == 6 and game.voxels.light(game.position)[0] == 0


@pytest.mark.parametrize(
    "command", ["/fill 0 64 4 20 66 9 glass", "/fill 0 64 4 20 66 9 air", "/fill 3 64 5 3 64 5 air"]
)
def test_what_is_undone_is_no_edit_so_a_wall_can_still_be_moved(live, command):
    game = live.open(box((2, 64, 5), (18, 65, 5), "bricks"))
    build(game, command, "/undo", "/redo", "/undo")
    live.save(box((2, 64, 7), (18, 65, 7), "bricks"))
    assert cells_of(game, "bricks") == [(x, y, 7) for x in range(2, 19) for y in (64, 65)]


def test_an_opened_door_and_a_shortened_fence_are_saved_but_go_with_their_tables(live):
    world, fence = live.folder / "a.world", box((2, 64, 8), (6, 64, 8), "oak_fence")
    doors = box((2, 64, 5), (3, 64, 5), "oak_door")
    game = live.open(doors + fence, world=world)
    for x, states in ((2, [True]), (3, [True, False])):
        for is_open in states:
            game.voxels.set_properties((x, 64, 5), open=is_open)
    game.voxels.set((4, 64, 8), "air")
    game.close()

    game = live.open(None, world=world)
    assert [game.voxels.properties((x, y, 5))["open"] for x in (2, 3) for y in (64, 65)] == ["true"] * 2 + ["false"] * 2
    assert game.voxels.properties((3, 64, 8))["east"] == "false"
    live.save(box((3, 64, 8), (3, 64, 8), "bricks"))
    assert not cells_of(game, "oak_door") and not cells_of(game, "oak_fence") and cells_of(game, "bricks")
    game.voxels.set((9, 64, 9), "stone")
    game.close()
    assert live.open(doors, world=world).voxels.properties((2, 65, 5))["open"] == "true"


def test_a_door_that_the_player_has_built_in_a_scenes_chunk_stays(live):
    game = live.open(box((2, 64, 5), (2, 64, 5), "oak_door"))
    game.voxels.set((2, 64, 5), "air")
    game.voxels.set((2, 64, 5), "oak_door")
    game.voxels.set_properties((2, 64, 5), open=True)
    live.save("# No blocks.")
    assert cells_of(game, "oak_door") == [(2, 64, 5), (2, 65, 5)]
