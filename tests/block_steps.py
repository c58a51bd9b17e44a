"""Runs block ticks without drawing, which would take most of a test's time."""

from ecsworld import Stage, Time
from ecsworld.block_ticks.ticks import TickQueue


def app_of(game):
    game.world  # noqa: B018 (makes it the current game)
    return game._run.app


def step(game, count=1):
    app = app_of(game)
    for _ in range(count):
        app.run_stages(Stage.FIXED_UPDATE, Stage.FIXED_UPDATE, 1 / 60)
        app.resource(Time).frame += 1


def come_to_rest(game, most=3000):
    queue = game.world.resource(TickQueue)
    for _ in range(most // 10):
        step(game, 10)
        if not (queue.due or queue.disturbed or queue.found or queue.written or queue.loose):
            return
    raise AssertionError("The blocks never came to rest.")
