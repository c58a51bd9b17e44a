"""The order of systems, the fixed step, and taking a plugin back."""

import math
from contextlib import closing
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecsworld import App, EcsworldError, Stage, Started, Time


@pytest.fixture
def app():
    with closing(App()) as app:
        yield app


def noting(calls, name):
    def system(world, dt):
        calls.append(name)

    system.__name__ = name
    return system


def test_stages_run_in_the_documented_order(app):
    calls = []
    for stage in reversed(Stage):
        app.add_system(noting(calls, stage.name), stage)
    app.tick()
    expected = "INPUT FIXED_UPDATE UPDATE TRANSFORM STREAMING MESHING UPLOAD RENDER_QUEUE SHADOW RENDER UI"
    assert " ".join(calls) == expected


def test_systems_keep_their_order_unless_told_otherwise(app):
    calls = []
    a, b, c, d = (noting(calls, name) for name in "abcd")
    app.add_system(a, after="c")
    app.add_system(b)
    app.add_system(c)
    app.add_system(d, before=[b])
    app.tick()
    assert calls == ["c", "a", "d", "b"]


@given(st.permutations(range(6)), st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5), st.booleans())))
def test_every_constraint_is_met_and_the_order_repeats(registered, links):
    links = [(first, second, said_by_first) for first, second, said_by_first in links if first < second]

    def run():
        calls = []
        with closing(App()) as app:
            for n in registered:
                before = [str(second) for first, second, by_first in links if by_first and first == n]
                after = [str(first) for first, second, by_first in links if not by_first and second == n]
                app.add_system(noting(calls, str(n)), before=before, after=after)
            app.tick()
        return [int(name) for name in calls]

    order = run()
    assert sorted(order) == list(range(6))
    assert all(order.index(first) < order.index(second) for first, second, _ in links)
    assert run() == order


def test_a_cycle_is_named_without_bystanders(app):
    app.add_system(noting([], "bystander"), after="hen")
    app.add_system(noting([], "hen"), after="egg")
    app.add_system(noting([], "egg"), after="hen")
    with pytest.raises(EcsworldError, match=r"cycle: ecsworld.host:hen -> ecsworld.host:egg -> ecsworld.host:hen\."):
        app.tick()


def test_an_unknown_system_is_named_with_the_nearest(app):
    app.add_system(noting([], "physics"))
    app.add_system(noting([], "mine"), after="phisics")
    with pytest.raises(EcsworldError, match=r"mine.*'phisics'.*Did you mean 'physics'"):
        app.tick()


def test_an_order_against_the_stages_is_refused(app):
    app.add_system(noting([], "draw"), Stage.RENDER)
    app.add_system(noting([], "think"), Stage.UPDATE, after="draw")
    with pytest.raises(EcsworldError, match="RENDER, comes after UPDATE"):
        app.tick()


def test_a_name_that_two_plugins_use_must_be_spelled_out(app):
    calls = []
    app.add_plugin(lambda app: app.add_system(noting(calls, "a"), name="move"), "cars")
    app.add_plugin(lambda app: app.add_system(noting(calls, "b"), name="move"), "boats")
    app.add_system(noting(calls, "c"), before="boats:move")
    app.tick()
    assert calls == ["a", "c", "b"]
    with pytest.raises(EcsworldError, match="'cars:move' or 'boats:move'"):
        app.remove_system("move")


@pytest.mark.parametrize("rate", [10, 24, 60, 75, 144, 1000])
def test_a_second_has_sixty_fixed_steps_at_any_frame_rate(app, rate):
    steps = []
    app.add_system(lambda world, dt: steps.append(dt), Stage.FIXED_UPDATE)
    for _ in range(rate):
        app.tick(1 / rate)
        assert 0 <= app.resource(Time).blend <= 1
    assert steps == [1 / 60] * 60


def test_a_long_stall_is_not_caught_up(app):
    app.tick(3600)
    assert app.resource(Time).step == 15


@pytest.mark.parametrize("dt", [-1, math.nan])
def test_time_cannot_go_backwards(app, dt):
    with pytest.raises(EcsworldError, match="zero or more"):
        app.tick(dt)


def test_a_pause_stops_the_game_but_not_input_or_drawing(app):
    calls = []
    for stage in (Stage.INPUT, Stage.FIXED_UPDATE, Stage.UPDATE, Stage.RENDER):
        app.add_system(noting(calls, stage.name), stage)
    app.resource(Time).paused = True
    app.tick()
    assert calls == ["INPUT", "RENDER"]
    assert app.resource(Time).elapsed == 0


