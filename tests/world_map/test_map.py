"""The map, as a player uses it. The window is 640 pixels wide, so at first a pixel is a block."""

import pytest
from support import hold, tap

from ecsworld import Input, Time
from ecsworld.components import Home, MapMarker, Player, Transform
from ecsworld.components.build_tools import BlockClipboard
from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices
from ecsworld.horizon.tiles import Tiles
from ecsworld.maths import WORLD_LIMIT
from ecsworld.world_map.screen import NO_MAP, shown_map
from ecsworld.world_map.view import MAX_SPAN, MIN_SPAN, MapViewport


@pytest.fixture
def game(new_game):
    game = new_game(size=(640, 360))
    game.tick()
    tap(game, "m")
    return game


def view_of(game):
    return game.world.resource(MapViewport)


def click(game, x, y):
    game.point(x, y)
    tap(game, "mouse_left")


def test_it_pauses_the_game_until_its_key_or_escape_closes_it(game):
    for key in ("m", "escape", "pad_b"):
        assert shown_map(game.world) and game.world.resource(Time).paused
        tap(game, key)
        assert game.screen_text() == "" and not game.world.resource(Time).paused
        tap(game, "m")


def test_the_wheel_zooms_about_the_pointer_within_limits(game):
    game.point(420, 130)
    game.tick()
    assert game.screen_text().startswith("x 100, z -50\n50 m\n")
    for key, span, scale in (("wheel_up", MIN_SPAN, "10 m"), ("wheel_down", MAX_SPAN, "2 km")):
        for _ in range(20):
            tap(game, key)
        assert view_of(game).span == span and f"\n{scale}\n" in game.screen_text()
        assert view_of(game).place_at(420, 130) == pytest.approx((100.5, -49.5))


def test_a_drag_pans_and_goes_nowhere_and_a_key_finds_the_player(game):
    game.point(300, 100)
    game.press("mouse_left")
    game.point(200, 150)
    game.tick()
    game.release("mouse_left")
    game.tick()
    assert (view_of(game).x, view_of(game).z) == (100.5, -49.5) and game.position.x == 0.5
    tap(game, "space")
    assert (view_of(game).x, view_of(game).z) == (0.5, 0.5)


def test_held_keys_and_a_stick_move_it_until_they_are_let_go(game):
    view = view_of(game)
    hold(game, "d", ticks=10)
    game.tick(5)
    assert (view.x, view.z) == (pytest.approx(54.5), 0.5)
    game.press("pad_left_up", 0.4)
    game.tick(10)
    game.settle()
    assert view.z == pytest.approx(0.5 - 0.4 * 54)
    game.release("pad_left_up")
    hold(game, "pad_right_trigger", ticks=30)
    assert 280 < view.span < 320


@pytest.mark.parametrize("far", [0, 1_000_000])
def test_a_click_goes_onto_what_is_there_and_digs_nothing(game, far):
    game.voxels.fill((far + 99, 64, -51), (far + 101, 80, -49), "bricks")
    view_of(game).x += far
    game.point(419, 131)
    game.press("mouse_left")
    click(game, 420, 130)  # A hand is never quite still.
    game.world.get(game.player, Player).pitch = -89
    game.settle()
    game.tick(3)
    assert tuple(game.position) == pytest.approx((far + 100.5, 81, -49.5), abs=0.01) and not shown_map(game.world)
    assert game.voxels.get((far + 100, 80, -50)) == "bricks"


def test_a_gamepad_goes_to_the_middle(game):
    game.point(10, 10)
    hold(game, "pad_left_right", ticks=10)
    game.tick()
    assert "Pad A Go there" in game.screen_text()
    tap(game, "pad_a")
    assert (game.position.x, game.position.z) == (54.5, 0.5)


