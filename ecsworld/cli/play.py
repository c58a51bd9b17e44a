"""`ecsworld play`: plays in a window, or writes a picture if there is no display."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import takewhile
from pathlib import Path

from ecsworld.cli.session import PlaySession
from ecsworld.errors import EcsworldError, printable
from ecsworld.images import unused_picture_path, write_png
from ecsworld.launch import Launch
from ecsworld.menus.leave_world import may_close_window
from ecsworld.offscreen import Offscreen
from ecsworld.onscreen import window_loop
from ecsworld.warmup import WarmUp
from ecsworld.window.display import has_display
from ecsworld.window.signals import deferred_signals


def run_play(launch: Launch, frames: int | None) -> None:
    if not has_display():
        _show_opening_view(launch, frames or 0)
        return
    with (
        deferred_signals() as stop,
        _head_start() as warm_up,
        closing(PlaySession(launch)) as session,  # A mistake in the command is reported before a window opens.
        window_loop(launch.size, stop, session.close, warm_up=warm_up) as loop,
    ):
        while not loop.closed:
            loop.play(session.app, frames, partial(may_close_window, session.app.world))
            if loop.closed or session.destination is None:
                break
            loop.show_progress(partial(next, iter([("Opening the world", 1.0)]), None))
            session.switch_world()


@contextmanager
def _head_start() -> Iterator[WarmUp]:
    with closing(WarmUp(behind=True)) as warm_up:
        warm_up.head_start()
        yield warm_up


def _show_opening_view(launch: Launch, frames: int) -> None:
    run = Offscreen(PlaySession(launch, lockstep=True).app)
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
