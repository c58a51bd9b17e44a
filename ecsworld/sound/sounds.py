"""`Sounds` and `Sound`: the public API for playing sounds and music."""

import functools
import os
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.ecs.ownership import Ownership
from ecsworld.errors import BadValueError
from ecsworld.maths import Point, Vec3, to_number, to_position
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.built_in import NAMES, RANGE_SCALES, VARIATIONS, synthesise
from ecsworld.sound.mixer import Voice
from ecsworld.sound.music import MusicTrack
from ecsworld.sound.sources import check_music, from_array, from_file, full_path, resampled
from ecsworld.sound.synthesis import SAMPLE_RATE

HISTORY_LENGTH = 256
_REMOVAL_FADE = 0.5
"""Seconds over which a removed plugin's music fades out."""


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


@dataclass(slots=True)
class _Music:
    sound: Sound
    track: MusicTrack
    owner: str | None = None
    """The plugin that last asked for it. None once that has been removed."""

    def is_over(self) -> bool:
        """A removed plugin's music is not over until it has faded out, since a reload may ask for it again."""
        return self.track.has_faded_out() if self.owner is None else self.sound.stopped


class Sounds:
    def __init__(self, audio: AudioThread, ownership: Ownership) -> None:
        self._audio = audio
        self._ownership = ownership
        self._music: _Music | None = None
        self._music_owners: set[str] = set()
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

    @property
    def current_music(self) -> Sound | None:
        """The track that is playing or fading in, whether or not anything can be heard."""
        return None if self._music is None or self._music.sound.stopped else self._music.sound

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
        """Starts a built-in sound, a sound file, or an array of `sample_rate` samples a second. It never waits.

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
            raise BadValueError(f"A sound is a built-in name, a file's path or a numpy array, not {sound!r:.60}.")
        voice = Voice(place, volume, RANGE_SCALES.get(name, 1.0), bool(loop))
        self._played.append(playing := Sound(name, pitch, voice))
        if loop:
            # Otherwise reloading a plugin would start it a second time.
            self._ownership.on_revoke(playing.stop)
        self._audio.start(voice, lambda: resampled(load(), speed))
        return playing

    def music(self, path: str | os.PathLike[str] | None, fade: float = 1.0) -> None:
        """Streams a file and loops it, fading over from the last track in `fade` seconds. None fades to silence.

        Asking for the track that is playing changes nothing.
        """
        fade = to_number(fade, "The music's fade", 0)
        if path is None:
            self._end_music(fade)
            return
        if not isinstance(path, str | os.PathLike):
            raise BadValueError(f"Music is the path of a sound file, or None, not {path!r:.60}.")
        file, music = full_path(path), self._music
        if music is None or music.track.path != file or music.is_over():
            music = self._new_music(os.fspath(path), file, fade)
        if music.owner is None:
            # It is new, or its plugin has been reloaded, and it goes on from where it is.
            music.track.fade, music.track.voice.stopped = fade, False
            self._audio.music.start(music.track)
        music.owner = owner = self._ownership.owner
        if owner not in self._music_owners:
            self._music_owners.add(owner)
            self._ownership.on_revoke(lambda: self._revoke_music(owner))

    def _new_music(self, name: str, file: Path, fade: float) -> _Music:
        check_music(file)
        self._end_music(fade)
        voice = Voice(None, 1.0, 1.0, True)
        self._music = _Music(Sound(name, 1.0, voice), MusicTrack(file, voice, fade))
        self._played.append(self._music.sound)
        return self._music

    def _end_music(self, fade: float) -> None:
        if self._music is not None:
            self._music.track.fade, self._music.track.voice.stopped = fade, True
        self._music = None

    def _revoke_music(self, owner: str) -> None:
        self._music_owners.remove(owner)
        if (music := self._music) is not None and music.owner == owner:
            music.track.fade, music.track.voice.stopped, music.owner = _REMOVAL_FADE, True, None


def _optional_position(value: Point | None) -> Vec3 | None:
    return None if value is None else to_position(value, "A sound's position")


def _to_volume(value: float) -> float:
    return to_number(value, "A sound's volume", 0)
