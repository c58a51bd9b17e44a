"""The ghost of the clipboard."""

import threading

import numpy as np
import pytest
from support import hold, middle, tap

from ecsworld import Commands, EcsworldError, Region
from ecsworld.blocks.ids import BlockIds
from ecsworld.build_view.ghost_mesh import GhostMesher, mesh_cells
from ecsworld.components.build_tools import BlockClipboard, PasteTarget
from ecsworld.systems.build_view.tool_hud import status_lines


def aim(game, point, feet=(0.5, 64, 0.5)):
    game.teleport(feet, look_at=point)
    game.tick()


def low(game):
    target = game.world.try_get(game.player, PasteTarget)
    return target and target.low


def show(game, region):
    game.world.add(game.player, BlockClipboard(region))
    tap(game, "v")


@pytest.fixture
def game(game):
    """The ghost is 3 x 2 x 5 of stone, with bricks in its low corner and air above them. It stands on 0, 63, -6."""
    region = Region((3, 2, 5), "stone")
    region[0, 0, 0], region[0, 1, 0] = "bricks", "air"
    aim(game, (0.5, 64, -5.5))
    show(game, region)
    return game


def test_with_an_empty_clipboard_it_says_what_to_do(new_game):
    game = new_game()
    tap(game, "v")
    assert "/copy" in game.hud_text() and low(game) is None
    with pytest.raises(EcsworldError, match="clipboard is empty"):
        game.world.resource(Commands).run("/ghost")


def test_copying_leads_the_player_to_it(new_game):
    game = new_game()
    for line in ("/select 0 63 0 1 63 1", "/copy"):
        game.world.resource(Commands).run(line)
    assert "Press V" in game.hud_text()
    tap(game, "v")
    tap(game, "e")
    assert "Press V" not in game.hud_text()


def test_it_stands_on_a_floor_lies_against_a_wall_and_hangs_from_a_ceiling(game):
    assert low(game) == (-1, 64, -8)
    game.voxels.set((0, 66, -10), "stone")
    aim(game, (0.5, 66.5, -9))
    assert low(game) == (-1, 66, -9)
    game.voxels.set((-10, 66, 0), "stone")
    aim(game, (-9, 66.5, 0.5))
    assert low(game) == (-9, 66, -2)
    game.voxels.set((10, 66, 0), "stone")
    aim(game, (10, 66.5, 0.5))
    assert low(game) == (7, 66, -2)
    game.voxels.set((0, 75, 0), "stone")
    aim(game, (0.5, 75, 0.4))
    assert low(game) == (-1, 73, -2)


def test_it_takes_the_place_of_tall_grass(game):
    game.voxels.set((0, 64, -3), "tall_grass")
    aim(game, (0.5, 64.5, -2.5))
    assert low(game) == (-1, 64, -5)


def test_aimed_at_nothing_it_floats_clear_of_the_player_and_inside_the_world(game):
    aim(game, (0.5, 70, -10))
    x, y, z = low(game)
    assert x == -1 and y > 66 and -14 < z < -7
    aim(game, (0.5, 400, -10), feet=(0.5, 300, 0.5))
    assert low(game)[1] == 254


@pytest.mark.parametrize("button", ["mouse_left", "pad_right_trigger"])
def test_a_click_pastes_once_as_one_undo_step_and_digs_nothing(game, button):
    hold(game, button, ticks=40)
    game.tick()
    assert game.voxels.read((-5, 64, -15), (5, 70, 0)).mask("stone", "bricks").sum() == 29
    assert game.voxels.get((-1, 64, -8)) == "bricks"
    tap(game, "z")
    assert game.voxels.read((-5, 64, -15), (5, 70, 0)).mask("air").all()


@pytest.mark.parametrize(
    ("keys", "bricks"),
    [
        (["e"], (2, 64, -7)),
        (["wheel_down"], (2, 64, -7)),
        (["q"], (-2, 64, -5)),
        (["m"], (1, 64, -8)),
        (["pad_x"], (1, 64, -8)),
        (["o", "o", "u"], (-1, 65, -8)),
        (["i", "l", "l"], (1, 64, -9)),
    ],
)
def test_the_keys_turn_flip_and_move_it(game, keys, bricks):
    for key in [*keys, "mouse_left"]:
        tap(game, key)
    assert game.voxels.get(bricks) == "bricks"


