"""The wand, and the box of the selection."""

import numpy as np
import pytest
from support import EYE, hold, tap

from ecsworld import Commands, Input
from ecsworld.build_view.box_pass import SELECTION, CellBox, edges_of
from ecsworld.components.build_tools import BlockSelection, PasteTarget
from ecsworld.core.view import View
from ecsworld.hud.help_card import ToolHelp, help_lines
from ecsworld.maths import Vec3
from ecsworld.systems.build_view.tool_hud import status_lines

YELLOW, GREEN, PINK = (255, 216, 74), (77, 255, 122), (255, 106, 213)


def aim(game, point):
    game.teleport((0.5, 64, 0.5), look_at=point)
    game.tick()


def selection(game):
    return game.world.try_get(game.player, BlockSelection)


def pixel_of(game, point, picture):
    view = game.world.resource(View)
    x, y, _, w = np.asarray(view.view_projection) @ [*np.subtract(point, view.eye), 1]
    return int((1 - y / w) * picture.shape[0] / 2), int((1 + x / w) * picture.shape[1] / 2)


def shows(game, point, color):
    picture = game.screenshot(hud=True)
    y, x = pixel_of(game, point, picture)
    return np.abs(picture[y - 2 : y + 3, x - 2 : x + 3].astype(int) - color).max(axis=2).min() < 20


@pytest.mark.parametrize(
    ("wand", "first", "second"),
    [("x", "mouse_left", "mouse_right"), ("pad_x", "pad_right_trigger", "pad_left_trigger")],
)
def test_the_wand_selects_far_and_near_and_changes_no_block(new_game, wand, first, second):
    game = new_game(radius=3)
    game.voxels.set((0, 70, -40), "stone")
    tap(game, wand)
    aim(game, (0.5, 70.5, -39))
    tap(game, first)
    aim(game, (0.5, 64, -1.5))
    hold(game, second, ticks=30)
    assert selection(game) == BlockSelection((0, 70, -40), (0, 63, -2))
    assert status_lines(game.world) == ["Selected 1 x 8 x 39", "312 blocks"]
    hold(game, first, ticks=30)
    assert (game.voxels.get((0, 63, -2)), game.voxels.get((0, 64, -2))) == ("grass", "air")
    tap(game, wand)
    hold(game, first, ticks=2)
    assert game.voxels.get((0, 63, -2)) == "air"


def test_the_command_toggles_it_and_the_help_lists_the_keys_as_they_are_bound(game):
    actions = game.world.resource(Input)
    actions.rebind("wand:first_corner", "g")
    game.world.resource(Commands).run("//wand")
    game.screenshot(hud=True)
    assert ("G", "First corner") in help_lines(actions, game.world.resource(ToolHelp).rows)
    aim(game, (0.5, 64, -1.5))
    hold(game, "mouse_left", ticks=2)
    assert selection(game) is None and game.voxels.get((0, 63, -2)) == "grass"
    tap(game, "g")
    assert selection(game).first == (0, 63, -2)
    game.world.resource(Commands).run("/wand")
    assert not game.world.resource(ToolHelp).rows and not actions.muted


def test_a_click_at_the_sky_keeps_the_selection_and_the_middle_button_drops_it(game):
    game.world.add(game.player, BlockSelection((1, 2, 3), (4, 5, 6)))
    tap(game, "x")
    aim(game, (0, 200, 0))
    tap(game, "mouse_left")
    assert selection(game) == BlockSelection((1, 2, 3), (4, 5, 6)) and "Aim at a block" in game.hud_text()
    tap(game, "mouse_middle")
    assert selection(game) is None


def test_a_key_copies_the_selection_and_shows_its_ghost(game):
    tap(game, "x")
    tap(game, "c")
    assert game.hud_text() and game.world.try_get(game.player, PasteTarget) is None
    game.world.add(game.player, BlockSelection((0, 63, 0), (1, 63, 2)))
    tap(game, "c")
    assert status_lines(game.world)[0] == "Ghost 2 x 1 x 3"
    tap(game, "x")
    game.world.add(game.player, BlockSelection((-100, 0, -100), (99, 99, 99)))
    tap(game, "c")
    assert game.world.try_get(game.player, PasteTarget) is None, "the old clipboard must not be pasted by mistake"
    game.settle()
    game.tick()
    assert status_lines(game.world)[0] == "Ghost 200 x 100 x 200"


def test_prop_mode_puts_the_wand_away_and_building_works_after_both(game):
    actions = game.world.resource(Input)
    tap(game, "x")
    tap(game, "tab")
    tap(game, "x")
    assert "break" in actions.muted
    tap(game, "tab")
    game.tick()
    assert not actions.muted and not status_lines(game.world)


def test_removing_the_part_lets_the_player_build_again(game):
    tap(game, "x")
    game._run.app.remove_plugin("ecsworld.build_view")
    assert not game.world.resource(Input).muted


def test_a_plugin_keeps_its_keys_and_names(new_game):
    presses = []

    def setup(app):
        actions = app.resource(Input)
        actions.add_action("wand", "x")
        app.add_system(lambda world, dt: actions.pressed("wand") and presses.append(1))
        app.resource(Commands).add(lambda world: "Boo", "ghost")

    game = new_game(plugins=[setup])
    tap(game, "x")
    assert presses == [1] and not game.world.resource(Input).muted
    assert game.world.resource(Commands).run("/ghost") == "Boo"


@pytest.mark.parametrize("x", [0, 999_900])
def test_the_box_is_drawn_round_the_cells_with_its_corners_marked(new_game, x):
    game = new_game(size=(640, 360))
    game.world.add(game.player, BlockSelection((x + 2, 67, -9), (x - 2, 64, -6)))
    game.teleport((x + 0.5, 64, 2.5), look_at=(x + 0.5, 66, -6))
    game.tick()
    top_edge = x + 0.5, 68, -5
    assert shows(game, top_edge, YELLOW) and not shows(game, (x + 0.5, 66.3, -5), YELLOW)
    assert shows(game, (x + 2.5, 67, -8), GREEN) and shows(game, (x - 1.5, 65, -5), PINK)
    tap(game, "f1")
    assert not shows(game, top_edge, YELLOW)


def test_a_hidden_edge_is_faint(new_game):
    game = new_game(size=(640, 360))
    game.voxels.fill((-5, 64, -4), (5, 70, -4), "stone")
    game.teleport((0.5, 64, 2.5), look_at=(0.5, 66, -6))
    bare = game.screenshot(hud=True).astype(int)
    game.world.add(game.player, BlockSelection((2, 67, -9), (-2, 64, -6)))
    y, x = pixel_of(game, (0.5, 68, -5), bare)
    assert np.abs(game.screenshot(hud=True) - bare)[y - 2 : y + 3, x].max() > 15
    assert not shows(game, (0.5, 68, -5), YELLOW)


def test_an_edge_two_million_blocks_long_lies_where_it_should(new_game):
    game = new_game(size=(640, 360))
    game.world.add(game.player, BlockSelection((-1_000_000, 0, -1_000_000), (1_000_000, 65, -4)))
    game.teleport((0.5, 64, 0.5), look_at=(2, 64 + EYE, -4))
    game.tick()
    assert shows(game, (0.5, 66, -3), YELLOW) and shows(game, (4, 66, -3), YELLOW)
    edges = edges_of(CellBox(SELECTION, (-1_000_000, 0, -4), (1_000_000, 0, -4)), Vec3(0.5, 0, 0))
    assert np.abs(edges[:, 0, 0][edges[:, 0, 0] != edges[:, 1, 0]]).max() < 20_000
