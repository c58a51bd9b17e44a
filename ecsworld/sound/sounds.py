"""Playing sounds, as a plugin does."""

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
from ecsworld.sound.library import CARRY, NAMES, TAKES, synthesise
from ecsworld.sound.mixer import Voice
from ecsworld.sound.sources import from_array, from_file, resampled
from ecsworld.sound.speaker import Speaker
from ecsworld.sound.synthesis import RATE

REMEMBERED = 256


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
        self._voice.position = _to_place(value)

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
    def __init__(self, speaker: Speaker, record_undo: Callable[[Callable[[], object]], object]) -> None:
        self._speaker = speaker
        self._record_undo = record_undo
        self._played: deque[Sound] = deque(maxlen=REMEMBERED)
        self._random = Random(0)
        self._take = 0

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
        sample_rate: float = RATE,
    ) -> Sound:
        """Starts a built-in sound, a WAV file, or an array of `sample_rate` samples a second. It never waits.

        With no position it is heard the same everywhere. A volume above 1 carries further. Pitch 2 is an octave up.
        """
        place, volume, pitch = _to_place(position), _to_volume(volume), to_number(pitch, "A sound's pitch", 0.1, 10)
        speed, rate = pitch, to_number(sample_rate, "A sound's sample_rate", 1000, 384_000)
        if isinstance(sound, np.ndarray):
            name, load, speed = "array", from_array(sound, rate, pitch), pitch * rate / RATE
        elif isinstance(sound, str) and sound.casefold() in NAMES:
            name, self._take = sound.casefold(), (self._take + self._random.randrange(1, TAKES)) % TAKES
            load = functools.partial(synthesise, name, self._take)
        elif isinstance(sound, str | os.PathLike):
            name, load = os.fspath(sound), from_file(sound, pitch)
        else:
            raise BadValueError(f"A sound is a built-in name, a WAV file's path or a numpy array, not {sound!r:.60}.")
        voice = Voice(place, volume, CARRY.get(name, 1.0), bool(loop))
        self._played.append(playing := Sound(name, pitch, voice))
        if loop:
            # Or reloading a plugin would start its music a second time.
            self._record_undo(playing.stop)
        self._speaker.start(voice, lambda: resampled(load(), speed))
        return playing


def _to_place(value: Point | None) -> Vec3 | None:
    return None if value is None else to_position(value, "A sound's position")


def _to_volume(value: float) -> float:
    return to_number(value, "A sound's volume", 0)
