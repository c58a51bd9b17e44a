"""The background thread that opens the audio device, and synthesises or decodes each sound."""

import atexit
import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext

from ecsworld.errors import printable
from ecsworld.maths import Array
from ecsworld.sound.built_in import SLOW_TO_SYNTHESISE, VARIATIONS, synthesise
from ecsworld.sound.device import open_device
from ecsworld.sound.mixer import MAX_VOICES, Mixer, Voice
from ecsworld.sound.music import MusicStreamer

_CLOSE_TIMEOUT = 2.0
"""Seconds that close waits for the audio driver."""
_log = logging.getLogger(__name__)


class AudioThread:
    def __init__(self) -> None:
        self.mixer = Mixer()
        self.music = MusicStreamer(self.mixer)
        self._thread: threading.Thread | None = None
        # Sounds queue here until the device is open. Loops have their own queue, so one-shots never evict them.
        self._one_shots: deque[tuple[Voice, Callable[[], Array]]] = deque(maxlen=MAX_VOICES)
        self._loops: deque[tuple[Voice, Callable[[], Array]]] = deque(maxlen=MAX_VOICES)
        self._wake = threading.Event()
        self._closed = False

    def open(self) -> None:
        if self._thread is None and not self._closed:
            self._thread = threading.Thread(target=self._run, name="ecsworld-sound", daemon=True)
            self._thread.start()
            # The device must not call into an interpreter that is shutting down.
            atexit.register(self.close)

    def start(self, voice: Voice, load: Callable[[], Array]) -> None:
        (self._loops if voice.loop else self._one_shots).append((voice, load))
        self._wake.set()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        if self._thread is not None:
            self._thread.join(_CLOSE_TIMEOUT)
            atexit.unregister(self.close)

    def _run(self) -> None:
        to_prepare = [(name, variation) for variation in range(VARIATIONS) for name in SLOW_TO_SYNTHESISE]
        with open_device(self.mixer.mix) as has_device, self.music.running() if has_device else nullcontext():
            while has_device:
                self._wake.clear()
                if self._closed:
                    return
                if self._one_shots or self._loops:
                    self._load_and_mix(*(self._one_shots or self._loops).popleft())
                elif to_prepare:
                    synthesise(*to_prepare.pop())
                else:
                    self._wake.wait()

    def _load_and_mix(self, voice: Voice, load: Callable[[], Array]) -> None:
        try:
            self.mixer.add(voice, load())
        except Exception as error:  # A file may have changed since it was checked. That must not stop the thread.
            _log.warning("A sound could not be played: %s", printable(str(error)))
