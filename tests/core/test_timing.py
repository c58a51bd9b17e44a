"""World.after and every."""

import math
from contextlib import closing
from dataclasses import dataclass

import pytest
from plugin_steps import PluginApp

from ecsworld import App, EcsworldError, Stage, Time, every


@dataclass
class Ring:
    name: str = ""


@pytest.fixture
def app():
    with closing(App()) as app:
        app.rung = []
        app.on(Ring, lambda world, event: app.rung.append((world.resource(Time).frame + 1, event.name)))
        yield app


def tick(app, count, dt=1 / 60):
    for _ in range(count):
        app.tick(dt)


def test_events_come_once_in_order_of_time_and_then_of_asking(app):
    for seconds, name in ((1, "b"), (0.995, "a"), (1, "c"), (0, "now")):
        app.world.after(seconds, Ring(name))
    tick(app, 100)
    assert app.rung == [(1, "now"), (60, "a"), (60, "b"), (60, "c")]


def test_a_pause_holds_them_and_a_despawn_cancels_one(app):
    kept, cancelled = app.world.after(0.1, Ring("kept")), app.world.after(0.1, Ring("cancelled"))
    app.resource(Time).paused = True
    tick(app, 20)
    app.world.despawn(cancelled)
    app.resource(Time).paused = False
    tick(app, 20)
    assert app.rung == [(26, "kept")] and not app.world.alive(kept)


def test_a_handler_that_asks_again_at_once_waits_a_tick(app):
    app.on(Ring, lambda world, event: world.after(0, event))
    app.world.after(0, Ring())
    tick(app, 3)
    assert [frame for frame, _ in app.rung] == [1, 2, 3]


@pytest.mark.parametrize(
    "arguments", [(-1, Ring()), (math.nan, Ring()), (math.inf, Ring()), (Ring(), 1), (1, Ring), (1, lambda: None)]
)
def test_after_refuses_what_could_never_be_emitted(app, arguments):
    with pytest.raises(EcsworldError):
        app.world.after(*arguments)


def test_an_event_waits_while_its_plugin_is_broken_and_arrives_in_its_new_class(tmp_path, caplog):
    code = """
@dataclass
class Boom:
    size: int
def setup(app):
    app.on(Started, lambda world, _: world.after(0.1, Boom(3)))
    app.on(Boom, lambda event: app.notes.append(event.size))
    app.add_system(lambda world, dt: {})
"""
    game = PluginApp(tmp_path, {"bomb.py": code.format("1 / 0")})
    with closing(game.app):
        assert not any(game.tick() for _ in range(20)) and "ZeroDivisionError" in caplog.text
        game.save({"bomb.py": code.format("None")})
        assert [note for _ in range(20) for note in game.tick()] == [3]


@pytest.mark.parametrize("stage", [Stage.INPUT, Stage.FIXED_UPDATE, Stage.UPDATE, Stage.UI])
@pytest.mark.parametrize("rate", [20, 60, 144])
def test_every_keeps_the_beat_in_any_stage_for_any_number_of_systems(app, stage, rate):
    runs, twice_a_second = [], every(0.5)
    for name in "ab":
        app.add_system(lambda world, dt, name=name: runs.append(name), stage, name=name, run_if=twice_a_second)
    tick(app, rate // 3, 1 / rate)
    assert runs == []
    tick(app, 10 * rate - rate // 3, 1 / rate)
    app.run_stages(Stage.INPUT, Stage.UI)
    app.resource(Time).paused = True
    tick(app, rate, 1 / rate)
    assert runs == ["a", "b"] * 20


@pytest.mark.parametrize("seconds", [0, -1, math.nan, "1"])
def test_every_refuses_a_period_that_is_none(seconds):
    with pytest.raises(EcsworldError, match="period"):
        every(seconds)


def test_every_cannot_be_mistaken_for_a_flag():
    with pytest.raises(EcsworldError, match=r"every\(...\)\(world\)"):
        bool(every(1))
