"""The thread that does all that is slow: it opens the device, and makes or decodes each sound."""

import atexit
import logging
import threading
from collections import deque
from collections.abc import Callable

from ecsworld.errors import printable
from ecsworld.maths import Array
from ecsworld.sound.device import playing
from ecsworld.sound.library import SLOW, TAKES, synthesise
from ecsworld.sound.mixer import MOST_VOICES, Mixer, Voice

_PATIENCE = 2.0
"""Seconds that closing waits for a driver."""
_log = logging.getLogger(__name__)


class Speaker:
    def __init__(self) -> None:
        self.mixer = Mixer()
        self._thread: threading.Thread | None = None
        # Sounds from before the device is open wait here. A loop is never pushed out by the others.
        self._once: deque[tuple[Voice, Callable[[], Array]]] = deque(maxlen=MOST_VOICES)
        self._loops: deque[tuple[Voice, Callable[[], Array]]] = deque(maxlen=MOST_VOICES)
        self._wake = threading.Event()
        self._closed = False

    def open(self) -> None:
        if self._thread is None and not self._closed:
            self._thread = threading.Thread(target=self._run, name="ecsworld-sound", daemon=True)
            self._thread.start()
            # The device must not call into an interpreter that is shutting down.
            atexit.register(self.close)

    def start(self, voice: Voice, load: Callable[[], Array]) -> None:
        (self._loops if voice.loop else self._once).append((voice, load))
        self._wake.set()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        if self._thread is not None:
            self._thread.join(_PATIENCE)
            atexit.unregister(self.close)

    def _run(self) -> None:
        ahead = [(name, take) for take in range(TAKES) for name in SLOW]
        with playing(self.mixer.mix) as heard:
            while heard:
                self._wake.clear()
                if self._closed:
                    return
                if self._once or self._loops:
                    self._begin(*(self._once or self._loops).popleft())
                elif ahead:
                    synthesise(*ahead.pop())
                else:
                    self._wake.wait()

    def _begin(self, voice: Voice, load: Callable[[], Array]) -> None:
        try:
            self.mixer.add(voice, load())
        except Exception as error:  # A file that has changed since it was checked must not end all sound.
            _log.warning("A sound could not be played: %s", printable(str(error)))
