"""When fixed steps cannot keep up, game time slows. The clock here is made up, so nothing depends on this machine."""

import pytest

from ecsworld import App, Stage, Time
from ecsworld.core import ticker


def frames(monkeypatch, step_seconds, other_seconds, lockstep=False):
    """The length of each of 60 frames, and the game time that passed in it."""
    app, clock, found, dt = App(), [0.0], [], 1 / 60
    monkeypatch.setattr(ticker, "perf_counter", lambda: clock[0])
    app.resource(Time).lockstep = lockstep
    app.add_system(lambda world, dt: clock.__setitem__(0, clock[0] + step_seconds()), Stage.FIXED_UPDATE, name="slow")
    for _ in range(60):
        began, elapsed = clock[0], app.resource(Time).elapsed
        app.tick(dt)
        dt = clock[0] + other_seconds - began
        found.append((dt, app.resource(Time).elapsed - elapsed))
    app.close()
    return found


@pytest.mark.parametrize("seconds", [0.017, 0.025, 0.1])
def test_a_slow_step_runs_once_a_frame_and_time_passes_evenly(monkeypatch, seconds):
    assert frames(monkeypatch, lambda: seconds, 0.004)[10:] == [pytest.approx((seconds + 0.004, 1 / 60))] * 50


def test_slow_drawing_slows_nothing(monkeypatch):
    lengths, passed = zip(*frames(monkeypatch, lambda: 0.003, 0.1), strict=True)
    assert passed[1:] == pytest.approx(lengths[:-1])


def test_nor_does_one_hitch(monkeypatch):
    costs = iter([0.001] * 20 + [0.2] + [0.001] * 999)
    lengths, passed = zip(*frames(monkeypatch, lambda: next(costs), 0.02), strict=True)
    assert passed[1:] == pytest.approx(lengths[:-1])


def test_in_lockstep_the_clock_does_not_count(monkeypatch):
    assert frames(monkeypatch, lambda: 0.025, 0.004, lockstep=True)[-1][1] == pytest.approx(ticker.MAX_TICK)
