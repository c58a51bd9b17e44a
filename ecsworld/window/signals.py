"""Turns Ctrl-C and other signals into a request to stop, so that none interrupts a system or a save."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from time import monotonic

FORCE_AFTER = 3.0
"""Seconds after which a second signal interrupts a frame that seems to hang."""
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@dataclass(slots=True)
class StopRequest:
    signal: int | None = None
    requested_at: float = 0.0
    in_frame: bool = False

    def __bool__(self) -> bool:
        return self.signal is not None

    def request(self, number: int, _: object = None) -> None:
        if self.signal is None:
            self.signal, self.requested_at = number, monotonic()
        elif self.in_frame and monotonic() - self.requested_at > FORCE_AFTER:
            self.in_frame = False
            raise KeyboardInterrupt


@contextmanager
def preserve_signal_handlers() -> Iterator[None]:
    """Restores any handler that the block replaces."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            if handler is not None and signal.getsignal(number) != handler:
                signal.signal(number, handler)


@contextmanager
def deferred_signals() -> Iterator[StopRequest]:
    """Close the app inside the block. After Ctrl-C, leaving the block raises KeyboardInterrupt."""
    stop = StopRequest()
    with ExitStack() as restore:
        for name in _NAMES if threading.current_thread() is threading.main_thread() else ():
            number = getattr(signal, name, None)
            # Under nohup, SIGHUP stays ignored.
            if number is not None and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                restore.callback(signal.signal, number, signal.signal(number, stop.request) or signal.SIG_DFL)
        yield stop
    if stop.signal == signal.SIGINT:
        raise KeyboardInterrupt