def test_a_press_that_is_interrupted_or_on_the_hints_goes_nowhere(game):
    click(game, 400, 355)
    game.point(400, 100)
    game.press("mouse_left")
    game.tick()
    game.world.resource(Devices).lost_focus = True
    game.tick()
    game.release("mouse_left")
    game.press("mouse_left")
    game.press("escape")
    game.release("mouse_left")
    game.tick()
    assert game.position.x == 0.5 and not shown_map(game.world)


def test_it_refuses_a_hole_lava_and_what_is_past_the_worlds_edge(game):
    game.voxels.fill((100, 0, 0), (100, 63, 0), "air")
    game.voxels.set((120, 63, 0), "lava")
    for x, problem in ((420, "nothing to stand on"), (440, "not safe")):
        click(game, x, 180)
        assert problem in game.screen_text()
    view_of(game).pan(1e9, 0)
    assert view_of(game).x == WORLD_LIMIT
    click(game, 320, 180)
    assert "The world ends" in game.screen_text() and game.position.x == 0.5
    click(game, 319, 180)
    assert game.position.x == WORLD_LIMIT - 0.5


def test_there_is_no_travel_when_the_player_may_not_fly(game):
    assert "Go there" in game.screen_text()
    game.world.get(game.player, Player).may_fly = False
    click(game, 420, 130)
    tap(game, "enter")
    assert game.position.x == 0.5 and "Close" in game.screen_text() and "Go there" not in game.screen_text()


def test_a_far_marker_is_pinned_to_the_edge_and_two_clicks_go_to_it(game):
    game.world.add(game.player, Home((5000.5, 64, 0.5)))
    game.world.spawn(MapMarker("Grave"), Transform((0.5, 90, -99.5)))
    tap(game, "m")
    tap(game, "m")
    game.point(322, 82)
    game.tick()
    assert game.screen_text().startswith("Grave: x 0, z -100")
    click(game, 630, 180)
    assert view_of(game).x == 5000.5 and game.position.x == 0.5
    click(game, 323, 182)
    assert (game.position.x, game.position.z) == (5000.5, 0.5)


def test_its_keys_can_be_rebound(game):
    game.world.resource(Input).chosen |= {"view:map": ("j",), "world_map:pan_east": ("m",), "world_map:go_there": ()}
    tap(game, "m")
    click(game, 420, 130)
    assert view_of(game).x > 1 and game.position.x == 0.5 and "J Close" in game.screen_text()
    tap(game, "j")
    assert not shown_map(game.world)


def test_m_is_left_to_a_plugin_that_has_it(new_game):
    presses = []

    def setup(app):
        app.resource(Input).add_action("map", "m")
        app.add_system(lambda world, dt: presses.append(world.resource(Input).pressed("map")), name="listen")

    game = new_game(plugins=[setup])
    tap(game, "m")
    assert presses == [True] and game.world.resource(Modals).top is None


def test_m_is_left_to_the_ghost_while_that_is_out(game):
    tap(game, "m")
    game.world.add(game.player, BlockClipboard(game.voxels.read((0, 63, 0), (1, 63, 1))))
    tap(game, "v")
    tap(game, "m")
    assert not shown_map(game.world)
    tap(game, "v")
    tap(game, "m")
    assert shown_map(game.world)


def test_a_terrain_with_no_surface_says_so(new_game):
    game = new_game(terrain="void")
    tap(game, "m")
    assert NO_MAP in game.screen_text()
    tap(game, "m")
    assert game.screen_text() == ""


def test_m_is_left_to_an_action_that_the_player_has_put_there(new_game):
    game = new_game()
    game.world.resource(Input).chosen["fly"] = ("m",)
    hold(game, "m", ticks=2)
    assert game.world.get(game.player, Player).flying and not shown_map(game.world)


def test_a_surface_that_fails_while_it_is_open_ends_it(game):
    game.world.resource(Tiles).give_up()
    game.tick()
    assert NO_MAP in game.screen_text() and not game.world.resource(Time).paused
