"""ecsworld play"""

import sys
import tempfile
from contextlib import closing
from functools import partial
from itertools import takewhile
from pathlib import Path

from ecsworld.cli.travel import Traveller
from ecsworld.errors import EcsworldError, printable
from ecsworld.images import unused_picture_path, write_png
from ecsworld.launch import Launch
from ecsworld.menus.leave_world import may_close_window
from ecsworld.offscreen import Offscreen
from ecsworld.onscreen import window_loop
from ecsworld.window.display import has_display
from ecsworld.window.signals import deferred_signals


def run_play(launch: Launch, frames: int | None) -> None:
    if not has_display():
        _show_opening_view(launch, frames or 0)
        return
    with (
        deferred_signals() as stop,
        closing(Traveller(launch)) as traveller,  # A mistake in the command is told before a window opens.
        window_loop(launch.size, stop, traveller.close) as loop,
    ):
        while not loop.closed:
            loop.play(traveller.app, frames, partial(may_close_window, traveller.app.world))
            if loop.closed or traveller.destination is None:
                break
            loop.wait(partial(next, iter([("Opening the world", 1.0)]), None))
            traveller.move_on()


def _show_opening_view(launch: Launch, frames: int) -> None:
    run = Offscreen(Traveller(launch, lockstep=True).app)
    with deferred_signals() as stop, run:
        print(
            "There is no display to open a window on, so here is the opening view as a picture.",
            file=sys.stderr,
        )
        stop.in_frame = True
        try:
            run.settle()
            for _ in takewhile(lambda _: not stop, range(frames)):
                run.tick()
            if stop:
                return
            pixels = run.picture()
        finally:
            stop.in_frame = False
    try:
        write_png(pixels, path := unused_picture_path(Path.cwd()))
    except EcsworldError:
        write_png(pixels, path := unused_picture_path(Path(tempfile.mkdtemp(prefix="ecsworld-"))))
    print(printable(str(path)))
