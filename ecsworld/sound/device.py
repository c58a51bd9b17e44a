"""The sound card, through miniaudio."""

import contextlib
import ctypes
import logging
import sys
import time
from collections.abc import Callable, Generator, Iterator

from ecsworld.sound.synthesis import RATE

PERIOD = 15
"""Milliseconds. Three are queued, which outlasts a wait for the GIL."""
_BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "SNDIO", "AUDIO4", "PULSEAUDIO", "ALSA")
"""Not JACK, whose library prints when there is no server."""
_FASTEST, _HEAD_START = 1.5, 0.2
"""No real device plays this many times too fast for this many seconds."""
_log = logging.getLogger(__name__)


@contextlib.contextmanager
def playing(mix: Callable[[int], bytes]) -> Iterator[bool]:
    """While inside, the device calls mix(frames) on a thread of its own. Gives whether there is a device."""
    with contextlib.ExitStack() as cleanup:
        cleanup.enter_context(_alsa_hushed())
        yield any(_open(backend, mix, cleanup) for backend in _BACKENDS)


def _open(backend: str, mix: Callable[[int], bytes], cleanup: contextlib.ExitStack) -> bool:
    import miniaudio

    next(stream := _blocks(mix))
    try:
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            sample_rate=RATE,
            buffersize_msec=PERIOD,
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


def _blocks(mix: Callable[[int], bytes]) -> Generator[bytes, int, None]:
    """A dummy device asks as fast as it is answered, which would take the CPU from the game."""
    frames, due = (yield b""), 0.0
    while True:
        now = time.monotonic()
        due = max(due, now) + frames / RATE / _FASTEST
        if due - now > _HEAD_START:
            time.sleep(due - now - _HEAD_START)
        frames = yield mix(frames)


@contextlib.contextmanager
def _alsa_hushed() -> Iterator[None]:
    """Unless it is given a handler, ALSA prints a page of errors where there is no card, and one at each underrun."""
    try:
        alsa = ctypes.CDLL("libasound.so.2") if sys.platform == "linux" else None
    except OSError:
        alsa = None
    if alsa is None:
        yield
        return
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    alsa.snd_lib_error_set_handler(handler)
    try:
        yield
    finally:
        alsa.snd_lib_error_set_handler(None)
