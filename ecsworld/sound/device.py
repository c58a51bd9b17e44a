"""The audio output device, through miniaudio."""

import contextlib
import ctypes
import logging
import sys
import time
from collections.abc import Callable, Generator, Iterator

from ecsworld.sound.synthesis import SAMPLE_RATE

PERIOD_MS = 15
"""Three periods are buffered, which is longer than a wait for the GIL."""
_BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "SNDIO", "AUDIO4", "PULSEAUDIO", "ALSA")
"""Not JACK, whose library prints when there is no server."""
_MAX_SPEED, _MAX_LEAD = 1.5, 0.2
"""A device that plays this many times too fast, and gets this many seconds ahead, is a dummy."""
_IGNORE_ALSA_ERROR = ctypes.CFUNCTYPE(None)(lambda: None)
_log = logging.getLogger(__name__)


@contextlib.contextmanager
def open_device(mix: Callable[[int], bytes]) -> Iterator[bool]:
    """Yields whether there is a device. Inside the block, it calls mix(frames) on its own thread."""
    with contextlib.ExitStack() as cleanup:
        if sys.platform == "linux":
            _silence_alsa(cleanup)
        yield any(_open(backend, mix, cleanup) for backend in _BACKENDS)


def _open(backend: str, mix: Callable[[int], bytes], cleanup: contextlib.ExitStack) -> bool:
    import miniaudio

    next(stream := _throttled_stream(mix))
    try:
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            sample_rate=SAMPLE_RATE,
            buffersize_msec=PERIOD_MS,
            callback_periods=3,
            backends=[miniaudio.Backend[backend]],
            app_name="ecsworld",
        )
        cleanup.callback(device.close)
        device.start(stream)
    except miniaudio.MiniaudioError as error:
        _log.debug("No sound through %s: %s", backend, error)
        return False
    return True


def _throttled_stream(mix: Callable[[int], bytes]) -> Generator[bytes, int, None]:
    """A dummy device pulls samples as fast as it can, which would take a core from the game."""
    frames, due = (yield b""), 0.0
    while True:
        now = time.monotonic()
        due = max(due, now) + frames / SAMPLE_RATE / _MAX_SPEED
        if due - now > _MAX_LEAD:
            time.sleep(due - now - _MAX_LEAD)
        frames = yield mix(frames)


def _silence_alsa(cleanup: contextlib.ExitStack) -> None:
    """Unless it is given a handler, ALSA prints a page of errors where there is no card, and one at each underrun."""
    with contextlib.suppress(OSError):  # It is not installed.
        alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(_IGNORE_ALSA_ERROR)
        cleanup.callback(alsa.snd_lib_error_set_handler, None)
