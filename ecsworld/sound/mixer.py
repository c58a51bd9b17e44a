"""Attenuates, pans and sums the sounds that are playing. It runs on the device's thread."""

import functools
import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from ecsworld.maths import Array, Vec3

REFERENCE_DISTANCE = 4.0
"""Blocks within which a sound is at its full volume. Beyond that it halves as the distance doubles."""
CUTOFF = 12.0
"""A sound is silent at this many times REFERENCE_DISTANCE."""
STEREO_WIDTH = 0.8
"""Less than 1, so that the far ear still hears a little."""
MAX_VOICES = 32
_KNEE = 0.7


class Listener(NamedTuple):
    position: tuple[float, ...] = (0.0, 0.0, 0.0)
    right: tuple[float, ...] = (1.0, 0.0, 0.0)
    volume: float = 1.0
    paused: bool = False
    music_volume: float = 1.0


@dataclass(slots=True, eq=False)
class Voice:
    position: Vec3 | None
    volume: float
    range_scale: float
    loop: bool
    stopped: bool = False

    def is_paused(self, listener: Listener) -> bool:
        """A positional sound pauses with the game."""
        return listener.paused and self.position is not None and not self.stopped

    def gains(self, listener: Listener) -> tuple[float, float]:
        """Left and right."""
        if self.stopped or self.is_paused(listener):
            return 0.0, 0.0
        # Squared, so that half way along the volume slider sounds about half as loud.
        level = min(self.volume, 1.0) * listener.volume**2
        # Read once, since the main thread may assign it.
        if (position := self.position) is None:
            return level, level
        offset = [there - here for there, here in zip(position, listener.position, strict=True)]
        distance, reference = math.hypot(*offset), REFERENCE_DISTANCE * self.range_scale * max(self.volume, 1.0)
        level *= reference / max(distance, reference) * min(max(2 - 2 * distance / (reference * CUTOFF), 0.0), 1.0)
        side = sum(a * b for a, b in zip(offset, listener.right, strict=True)) / max(distance, 1.0)
        # Equal-power panning.
        angle = (1 + STEREO_WIDTH * side) * math.pi / 4
        return level * math.cos(angle) * math.sqrt(2), level * math.sin(angle) * math.sqrt(2)


class Track(Protocol):
    gains: tuple[float, float]
    """Left and right, as the last block ended."""

    def is_finished(self) -> bool: ...
    def read(self, size: int) -> bytes: ...
    def next_gains(self, listener: Listener, frames: int) -> tuple[float, float]: ...


@dataclass(slots=True, eq=False)
class _SoundTrack:
    voice: Voice
    data: memoryview
    """Stereo float32, as bytes."""
    gains: tuple[float, float]
    cursor: int = 0

    def is_finished(self) -> bool:
        return self.cursor >= len(self.data) or (self.voice.stopped and not any(self.gains))

    def read(self, size: int) -> bytes:
        found = b""
        while len(found) < size and self.cursor < len(self.data):
            part = self.data[self.cursor : self.cursor + size - len(found)]
            found, self.cursor = found + part, self.cursor + len(part)
            if self.voice.loop:
                self.cursor %= len(self.data)
        return found.ljust(size, b"\0")

    def next_gains(self, listener: Listener, frames: int) -> tuple[float, float]:
        return self.voice.gains(listener)


class Mixer:
    def __init__(self) -> None:
        self.listener = Listener()
        """Replaced whole, so that another thread never sees half a change."""
        self.music: tuple[Track, ...] = ()
        """Likewise. These do not count towards MAX_VOICES."""
        self._queued: deque[_SoundTrack] = deque(maxlen=4 * MAX_VOICES)
        self._tracks: list[_SoundTrack] = []

    def add(self, voice: Voice, samples: Array) -> None:
        """Safe to call from any thread."""
        if len(samples):
            if voice.position is not None:
                samples = samples.mean(axis=1, keepdims=True)
            stereo = np.ascontiguousarray(np.broadcast_to(samples, (len(samples), 2)), np.float32)
            self._queued.append(_SoundTrack(voice, stereo.data.cast("B"), voice.gains(self.listener)))

    def mix(self, frames: int) -> bytes:
        """The next frames, as stereo float32."""
        while self._queued:
            self._tracks.append(self._queued.popleft())
        if len(self._tracks) > MAX_VOICES:
            self._tracks.sort(key=lambda track: (track.voice.loop, max(track.gains), -track.cursor))
            del self._tracks[:-MAX_VOICES]
        listener = self.listener
        tracks = [track for track in self.music if not track.is_finished()]
        tracks += [track for track in self._tracks if any(track.gains) or not track.voice.is_paused(listener)]
        if not tracks:
            return bytes(8 * frames)
        # Each numpy call may have to wait for the GIL again, so none is made per voice.
        blocks = np.frombuffer(b"".join(track.read(8 * frames) for track in tracks), np.float32)
        gains = []
        for track in tracks:
            before, track.gains = track.gains, track.next_gains(listener, frames)
            gains.append(before + track.gains)
        mixed = (np.array(gains, np.float32).T @ blocks.reshape(len(tracks), -1) * _ramps(frames)).sum(axis=0)
        self._tracks = [track for track in self._tracks if not track.is_finished()]
        if np.abs(mixed).max() > _KNEE:
            over = np.maximum(np.abs(mixed) - _KNEE, 0)
            mixed = np.clip(mixed, -_KNEE, _KNEE) + np.copysign((1 - _KNEE) * np.tanh(over / (1 - _KNEE)), mixed)
        data: bytes = mixed.astype(np.float32).tobytes()
        return data


@functools.lru_cache(4)
def _ramps(frames: int) -> Array:
    """Weights that fade from the old left and right gains to the new, per interleaved sample. A jump would click."""
    rising = np.linspace(0, 1, frames)
    return np.array([np.kron(ramp, ear) for ramp in (1 - rising, rising) for ear in np.eye(2)], np.float32)
