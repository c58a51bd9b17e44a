"""Turns Ctrl-C and its kin into a request to stop, so that none lands in the middle of a system or a save."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from time import monotonic

PATIENCE = 3.0
"""Seconds after which a second signal breaks into a frame that seems never to end."""
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@dataclass(slots=True)
class Stop:
    signal: int | None = None
    asked_at: float = 0.0
    in_frame: bool = False

    def __bool__(self) -> bool:
        return self.signal is not None

    def ask(self, number: int, _: object = None) -> None:
        if self.signal is None:
            self.signal, self.asked_at = number, monotonic()
        elif self.in_frame and monotonic() - self.asked_at > PATIENCE:
            self.in_frame = False
            raise KeyboardInterrupt


@contextmanager
def kept_handlers() -> Iterator[None]:
    """Puts back any handler that the block replaces."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            if handler is not None and signal.getsignal(number) != handler:
                signal.signal(number, handler)


@contextmanager
def deferred_signals() -> Iterator[Stop]:
    """Close the app inside the block. After Ctrl-C, its end raises the KeyboardInterrupt."""
    stop = Stop()
    with ExitStack() as restore:
        for name in _NAMES if threading.current_thread() is threading.main_thread() else ():
            number = getattr(signal, name, None)
            # nohup's wish is respected.
            if number is not None and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                restore.callback(signal.signal, number, signal.signal(number, stop.ask) or signal.SIG_DFL)
        yield stop
    if stop.signal == signal.SIGINT:
        raise KeyboardInterrupt