def test_started_comes_once_before_the_first_system(app):
    calls = []
    app.add_system(noting(calls, "tick"), Stage.INPUT)
    app.on(Started, lambda _: calls.append("started"))
    app.tick()
    app.tick()
    assert calls == ["started", "tick", "tick"]


@dataclass
class Socket:
    closed: bool = False

    def close(self):
        self.closed = True


def everything(calls, resource):
    def setup(app):
        app.add_resource(resource)
        app.add_component(Socket)
        app.add_system(noting(calls, "system"))
        app.on(Socket, lambda _: calls.append("handler"))
        app.on_add(Socket, lambda *_: calls.append("added"))
        app.on_remove(Socket, lambda *_: calls.append("removed"))

    return setup


def exercise(app):
    app.tick()
    app.world.emit(Socket())
    app.world.despawn(app.world.spawn(Socket()))


def test_removing_a_plugin_takes_back_all_it_registered_and_it_can_return(app):
    calls, resource = [], Socket()
    app.add_plugin(everything(calls, resource), "mine")
    app.remove_plugin("mine")
    exercise(app)
    assert (calls, resource.closed, app.plugins) == ([], True, ())
    app.add_plugin(everything(calls, Socket()), "mine")
    exercise(app)
    assert calls == ["system", "handler", "added", "removed"]


def test_a_plugin_that_fails_leaves_nothing_behind(app):
    calls = []

    def broken(app):
        everything(calls, Socket())(app)
        raise KeyError("oops")

    with pytest.raises(KeyError):
        app.add_plugin(broken)
    exercise(app)
    assert (calls, app.plugins) == ([], ())


def test_a_replaced_system_comes_back_when_its_replacement_goes(app):
    calls = []
    app.add_system(noting(calls, "follower"), after="weather")
    app.add_system(noting(calls, "sun"), name="weather")

    def rain(app):
        app.remove_system("weather")
        app.add_system(noting(calls, "rain"), name="weather")

    app.add_plugin(rain)
    app.tick()
    app.remove_plugin("rain")
    app.tick()
    assert calls == ["rain", "follower", "sun", "follower"]


def test_replace_system_keeps_the_place_the_name_and_the_order_around_it(app):
    calls = []
    sun = noting(calls, "sun")
    for system in (noting(calls, "first"), sun, noting(calls, "last")):
        app.add_system(system)
    app.add_system(noting(calls, "dawn"), before=sun)
    for name in ("rain", "snow"):
        app.add_plugin(lambda app, name=name: app.replace_system("sun", noting(calls, name)), name)
    for leaving, weather in (("rain", "snow"), ("snow", "snow"), (None, "sun")):
        calls.clear()
        app.tick()
        assert calls == ["first", "dawn", weather, "last"]
        leaving and app.remove_plugin(leaving)


def test_a_callable_object_runs_while_its_condition_holds(app):
    class Counter:
        ticks = 0

        def __call__(self, world, dt):
            self.ticks += 1

    app.add_system(counter := Counter(), run_if=lambda world: world.resource(Time).frame % 2)
    app.add_system(noting([], "next"), after="Counter")
    for _ in range(6):
        app.tick()
    assert counter.ticks == 3
    with pytest.raises(EcsworldError, match=r"write Counter\(...\)"):
        app.add_system(Counter)


def test_a_plugins_system_cannot_make_a_built_in_name_unclear(app):
    calls = []
    app.add_plugin(lambda app: app.add_system(noting(calls, "engine"), name="input"), "ecsworld.controls")
    app.add_plugin(lambda app: app.add_system(noting(calls, "mine"), name="input", before="input"), "mine")
    app.add_plugin(lambda app: app.add_system(noting(calls, "other"), before="input"), "other")
    app.tick()
    assert calls == ["mine", "other", "engine"]


def test_a_system_stays_removed_while_any_plugin_wants_it_gone(app):
    calls = []
    app.add_system(noting(calls, "weather"))
    for name in ("first", "second"):
        app.add_plugin(lambda app: app.remove_system("weather"), name)
    app.remove_plugin("first")
    app.tick()
    assert calls == []
    app.remove_plugin("second")
    app.tick()
    assert calls == ["weather"]


def test_a_plugin_removed_in_mid_stage_runs_no_more(app):
    def mine(app):
        app.add_resource(Socket())
        app.add_system(lambda world, dt: world.resource(Socket))

    app.add_system(lambda world, dt: app.remove_plugin("mine"))
    app.add_plugin(mine)
    app.tick()
    assert app.plugins == ()


def test_closing_the_app_closes_its_resources():
    app, resource = App(), Socket()
    app.add_resource(resource)
    app.close()
    assert resource.closed
