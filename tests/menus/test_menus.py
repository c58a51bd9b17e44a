"""The pause menu, resting while paused, and going from world to world."""

import errno
import signal

import numpy as np
import pytest
from menu_steps import click, keys, point_at, texts, top, type_text
from support import frame

from ecsworld import Mesh
from ecsworld.blocks.voxels import Voxels
from ecsworld.components import Prop, Transform
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.faults import Faults
from ecsworld.core.hud import Hud
from ecsworld.core.input import Devices, Input, Pointer
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.core.workers import Workers
from ecsworld.ecs.schedule import Stage
from ecsworld.gpu import gl
from ecsworld.menus.leave_world import leave_world, may_close_window
from ecsworld.menus.world_switch import Destination
from ecsworld.render.targets import Targets
from ecsworld.saves.catalogue import list_worlds, world_path
from ecsworld.saves.storage.world_file import WorldFile
from ecsworld.theme import ERROR
from ecsworld.window import idle
from ecsworld.window.signals import deferred_signals


def worlds_screen(evening):
    keys(evening, "escape")
    click(evening, "Worlds")


def test_creating_opening_and_deleting_worlds(evening):
    evening.tick()
    evening.world.resource(Voxels).set((0, 70, 0), "bricks")
    evening.world.resource(Preferences).choose("radius", 2)
    textures = sum(map(gl.glIsTexture, range(200)))
    worlds_screen(evening)
    keys(evening, "down", "right", "enter")
    type_text(evening, "Île/1")
    keys(evening, "tab")
    type_text(evening, "42")
    keys(evening, "tab", "left")
    click(evening, "Create")
    options = evening.world.resource(StartOptions)
    assert (options.world, options.seed, options.terrain) == (world_path("Île/1"), 42, "void")
    assert top(evening) is None and evening.world.resource(Settings).radius == 2
    assert sum(map(gl.glIsTexture, range(200))) <= textures

    worlds_screen(evening)
    click(evening, "Delete")
    assert texts(evening)[0] == "Worlds"
    click(evening, "New world")
    type_text(evening, "île/1")
    keys(evening, "enter")
    assert "There is already a world of that name." in texts(evening)
    keys(evening, "escape")
    click(evening, "outside")
    assert evening.world.resource(Voxels).get((0, 70, 0)) == "bricks"

    worlds_screen(evening)
    assert any(text.startswith("Void, seed 42") for text in texts(evening))
    keys(evening, "down", *["right"] * 3, "enter", "enter")
    assert [info.name for info in list_worlds()] == ["Île/1"]
    keys(evening, "enter", "right", "enter")
    assert list_worlds() == [] and "Île/1" not in texts(evening)


def test_a_world_that_cannot_be_opened_leaves_the_player_where_they_were(evening, caplog):
    broken = world_path("broken")
    broken.parent.mkdir(parents=True)
    broken.write_bytes(b"no world" * 100)
    evening.tick()
    evening.world.resource(Voxels).set((0, 70, 0), "bricks")
    worlds_screen(evening)
    assert "Cannot be opened" in texts(evening)
    before = evening.world
    click(evening, "broken")
    assert "broken.world" in "".join(texts(evening)) and evening.world is before
    leave_world(evening.world, Destination(broken))
    evening.tick()
    assert "broken.world" in "".join(texts(evening)) and "broken.world" in caplog.text
    keys(evening, "enter", "enter")
    assert top(evening) is None and not evening.world.resource(Time).paused
    assert evening.world.resource(Voxels).get((0, 70, 0)) == "bricks"
    assert broken.read_bytes() == b"no world" * 100


def test_leaving_a_world_that_cannot_be_saved_asks_first(evening, monkeypatch, caplog):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    evening.tick()
    before = evening.world
    before.resource(Voxels).set((0, 70, 0), "bricks")
    with monkeypatch.context() as disk:
        disk.setattr(WorldFile, "write", no_room)
        assert not may_close_window(before) and may_close_window(before)
        keys(evening, "escape", "escape")
        for path in (["Save and quit"], ["Worlds", "New world", "Create"]):
            for label in path:
                click(evening, label)
            assert texts(evening)[0] == "The world is not saved" and "no space left" in texts(evening)[1]
            keys(evening, "enter")
            assert evening.world is before
    click(evening, "Create")
    assert evening.world is not before
    worlds_screen(evening)
    click(evening, "outside")
    assert evening.world.resource(Voxels).get((0, 70, 0)) == "bricks"

    evening.world.resource(Voxels).set((0, 71, 0), "bricks")
    with monkeypatch.context() as disk:
        disk.setattr(WorldFile, "write", no_room)
        worlds_screen(evening)
        click(evening, "New world")
        click(evening, "Leave anyway")
    assert "rescued" in "".join(texts(evening))


def test_a_message_waits_while_a_screen_hides_it(new_game):
    game = new_game(size=(320, 240))
    keys(game, "escape")
    click(game, "Settings")
    game.world.resource(Hud).say("That pack has a bad picture", 0.1)
    idle.IdleTicker(game._run.app).tick(1.0, None)
    frame(game)
    assert game.world.resource(Hud).messages[-1].seconds == 0.1
    keys(game, "escape")
    assert game.world.resource(Hud).messages[-1].seconds < 0.1


