"""The game, given the events that pyglet's back ends for macOS and Windows send, in the order that they send them."""

import sys
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pyglet
import pytest
from live_scenes import box
from support import tap
from window_steps import played

from ecsworld import Commands, Time
from ecsworld.blocks.voxels import Voxels
from ecsworld.core.daytime import Daytime
from ecsworld.core.input import Devices
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.gpu.program import Program
from ecsworld.render import precompiling
from ecsworld.window import context, events, loop, win32
from ecsworld.window.idle import BUSY_INTERVAL, IDLE_INTERVAL


@pytest.fixture
def window():
    """It is hidden, and its captures of the pointer are only recorded."""
    with closing(context.open_window()) as window:
        window.has_pointer = False
        window.set_exclusive_mouse = lambda on: setattr(window, "has_pointer", on)
        yield window


class MacKeyboard:
    def __init__(self, game):
        self._game, self._keys = game, pyglet.window.key
        self._relay = events.EventRelay(None, game.world.resource(Devices))
        self.flags = 0

    def do(self, *steps):
        """+z is a press and -z a release. While Cmd is down, only a modifier's release is reported."""
        for step in steps:
            name, down = step[1:].upper(), step[0] == "+"
            flag = getattr(self._keys, f"MOD_{name}", 0)
            symbol = getattr(self._keys, f"L{name}" if flag else name)
            self.flags = self.flags | flag if down else self.flags & ~flag
            if down:
                self._relay.on_key_press(symbol, self.flags)
            elif flag or not self.flags & self._keys.MOD_COMMAND:
                self._relay.on_key_release(symbol, self.flags)
            self._game.tick(2)


def test_cmd_z_undoes_one_step_each_time(game):
    keyboard, cells = MacKeyboard(game), [(x, 70, -5) for x in range(4)]
    for x, y, z in cells:
        game.world.resource(Commands).run(f"/fill {x} {y} {z} {x} {y} {z} bricks")

    def bricks():
        game.tick(60)
        return [game.voxels.get(cell) for cell in cells].count("bricks")

    keyboard.do("+command", "+z", "-z", "-command")
    assert bricks() == 3
    keyboard.do("+command", "+z", "-z", "+z", "-z")
    assert bricks() == 1


@pytest.mark.parametrize(
    "steps",
    ["+command +w -w -command", "+w +command -w -command", "+w +shift +command +space -w -space -shift -command"],
)
def test_no_key_is_left_held_after_cmd(game, steps):
    MacKeyboard(game).do(*steps.split())
    assert not game.world.resource(Devices).down


def test_keys_can_be_held_again_after_a_release_of_cmd_that_the_system_kept(game):
    keyboard = MacKeyboard(game)
    keyboard.do("+command")
    keyboard.flags = 0
    keyboard.do("+w")
    assert game.world.resource(Devices).down == {"w"}


@pytest.mark.parametrize("held_since_cmd_tab", [False, True])
def test_cmd_s_saves_the_scene(new_game, tmp_path, held_since_cmd_tab):
    box(tmp_path / "box.glb")
    (scene := tmp_path / "scene.toml").write_text('[[props]]\nmodel = "box.glb"\nposition = [0.5, 65.2, -3]\n')
    keyboard = MacKeyboard(game := new_game(scene=scene))
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.7, -3))
    for key in ("tab", "x"):
        tap(game, key)
    assert "box.glb" in scene.read_text()
    if held_since_cmd_tab:
        keyboard.flags = pyglet.window.key.MOD_COMMAND
    else:
        keyboard.do("+command")
    keyboard.do("+s", "-s", "-command")
    assert "box.glb" not in scene.read_text()


def test_on_retina_a_drag_turns_as_far_as_the_same_motion_and_the_jump_of_a_capture_is_dropped(window, monkeypatch):
    monkeypatch.setattr(events, "sys", SimpleNamespace(platform="darwin"))
    retina = SimpleNamespace(scale=2.0, _mouse_ignore_motion=True)
    relay = events.EventRelay(retina, devices := Devices())
    relay.captured = True
    relay.on_mouse_drag(0, 0, 300, 200, 1, 0)
    assert devices.motion == (0, 0)
    relay.on_mouse_motion(0, 0, 10 * retina.scale, 3 * retina.scale)
    relay.on_mouse_drag(0, 0, 10, 3, 1, 0)
    assert devices.motion == (40, 12)


