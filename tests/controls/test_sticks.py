"""Sticks, triggers and the pad's buttons as actions, and how they are rebound."""

import math

import pytest
from manual import saved, snippet
from support import tap

from ecsworld import Input, Settings, Stage, Time
from ecsworld.components import Body, Hotbar, Player
from ecsworld.controls.modals import Modals
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.input import Devices
from ecsworld.core.keys import PAD_KEYS, key_title


def push(game, ticks=1, **amounts):
    game.world.resource(Devices).events += [(f"pad_{key}", amount) for key, amount in amounts.items()]
    game.tick(ticks)


def just_pressed(game, key):
    return game.world.resource(Devices).pressed_in_frame.get(key) == game.world.resource(Time).frame - 1


def speed(game):
    return math.hypot(*game.world.get(game.player, Body).velocity.xz)


def test_the_dead_zone_is_round_and_has_no_step_at_its_edge(game):
    actions = game.world.resource(Input)

    def axes(up, right=0):
        push(game, left_up=up, left_right=right)
        return actions.axis("back", "forward"), actions.axis("left", "right")

    assert axes(0.1, 0.1) == (0, 0) and not game.world.resource(Devices).using_pad
    assert [axes(up)[0] for up in (0.15, 0.16, 0.3, 0.5, 1)] == pytest.approx([0, 0.02, 0.3, 0.5, 1])
    assert axes(0.9, 0.1) == pytest.approx((0.9, 0.1))
    game.world.resource(Settings).dead_zone = 0.4
    push(game, left_trigger=0.3, right_trigger=0.9)
    assert (actions.amount("place"), actions.amount("break")) == (0, 0.9)


def test_with_keys_an_axis_is_a_whole_number_and_a_key_beats_a_stick(game):
    actions = game.world.resource(Input)
    game.press("s")
    push(game, left_down=0.4)
    assert ["still", "on", "back"][actions.axis("back", "forward")] == "back"
    actions.muted.add("back")
    assert actions.axis("back", "forward") == 0


def test_a_trigger_that_trembles_at_the_threshold_presses_once(game):
    actions, seen = game.world.resource(Input), []
    for amount in (0.45, 0.52, 0.48, 0.53, 0.4, 0.3, 0.45, 0.6):
        push(game, right_trigger=amount)
        seen.append(just_pressed(game, "pad_right_trigger") + actions.held("break"))
    assert seen == [0, 2, 1, 1, 1, 0, 0, 2]


def test_walking_and_turning_follow_the_sticks(game):
    player, speeds = game.world.get(game.player, Player), []
    for up, right in ((0.3, 0), (0.5, 0), (1, 0), (1, 1), (0, 0)):
        push(game, 40, left_up=up, left_right=right)
        speeds.append(speed(game) / 4.5)
    assert speeds == pytest.approx([0.3, 0.5, 1, 1, 0], abs=1e-3)
    player.pitch = 0
    push(game, 30, right_right=0.4, right_up=0.6)
    assert (player.yaw, player.pitch) == pytest.approx((-36, 54))
    game.world.resource(Settings).invert_look = True
    game.tick(30)
    assert (player.yaw, player.pitch) == pytest.approx((-72, 0), abs=1e-3)


def test_a_click_of_the_stick_sprints_until_the_player_stops(game):
    push(game, left_up=1)
    tap(game, "pad_left_stick")
    game.tick(40)
    assert speed(game) == pytest.approx(7, abs=0.01)
    push(game, left_up=0)
    push(game, 40, left_up=1)
    assert speed(game) == pytest.approx(4.5, abs=0.01)


def test_the_sandbox_is_played_with_a_pad(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, -1.5))
    tap(game, "pad_right_trigger")
    assert game.voxels.get((0, 63, -2)) == "air"
    tap(game, "pad_right_shoulder")
    assert game.world.get(game.player, Hotbar).selected == 1
    tap(game, "pad_up")
    assert game.world.get(game.player, Player).flying and game.world.resource(Devices).using_pad
    game.move_mouse(1, 0)
    game.tick()
    assert not game.world.resource(Devices).using_pad


def test_after_a_screen_the_stick_walks_at_once_but_no_button_or_trigger_is_held(game):
    actions, modals = game.world.resource(Input), game.world.resource(Modals)
    push(game, left_up=1, left_right=0.3, left_trigger=1)
    push(game, start=1)
    assert modals.top is not None
    assert (actions.axis("back", "forward"), actions.axis("left", "right"), actions.held("forward")) == (0, 0, False)
    push(game, right_trigger=1, right_shoulder=1)
    modals.close_all()
    game.tick()
    assert (actions.axis("back", "forward"), actions.axis("left", "right")) == (1, 0.3)
    assert actions.held("forward") and not just_pressed(game, "pad_left_up")
    assert not any(actions.held(name) or actions.amount(name) for name in ("break", "place", "next_slot"))
    push(game, right_trigger=0)
    push(game, right_trigger=1)
    assert actions.held("break") and actions.amount("break") == 1


def test_a_stick_reads_the_same_in_a_fixed_step(new_game):
    seen = []

    def watch(app):
        app.add_system(lambda world, dt: seen.append(app.resource(Input).axis("left", "right")), Stage.FIXED_UPDATE)

    push(new_game(plugins=[watch]), 2, left_left=0.7)
    assert seen == [-0.7, -0.7]


def test_rebinding_replaces_only_the_kinds_of_key_that_it_names(game):
    actions = game.world.resource(Input)
    for keys, expected in [
        (["j"], ("j", "pad_a")),
        (["pad_x"], ("j", "pad_x")),
        (["pad_b", "k", "mouse_back"], ("k", "mouse_back", "pad_b")),
        (["no_pad"], ("k", "mouse_back")),
        (["no_keyboard", "pad_a"], ("pad_a",)),
        ([], ()),
    ]:
        actions.rebind("jump", *keys)
        assert actions.keys("jump") == expected


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path))
    return tmp_path / "settings.toml"


def test_the_manuals_pad_bindings(game, file):
    saved(file, snippet("input.md", "[keys]"))
    game.world.resource(Preferences).open()
    found = [game.world.resource(Input).keys(action) for action in ("jump", "forward", "fly")]
    assert found == [("space", "pad_x"), ("z", "pad_left_up"), ("f",)]


@pytest.mark.parametrize("keys", [("j", "pad_a"), ("space",), ("pad_a",), ("j", "pad_x"), ("space", "pad_a"), ()])
def test_the_keys_that_a_player_chooses_come_back_exactly(new_game, file, keys):
    for _ in range(2):
        game = new_game()
        (preferences := game.world.resource(Preferences)).open()
        if not file.exists():
            preferences.bind("jump", keys)
            preferences.write()
        assert game.world.resource(Input).keys("jump") == keys


def test_the_pads_keys_have_short_titles_that_no_other_key_has():
    titles = {key_title(key) for key in PAD_KEYS}
    assert len(titles) == len(PAD_KEYS) and max(map(len, titles)) <= 9
    assert titles.isdisjoint(map(key_title, ("a", "b", "x", "y", "up", "down", "left", "right")))


def test_the_manuals_action(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "leap.py", snippet("input.md", '"leap"'))])
    game.tick(2)
    tap(game, "pad_x")
    game.tick(30)
    assert game.position.y > 67
