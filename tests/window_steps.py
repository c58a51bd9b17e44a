"""Plays a small game through the window's own loop, so that a test can send it a back end's events."""

from contextlib import closing

from ecsworld import Stage
from ecsworld.core.screen import Screen
from ecsworld.launch import Launch, build_app
from ecsworld.window.loop import MainLoop


def played(window, script, **options):
    """script(app) is a generator. It goes on to its next yield at the end of each tick, paused or not."""
    launch = Launch(**{"terrain": "flat", "radius": 1, "quality": "low", "size": (32, 18), **options})
    with closing(build_app(launch, lockstep=True)) as app:
        steps, failures = script(app), []

        def go_on(world, dt):
            try:
                next(steps)
            except BaseException as error:
                failures.append(error)
                world.resource(Screen).closing = True

        app.add_system(go_on, Stage.UPLOAD)
        MainLoop(window).play(app, None)
    if not isinstance(failures[0], StopIteration):
        raise failures[0]
