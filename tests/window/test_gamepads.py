"""Gamepads in a window. Each is pyglet's own Controller, on a made-up device."""

import gc
import sys
import warnings
from contextlib import closing
from types import SimpleNamespace

import pyglet
import pytest
from support import PATIENCE, linux_only
from window_steps import played

from ecsworld import Input, Settings, Time
from ecsworld.core.input import Devices
from ecsworld.window import context, evdev, gamepads, loop
from ecsworld.window.idle import BUSY_INTERVAL, IDLE_INTERVAL

BUTTONS = ("a", "b", "x", "y", "start", "back", "guide", "leftshoulder", "rightshoulder", "leftstick", "rightstick")
AXES = ("leftx", "lefty", "rightx", "righty")


@pytest.fixture
def window():
    with closing(context.open_window()) as window:
        if sys.platform == "linux":
            # pyglet.input needs it, and with no display nothing else imports it.
            pytest.importorskip("pyglet.window.xlib", exc_type=ImportError)
        window.has_pointer = False
        window.set_exclusive_mouse = lambda on: setattr(window, "has_pointer", on)
        yield window


@pytest.fixture
def manager(window, monkeypatch):
    manager = pyglet.input.base.ControllerManager()
    manager.present = []
    manager.get_controllers = lambda: manager.present
    monkeypatch.setattr(gamepads, "controller_manager", lambda: manager)
    return manager


def new_pad(digital_triggers=False):
    """As on Linux, a stick's y grows downwards. pad.set(name=value) moves its controls."""
    from pyglet.input import base
    from pyglet.input.controller import Relation

    triggers = ("lefttrigger", "righttrigger")
    buttons = {name: base.Button(name) for name in BUTTONS + triggers * digital_triggers}
    axes = {name: base.AbsoluteAxis(name, -100, 100) for name in AXES}
    axes |= {name: base.AbsoluteAxis(name, 0, 100) for name in triggers * (not digital_triggers)}
    hats = {name: base.AbsoluteAxis(name, -1, 1, inverted=name == "hat_y") for name in ("hat_x", "hat_y")}
    mapping = {name: Relation("button", number) for number, name in enumerate(buttons)}
    mapping |= {name: Relation("axis", number) for number, name in enumerate(axes)}
    mapping |= {name: Relation("hat0", 2**bit) for bit, name in enumerate(("dpup", "dpright", "dpdown", "dpleft"))}
    controls, device = buttons | axes | hats, base.Device(None, "made up")
    device.get_controls = lambda: list(controls.values())
    pad = base.Controller(device, mapping)
    pad.set = lambda **values: [setattr(controls[name], "value", value) for name, value in values.items()]
    return pad


@pytest.fixture
def feed(window, manager, game):
    """A function that plugs a pad into a test's game."""
    relay = gamepads.Gamepads(window, lambda: None)

    def plug(pad=None):
        manager.dispatch_event("on_connect", pad := pad or new_pad())
        return pad

    with relay.feeding(game.world.resource(Devices), game.world.resource(Settings)):
        yield plug


def down(game):
    game.tick()
    return game.world.resource(Devices).down


@pytest.mark.parametrize("digital_triggers", [False, True])
def test_each_control_is_the_key_of_its_name(game, feed, digital_triggers):
    pad, actions = feed(new_pad(digital_triggers)), game.world.resource(Input)
    for action in actions.actions():
        actions.rebind(action.name)
    cases = [(name, 1, name.replace("left", "left_").replace("right", "right_")) for name in BUTTONS if name != "guide"]
    for side in ("left", "right"):
        cases += [(f"{side}x", 100, f"{side}_right"), (f"{side}x", -100, f"{side}_left")]
        cases += [(f"{side}y", 100, f"{side}_down"), (f"{side}y", -100, f"{side}_up")]
        cases += [(f"{side}trigger", 100, f"{side}_trigger")]
    cases += [("hat_x", 1, "right"), ("hat_x", -1, "left"), ("hat_y", 1, "down"), ("hat_y", -1, "up")]
    pad.set(guide=1)
    for control, value, key in cases:
        pad.set(**{control: value})
        assert down(game) == {f"pad_{key}"}
        pad.set(**{control: 0})
        assert not down(game)


def test_a_stick_that_trembles_at_rest_sends_nothing(game, feed):
    first, second = feed(), feed()
    first.set(leftx=12, lefttrigger=9)
    second.set(lefty=-12)
    assert not game.world.resource(Devices).events