def test_flipping_and_nudging_go_by_the_view(game):
    tap(game, "p")
    aim(game, (10, 64, 0.5))
    for key in ("m", "i", "mouse_left"):
        tap(game, key)
    assert game.voxels.get((0, 64, -4)) == "bricks"


def test_a_held_key_goes_on_raising_it(game):
    hold(game, "o", ticks=60)
    assert low(game)[1] > 70


def test_pinned_it_stays_while_the_player_walks_round_and_paste_goes_there(game):
    tap(game, "mouse_middle")
    aim(game, (9, 64, 9), feet=(5, 64, 5))
    game.world.resource(Commands).run("/paste")
    assert game.voxels.get((-1, 64, -8)) == "bricks"
    tap(game, "p")
    assert low(game)[0] > 5


@pytest.mark.parametrize(("keys", "left"), [([], "air"), (["h"], "glass")])
def test_air_clears_unless_it_is_left_out(game, keys, left):
    tap(game, "p")
    game.voxels.set((-1, 65, -8), "glass")
    for key in [*keys, "mouse_left"]:
        tap(game, key)
    assert game.voxels.get((-1, 65, -8)) == left


def test_the_click_that_puts_it_away_places_nothing(game):
    aim(game, (0.5, 64, -2.5))
    hold(game, "mouse_right", ticks=30)
    assert low(game) is None and game.voxels.get((0, 64, -3)) == "air"
    hold(game, "mouse_right", ticks=2)
    assert game.voxels.get((0, 64, -3)) != "air"


def test_it_goes_with_the_clipboard(game):
    game.world.remove(game.player, BlockClipboard)
    tap(game, "e")
    assert low(game) is None and not status_lines(game.world)


@pytest.mark.parametrize(("x", "quality"), [(0, "low"), (-999_900, "high")])
def test_it_has_its_blocks_textures_is_see_through_and_hides_with_the_hud(new_game, x, quality):
    game = new_game(size=(320, 180), quality=quality)
    aim(game, (x + 0.5, 64, -5.5), feet=(x + 0.5, 64, 0.5))
    game.settle()
    show(game, Region((3, 3, 3), "bricks"))
    tap(game, "p")
    aim(game, (x + 0.5, 65.5, -5.5), feet=(x + 0.5, 64, 0.5))

    def color_before(wall):
        game.voxels.fill((x - 4, 64, -9), (x + 4, 70, -9), wall)
        return middle(game.screenshot(hud=True), 12)

    before_snow, before_stone = color_before("snow"), color_before("stone")
    assert before_stone[0] > before_stone[2] + 20, "bricks are red"
    assert before_snow[2] > before_stone[2] + 8
    tap(game, "f1")
    assert (game.screenshot(hud=True) == game.screenshot()).all()


def test_the_mesh_has_no_faces_between_chunks(game):
    blocks = game.world.resource(BlockIds)
    ids = np.array([blocks.id("stone")], np.uint16)
    mesh = mesh_cells(np.zeros((40, 20, 17), np.uint16), ids, blocks.table, threading.Event())
    assert len(mesh.quads) == 2 * (40 * 20 + 20 * 17 + 40 * 17)


@pytest.mark.parametrize("size", [(200, 200, 200), (2000, 1, 1), (1, 300, 1), (60, 30, 60)])
def test_a_huge_or_intricate_clipboard_shows_only_its_box(game, size):
    region = Region(size, "stone")
    if size[0] == 60:
        region[(region.x + region.y + region.z) % 2 == 0] = "air"
    game.world.add(game.player, BlockClipboard(region))
    game.screenshot(hud=True)
    assert game.world.resource(GhostMesher).mesh.quads is None
    assert "only its box" in status_lines(game.world)[-1]


def test_a_block_that_is_unknown_is_left_out_of_the_ghost_and_named_by_pasting(game):
    game.world.add(game.player, BlockClipboard(Region.from_array([[[0, 1, 2]]], ["stone", "unobtainium", None])))
    game.screenshot(hud=True)
    assert len(game.world.resource(GhostMesher).mesh.quads) == 6
    tap(game, "mouse_left")
    assert "unobtainium" in game.hud_text()
