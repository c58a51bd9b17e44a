"""Opens the window that apps are played in."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from ecsworld.warmup import WarmUp
from ecsworld.window.context import open_window
from ecsworld.window.loop import MainLoop
from ecsworld.window.signals import StopRequest


@contextmanager
def window_loop(
    size: tuple[int, int],
    stop: StopRequest,
    close_app: Callable[[], object],
    title: str | None = None,
    warm_up: WarmUp | None = None,
) -> Iterator[MainLoop]:
    """Gives the loop once the kernels are ready, or the window has been closed. close_app runs while GL is there."""
    with ExitStack() as cleanup:
        warm_up = cleanup.enter_context(closing(warm_up or WarmUp(behind=True)))
        warm_up.start()
        window = cleanup.enter_context(closing(open_window(size)))
        cleanup.callback(close_app)
        cleanup.callback(warm_up.close)  # It makes apps of its own, so it must end before this one is touched.
        if title is not None:
            window.set_caption(title)
        loop = MainLoop(window, stop)
        loop.show_progress(warm_up.progress)
        yield loop
