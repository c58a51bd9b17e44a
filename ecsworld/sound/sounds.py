"""`Sounds` and `Sound`: the public API for playing sounds."""

import functools
import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.errors import BadValueError
from ecsworld.maths import Point, Vec3, to_number, to_position
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.built_in import NAMES, RANGE_SCALES, VARIATIONS, synthesise
from ecsworld.sound.mixer import Voice
from ecsworld.sound.sources import from_array, from_file, resampled
from ecsworld.sound.synthesis import SAMPLE_RATE

HISTORY_LENGTH = 256


@dataclass(slots=True, eq=False)
class Sound:
    """One playing of a sound. Its position and volume can be changed while it plays."""

    _name: str
    _pitch: float
    _voice: Voice

    @property
    def name(self) -> str:
        """The built-in name, the file's path as it was given, or "array"."""
        return self._name

    @property
    def pitch(self) -> float:
        return self._pitch

    @property
    def loop(self) -> bool:
        return self._voice.loop

    @property
    def position(self) -> Vec3 | None:
        return self._voice.position

    @position.setter
    def position(self, value: Point | None) -> None:
        self._voice.position = _optional_position(value)

    @property
    def volume(self) -> float:
        return self._voice.volume

    @volume.setter
    def volume(self, value: float) -> None:
        self._voice.volume = _to_volume(value)

    @property
    def stopped(self) -> bool:
        """Whether it has been stopped, rather than left to end."""
        return self._voice.stopped

    def stop(self) -> None:
        self._voice.stopped = True


class Sounds:
    def __init__(self, audio: AudioThread, on_revoke: Callable[[Callable[[], object]], object]) -> None:
        self._audio = audio
        self._on_revoke = on_revoke
        self._played: deque[Sound] = deque(maxlen=HISTORY_LENGTH)
        self._random = Random(0)
        self._variation = 0

    @property
    def names(self) -> tuple[str, ...]:
        """The built-in sounds."""
        return NAMES

    @property
    def played(self) -> list[Sound]:
        """The last 256, oldest first, whether or not anything could be heard."""
        return list(self._played)

    def play(
        self,
        sound: str | os.PathLike[str] | NDArray[Any],
        position: Point | None = None,
        *,
        volume: float = 1.0,
        pitch: float = 1.0,
        loop: bool = False,
        sample_rate: float = SAMPLE_RATE,
    ) -> Sound:
        """Starts a built-in sound, a WAV file, or an array of `sample_rate` samples a second. It never waits.

        With no position it is heard the same everywhere. A volume above 1 carries further. Pitch 2 is an octave up.
        """
        place, volume = _optional_position(position), _to_volume(volume)
        pitch = to_number(pitch, "A sound's pitch", 0.1, 10)
        speed, rate = pitch, to_number(sample_rate, "A sound's sample_rate", 1000, 384_000)
        if isinstance(sound, np.ndarray):
            name, load, speed = "array", from_array(sound, rate, pitch), pitch * rate / SAMPLE_RATE
        elif isinstance(sound, str) and sound.casefold() in NAMES:
            name = sound.casefold()
            self._variation = (self._variation + self._random.randrange(1, VARIATIONS)) % VARIATIONS
            load = functools.partial(synthesise, name, self._variation)
        elif isinstance(sound, str | os.PathLike):
            name, load = os.fspath(sound), from_file(sound, pitch)
        else:
            raise BadValueError(f"A sound is a built-in name, a WAV file's path or a numpy array, not {sound!r:.60}.")
        voice = Voice(place, volume, RANGE_SCALES.get(name, 1.0), bool(loop))
        self._played.append(playing := Sound(name, pitch, voice))
        if loop:
            # Otherwise reloading a plugin would start its music a second time.
            self._on_revoke(playing.stop)
        self._audio.start(voice, lambda: resampled(load(), speed))
        return playing


def _optional_position(value: Point | None) -> Vec3 | None:
    return None if value is None else to_position(value, "A sound's position")


def _to_volume(value: float) -> float:
    return to_number(value, "A sound's volume", 0)