def test_pads_share_the_controls_and_one_that_is_pulled_out_holds_nothing(game, feed, manager):
    first, second, actions = feed(), feed(), game.world.resource(Input)
    first.set(b=1, lefty=-100, hat_x=1)
    second.set(b=1, lefty=40)
    second.set(b=0)
    assert down(game) == {"pad_b", "pad_left_up", "pad_right"}
    manager.dispatch_event("on_disconnect", first)
    assert not down(game) and actions.axis("back", "forward") == pytest.approx(-0.4)
    pyglet.clock.tick()
    assert not first.device.is_open and second.device.is_open
    first.set(b=0)
    feed(first).set(b=1)
    assert down(game) == {"pad_b"} and first.device.is_open


def test_a_pad_that_may_not_be_opened_is_passed_over(game, feed):
    def refuse(*_):
        raise pyglet.input.DeviceOpenException(PermissionError())

    pad = new_pad()
    pad.device.open = refuse
    feed(pad).set(a=1)
    assert not down(game)


def test_a_pad_does_nothing_while_another_window_has_the_focus(window, manager):
    manager.present.append(pad := new_pad())

    def script(app):
        time, actions = app.resource(Time), app.resource(Input)
        pad.set(lefty=-100)
        yield
        assert actions.held("forward")
        window.dispatch_event("on_deactivate")
        yield from range(2)
        pad.set(start=1, lefty=-80)
        yield from range(2)
        assert time.paused and not app.resource(Devices).amounts
        window.dispatch_event("on_activate")
        yield from range(2)
        assert time.paused
        pad.set(start=0)
        pad.set(start=1)
        yield from range(3)
        assert not time.paused and actions.axis("back", "forward") == pytest.approx(0.8)

    played(window, script)
    assert not pad.device.is_open


def test_a_pad_wakes_a_paused_window(window, manager, monkeypatch):
    manager.present.append(pad := new_pad())
    monkeypatch.setattr(loop, "perf_counter", lambda: 0.0)
    paused = loop.MainLoop(window)
    paused._frame, paused._idle = lambda dt: IDLE_INTERVAL, True
    try:
        with paused._gamepads.feeding(Devices(), Settings()):
            paused._step(0)
            assert paused._due == IDLE_INTERVAL
            pad.set(a=1)
            assert paused._due == BUSY_INTERVAL
    finally:
        pyglet.clock.unschedule(paused._step)


def test_the_window_frees_the_pointer_while_capture_is_off(window, manager):
    def script(app):
        yield from range(2)
        assert window.has_pointer
        actions = app.resource(Input)
        actions.capture = False
        yield
        window.dispatch_event("on_mouse_motion", 3, 5, 2, 1)
        yield
        assert not window.has_pointer
        assert (actions.pointer, actions.motion) == ((3, window.height - 1 - 5), (2, -1))

    played(window, script)


@linux_only
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("lacks", ["folder", "list", "permission"])
def test_no_devices_or_none_that_may_be_read_is_no_error(window, tmp_path, monkeypatch, capfd, lacks):
    backend = pytest.importorskip("pyglet.input.linux.evdev", exc_type=ImportError)
    threads, thread_class = [], backend.threading.Thread

    def refuse(*_):
        raise PermissionError

    def new_thread(**options):
        threads.append(thread_class(**options))
        return threads[-1]

    (tmp_path / "list").touch()
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "event0").touch()
    monkeypatch.setattr(evdev, "DEVICE_FOLDER", tmp_path / ("gone" if lacks == "folder" else "folder"))
    monkeypatch.setattr(evdev, "DEVICE_LIST", tmp_path / ("gone" if lacks == "list" else "list"))
    monkeypatch.setattr(backend, "open", lambda _: evdev.DEVICE_LIST.open(), raising=False)
    monkeypatch.setattr(backend, "EvdevDevice", refuse)
    monkeypatch.setattr(backend, "time", SimpleNamespace(sleep=float))
    monkeypatch.setattr(backend, "threading", SimpleNamespace(Thread=new_thread))
    monkeypatch.setattr(pyglet.app.platform_event_loop, "select_devices", set())
    with warnings.catch_warnings(), monkeypatch.context() as patch:
        patch.setattr(pyglet.options, "headless", False)
        manager = gamepads.controller_manager.__wrapped__()
    for thread in threads:
        thread.join(PATIENCE)
    gc.collect()
    assert manager is None if lacks == "list" else manager.get_controllers() == []
    assert len(threads) == (lacks == "permission") and capfd.readouterr() == ("", "")
