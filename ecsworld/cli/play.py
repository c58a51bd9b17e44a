"""ecsworld play"""

import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ecsworld.app import App
from ecsworld.errors import EcsworldError
from ecsworld.images import unused_picture_path, write_png
from ecsworld.launch import Launch, build_app
from ecsworld.offscreen import Offscreen
from ecsworld.warmup import WarmUp
from ecsworld.window.context import open_window
from ecsworld.window.display import has_display
from ecsworld.window.loop import Loop


def run_play(launch: Launch, frames: int | None) -> None:
    if not has_display():
        _show_opening_view(launch, frames or 0)
        return
    with ExitStack() as cleanup:
        app = build_app(launch)
        warm_up = WarmUp()
        cleanup.callback(warm_up.cancel)
        window = open_window(launch.size)
        cleanup.callback(window.close)
        cleanup.callback(app.close)
        loop = Loop(window)
        signal.signal(signal.SIGTERM, lambda *_: setattr(loop, "closed", True))
        loop.wait(warm_up.progress)
        cleanup.callback(_save_edits, app)
        loop.play(app, frames)


def _save_edits(app: App) -> None:
    """However the game ends."""
    from ecsworld.editing.live_scene import LiveScene

    document = app.resource(LiveScene).document if "ecsworld.live_reload" in app.plugins else None
    if document is not None and document.unsaved:
        try:
            print(document.save(), file=sys.stderr)
        except EcsworldError as error:
            print(error, file=sys.stderr)


def _show_opening_view(launch: Launch, frames: int) -> None:
    with Offscreen(build_app(launch, lockstep=True)) as run:
        print(
            "There is no display to open a window on, so here is the opening view as a picture.",
            file=sys.stderr,
        )
        run.settle()
        for _ in range(frames):
            run.tick()
        pixels = run.picture()
    try:
        write_png(pixels, path := unused_picture_path(Path.cwd()))
    except EcsworldError:
        write_png(pixels, path := unused_picture_path(Path(tempfile.mkdtemp(prefix="ecsworld-"))))
    print(path)