def test_after_cmd_tab_the_menu_has_the_pointer_until_the_game_resumes(window):
    def script(app):
        yield from range(2)
        assert window.has_pointer
        window.set_exclusive_mouse(False)
        window.dispatch_event("on_deactivate")
        yield from range(2)
        window.set_exclusive_mouse(True)
        window.dispatch_event("on_activate")
        yield
        assert app.resource(Time).paused and not window.has_pointer
        window.dispatch_event("on_key_press", pyglet.window.key.ESCAPE, 0)
        yield from range(3)
        assert window.has_pointer

    played(window, script)


@pytest.mark.parametrize("frames_away", [0, 2, None])
def test_a_change_to_full_screen_pauses_only_if_the_focus_does_not_come_back(window, monkeypatch, frames_away):
    def restyle(window, on):
        window.dispatch_event("on_deactivate")
        if frames_away == 0:
            window.dispatch_event("on_activate")

    def script(app):
        app.resource(Settings).frame_cap = 60
        window.dispatch_event("on_key_press", pyglet.window.key.LSHIFT, 0)
        app.resource(Settings).full_screen = True
        for frame in range(1, 45):
            yield
            if frame == frames_away:
                window.dispatch_event("on_activate")
            if app.resource(Time).paused:
                break
        # pyglet forgets Shift with the focus, and so never reports its release.
        assert not app.resource(Devices).down
        assert app.resource(Time).paused == (frames_away is None)
        window.dispatch_event("on_deactivate")
        yield
        assert app.resource(Time).paused

    monkeypatch.setattr(loop, "set_full_screen", restyle)
    played(window, script)


def test_on_windows_the_swap_interval_follows_vsync_even_when_the_window_is_restyled():
    intervals = []
    window = SimpleNamespace(vsync=True, _vsync=True, context=SimpleNamespace(set_vsync=intervals.append))
    win32.honour_vsync(window)
    window.set_vsync(False)
    window.set_vsync(window._vsync)
    assert intervals == [True, False, False]


def test_on_an_m1_the_timer_of_a_paused_game_sleeps_until_the_next_tick_or_a_key(window, monkeypatch):
    sleeps = []
    dates = SimpleNamespace(dateWithTimeIntervalSinceNow_=float)
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", SimpleNamespace(AutoReleasePool=nullcontext, NSDate=dates))
    timer_loop = SimpleNamespace(_timer=SimpleNamespace(setFireDate_=sleeps.append))
    monkeypatch.setattr(loop.cocoa, "pyglet", SimpleNamespace(app=SimpleNamespace(platform_event_loop=timer_loop)))
    monkeypatch.setattr(loop, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(loop, "perf_counter", lambda: 0.0)
    paused = loop.MainLoop(window)
    paused._frame, paused._idle = lambda dt: IDLE_INTERVAL, True
    try:
        paused._step(0)
        paused._wake()
    finally:
        pyglet.clock.unschedule(paused._step)
    assert sleeps == [IDLE_INTERVAL, BUSY_INTERVAL]


def test_the_refresh_rate_is_that_of_the_monitor_that_the_window_is_moved_to(window, monkeypatch):
    def monitor(x, rate):
        return SimpleNamespace(x=x, y=0, width=1000, height=1000, get_mode=lambda: SimpleNamespace(rate=rate))

    def script(app):
        for x, expected in ((10, 60), (1010, 144), (2010, 75)):
            window.get_location = lambda x=x: (x, 10)
            window.dispatch_event("on_move", x, 10)
            yield
            assert app.resource(Screen).refresh_rate == expected

    monkeypatch.setattr(context, "_screens", lambda _: [monitor(0, 0), monitor(1000, 144), monitor(2000, 75)])
    window.get_location = lambda: (10, 10)
    played(window, script)


def test_no_shader_is_compiled_in_play_at_nightfall_or_for_glass(window, monkeypatch):
    compiled, compile_program = [], Program.__init__

    def script(app):
        for quality in ("low", "medium"):
            app.resource(Settings).quality = quality
            if quality != "low":
                yield
            compiled.clear()
            for hours, block in ((12, "blue_glass"), (0, "oak_leaves")):
                app.resource(Daytime).hours = hours
                app.resource(Voxels).fill((-2, 64, -3), (2, 66, -3), block)
                yield from range(8)
            assert not compiled

    monkeypatch.setattr(Program, "__init__", lambda *given: compiled.append(given[1]) or compile_program(*given))
    played(window, script)


@pytest.mark.parametrize(("software", "levels"), [(True, {"low"}), (False, {"low", "medium", "high"})])
def test_shaders_are_compiled_for_each_level_that_auto_may_reach(monkeypatch, software, levels):
    names = []
    monkeypatch.setattr(precompiling, "is_software", lambda: software)
    list(precompiling.precompile(SimpleNamespace(use=names.append), "auto"))
    assert {name.partition("/")[2] for name in names} == {"", *levels}
