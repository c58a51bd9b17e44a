"""`ecsworld screenshot`: writes a picture of a scene."""

from pathlib import Path

from ecsworld.core.faults import Faults
from ecsworld.errors import printable
from ecsworld.images import write_png
from ecsworld.launch import Launch, build_app
from ecsworld.offscreen import Offscreen


def run_screenshot(
    launch: Launch, output: Path, eye: tuple[float, ...] | None, look_at: tuple[float, ...] | str | None
) -> None:
    app = build_app(launch, lockstep=True)
    faults = app.resource(Faults)
    faults.fatal = True
    with Offscreen(app) as run:
        if eye is not None or look_at is not None:
            # It imports numba, which waits until build_app has made its cheap checks.
            from ecsworld.cli.viewpoint import set_viewpoint

            set_viewpoint(run, eye, look_at)
        run.settle()
        faults.check()
        pixels = run.picture()
        faults.check()  # The skybox is read when it is first drawn.
        write_png(pixels, output)
    print(printable(str(output)))