def test_props_are_not_black_while_their_light_waits(new_game, monkeypatch):
    game = new_game(radius=2, terrain="flat")
    game.settle()
    wall = Mesh([(-20, 0, 0), (20, 0, 0), (20, 9, 0), (-20, 9, 0)], [(0, 1, 2), (0, 2, 3)])
    game.world.spawn(Prop(wall), Transform((0, 65, -10)))
    game.settle()
    monkeypatch.setattr(Workers, "deadline", lambda *_, **__: 0.0)
    screen, pictures = game.world.resource(Screen), []
    for _ in range(20):
        screen.stale = False
        pictures.append(frame(game).astype(int))
        if not screen.stale:
            break
    assert 1 < len(pictures) < 20 and np.abs(pictures[0] - pictures[-1]).mean() < 1


def test_a_paused_game_is_drawn_only_when_its_picture_changes(evening, monkeypatch):
    monkeypatch.setattr(idle, "IDLE_CPU_SHARE", 1e-12)
    app, flips = evening.session.app, []
    idle_ticker = idle.IdleTicker(app)

    def draws(visible=True):
        flips.clear()
        for _ in range(10):
            idle_ticker.tick(0.2, (lambda: flips.append(app.resource(Targets).output.read())) if visible else None)
        return len(flips)

    keys(evening, "escape")
    draws()
    assert draws() == 0
    app.resource(Devices).events.append(Pointer(1, 1))
    assert draws() == 0
    point_at(evening, "Keys")
    assert draws() == 1
    app.resource(Hud).say("Here, and gone", 1)
    assert draws() == 2 and (flips[0] != flips[1]).any()
    app.resource(Settings).field_of_view = 100
    assert (draws(visible=False), draws()) == (0, 1)


def test_a_plugins_pause_opens_no_menu_and_outlasts_the_players(new_game):
    def freeze(world, dt):
        world.resource(Time).paused ^= world.resource(Input).pressed("freeze")

    def setup(app):
        app.resource(Input).add_action("freeze", "p")
        app.add_system(freeze, Stage.INPUT)

    game = new_game(plugins=[setup])
    keys(game, "p")
    game.tick()
    assert top(game) is None and game.world.resource(Time).paused
    keys(game, "mouse_left")
    keys(game, "escape")
    assert texts(game)[0] == "Paused"
    keys(game, "escape")
    assert top(game) is None and game.world.resource(Time).paused
    keys(game, "p")
    game.tick()
    assert top(game) is None and not game.world.resource(Time).paused


def test_an_error_can_be_read_below_the_pause_menu(new_game, caplog):
    game = new_game(size=(400, 300))
    keys(game, "escape")
    game.world.resource(Faults).pin("scene", "A long complaint. " * 12)
    pixels = frame(game)[..., :3].astype(int)
    rows = np.nonzero((np.abs(pixels - np.multiply(ERROR[:3], 255)) < 3).all(axis=2))[0]
    assert len(rows) > 500 and rows.min() > top(game).root.box.bottom


def test_ctrl_c_waits_for_the_end_of_the_block():
    before, reached = signal.getsignal(signal.SIGINT), []
    with pytest.raises(KeyboardInterrupt), deferred_signals() as stop:
        for _ in range(2):
            signal.raise_signal(signal.SIGINT)
        reached.append(bool(stop))
    assert reached == [True] and signal.getsignal(signal.SIGINT) is before


def test_the_pause_menu_closes_when_its_part_is_removed(new_game):
    game = new_game()
    keys(game, "escape")
    assert "Paused" in texts(game)
    game._run.app.remove_plugin("ecsworld.menus")
    assert top(game) is None and not game.world.resource(Time).paused


def test_leaving_the_window_opens_the_pause_menu_and_a_plugin_can_end_that_pause(new_game):
    game = new_game()
    game.world.resource(Devices).lost_focus = True
    game.tick()
    assert texts(game)[0] == "Paused"
    game.world.resource(Time).paused = False
    game.tick()
    assert top(game) is None


def test_the_menus_work_with_a_gamepad_alone(new_game):
    game = new_game(size=(640, 360))
    keys(game, "pad_start", "pad_down", "pad_a", "pad_down", "pad_right", "pad_right")
    assert game.world.resource(Settings).horizon == 1024 and "1.0 km" in texts(game)
    keys(game, "left", "left")
    assert game.world.resource(Settings).horizon == 0
    keys(game, "pad_down", "pad_down", "pad_left_right")
    assert game.world.resource(Settings).field_of_view == 75
    keys(game, "pad_b", "pad_down", "pad_a", "pad_a", "pad_a")
    assert game.world.resource(Input).keys("forward") == ("w", "pad_left_up"), "a keyboard's slot takes no button"
    keys(game, "pad_right", "pad_right", "pad_right", "pad_a", "pad_y")
    assert game.world.resource(Input).keys("forward") == ("w", "pad_y")
    keys(game, "pad_x")
    assert game.world.resource(Input).keys("forward") == ("w",)
    keys(game, "pad_b", "pad_start")
    assert top(game) is None and not game.world.resource(Time).paused


def test_the_scale_setting_enlarges_a_screen_as_far_as_the_window_allows(new_game):
    game = new_game(size=(900, 500))
    keys(game, "escape")
    click(game, "Settings")
    sizes = []
    for _ in range(4):
        click(game, "Interface scale", along=0.9)
        sizes.append(top(game).size)
    assert sizes == [(900, 500), (450, 250), (300, 166), (900, 500)]
    game.world.resource(Settings).ui_scale = 12
    assert top(game).size == (300, 166)
