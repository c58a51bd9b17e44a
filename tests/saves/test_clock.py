"""A world's clock goes on from run to run, so a time that a plugin has saved stays right."""

import pytest
from saved_worlds import on_screen, opened, sql

from ecsworld import Started, Time


def test_the_clock_goes_on_and_plugins_see_that_from_the_start(path):
    with opened(path) as app:
        for _ in range(30):
            app.tick()
        before = app.resource(Time).elapsed, app.resource(Time).step
    seen = []
    with opened(path, lambda app: app.on(Started, lambda world, _: seen.append(world.resource(Time).elapsed))) as app:
        app.tick()
        assert seen == [before[0]] and before[0] == pytest.approx(0.5)
        assert (app.resource(Time).elapsed, app.resource(Time).step) == (pytest.approx(31 / 60), before[1] + 1)


def test_a_damaged_clock_is_reported(path, caplog):
    with opened(path):
        pass
    sql(path, """UPDATE components SET data = '{"elapsed": NaN, "step": 1}' WHERE name = 'Time'""")
    with opened(path) as app:
        assert app.resource(Time).elapsed == 0 and "Time cannot be used" in on_screen(app)
