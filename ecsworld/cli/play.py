"""ecsworld play"""

import sys
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from itertools import takewhile
from pathlib import Path

from ecsworld.cli.travel import Traveller
from ecsworld.errors import EcsworldError
from ecsworld.images import unused_picture_path, write_png
from ecsworld.launch import Launch, build_app
from ecsworld.offscreen import Offscreen
from ecsworld.ui.leaving import may_close
from ecsworld.warmup import WarmUp
from ecsworld.window.context import open_window
from ecsworld.window.display import has_display
from ecsworld.window.loop import Loop
from ecsworld.window.signals import deferred_signals


def run_play(launch: Launch, frames: int | None) -> None:
    if not has_display():
        _show_opening_view(launch, frames or 0)
        return
    with deferred_signals() as stop, ExitStack() as cleanup:
        # A mistake in the command is told before a window opens.
        traveller = cleanup.enter_context(closing(Traveller(launch)))
        warm_up = WarmUp()
        cleanup.callback(warm_up.cancel)
        window = cleanup.enter_context(closing(open_window(launch.size)))
        # Again, because an app must close before its window does.
        cleanup.callback(traveller.close)
        loop = Loop(window, stop)
        loop.wait(warm_up.progress)
        while not loop.closed:
            loop.play(traveller.app, frames, partial(may_close, traveller.app.world))
            if loop.closed or traveller.destination is None:
                break
            loop.wait(partial(next, iter([("Opening the world", 1.0)]), None))
            traveller.move_on()


def _show_opening_view(launch: Launch, frames: int) -> None:
    run = Offscreen(build_app(launch, lockstep=True))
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
    print(path)
