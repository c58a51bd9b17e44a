"""A small additive synthesiser for the built-in sounds. Times are in seconds and pitches in hertz."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array

SAMPLE_RATE = 44_100
_CRACK = np.exp(-np.arange(256) / 50)
_FORMANT_SHARPNESS = 6.0
"""A formant's frequency over its bandwidth."""


class Envelope(NamedTuple):
    """A layer's amplitude at each sample, starting at sample `first`."""

    first: int
    levels: Array


class Synth:
    """Builds one mono sound by adding layers to it."""

    def __init__(self, seconds: float, seed: int) -> None:
        # RandomState's stream is frozen, so the sounds are the same with every numpy.
        self.random = np.random.RandomState(seed)
        self.time: Array = np.arange(math.ceil(seconds * SAMPLE_RATE)) / SAMPLE_RATE
        self._samples = np.zeros(len(self.time))

    def vary(self, value: float, part: float = 0.12) -> float:
        return value * (1 + self.random.uniform(-part, part))

    def envelope(self, start: float, attack: float, decay: float) -> Envelope:
        first, since = self._span(start, attack + 7 * decay)
        return Envelope(first, np.sin(np.minimum(since / attack, 1) * (math.pi / 2)) ** 2 * np.exp(-since / decay))

    def held(self, start: float, seconds: float, flutter: float = 0.0, depth: float = 0.0) -> Envelope:
        """Swells, holds and dies away. It dips by `depth`, `flutter` times a second."""
        first, since = self._span(start, seconds)
        share = since / seconds
        swell = np.sin(np.minimum(np.minimum(share / 0.12, (1 - share) / 0.45), 1) * (math.pi / 2)) ** 2
        return Envelope(first, swell * (1 - depth * np.sin(since * flutter * math.pi) ** 2))

    def noise(self, level: float, low: float, high: float, envelope: Envelope) -> None:
        """Band-passed noise."""
        samples = _band_pass(self.random.uniform(-1, 1, len(envelope.levels)), low, high)
        self._add(envelope.first, level / samples.std() * samples * envelope.levels)

    def crunch(self, level: float, low: float, high: float, envelope: Envelope, grains: float) -> None:
        """Granular noise: tiny cracks of uneven size, `grains` a second at the envelope's peak."""
        count = len(envelope.levels)
        starts = np.flatnonzero(self.random.random_sample(count) < grains / SAMPLE_RATE * envelope.levels)
        sizes = np.minimum(self.random.exponential(size=len(starts)), 3) * np.sqrt(envelope.levels[starts])
        places = starts[:, None] + np.arange(len(_CRACK))
        rough = np.bincount(places.ravel(), (sizes[:, None] * _CRACK).ravel(), count)[:count]
        samples = _band_pass(self.random.uniform(-1, 1, count) * rough, low, high)
        self._add(envelope.first, level * 2.5 / max(np.abs(samples).max(), 1e-9) * samples)

    def tone(self, level: float, pitch: float, start: float, decay: float, bend: float = 1.0) -> None:
        """A struck tone. Its pitch glides towards `bend` times what it was."""
        first, since = self._span(start, 7 * decay)
        fading = np.exp(-since / decay)
        cycles = pitch * (bend * since + (1 - bend) * 2 * decay * (1 - np.sqrt(fading)))
        self._add(first, level * np.sin(cycles * math.tau) * fading * np.minimum(since * min(pitch * 2, 2000), 1))

    def voice(
        self,
        level: float,
        pitches: Sequence[float],
        vowels: Sequence[Sequence[float]],
        envelope: Envelope,
        rasp: float = 0.1,
    ) -> None:
        """A buzz through a throat. It glides through the pitches, and through the vowels, which are lists of formants.

        rasp, from 0 to 1, makes it unsteady and breathy.
        """
        count = len(envelope.levels)
        wobble = 1 + 0.2 * rasp * _glide(self.random.uniform(-1, 1, 2 + count // 300), count)
        # The pitch sags as the breath does, which turns a flutter into a bleat.
        steps = _glide(pitches, count) * wobble * (0.92 + 0.08 * envelope.levels) / SAMPLE_RATE
        phase = np.cumsum(steps) % 1
        # A sawtooth, whose edge is rounded over two samples so that it does not alias (polyBLEP).
        edge = np.maximum(1 - (1 - phase) / steps, 0) ** 2 - np.maximum(1 - phase / steps, 0) ** 2
        buzz = 0.5 - phase + edge / 2 + rasp * self.random.uniform(-1, 1, count) * (1 - phase)
        samples = np.zeros(count)
        for formants, shares in zip(vowels, np.identity(len(vowels)), strict=True):
            samples += _resonate(buzz, formants) * _glide(shares, count)
        self._add(envelope.first, level / samples.std() * samples * envelope.levels)

    def bubbles(self, level: float, count: int, start: float, over: float) -> None:
        """A bubble rings higher as it rises, and a small one is high and short."""
        for _ in range(count):
            pitch, when = 380 * 6 ** self.random.random_sample(), self.random.random_sample() ** 1.6
            self.tone(self.vary(level, 0.7) * (1 - 0.7 * when), pitch, start + over * when, 14 / pitch, 1.9)

    def finish(self, peak: float, drive: float = 0.0) -> Array:
        """(frames, 1), faded in and out. drive soft-clips the peaks, which makes it sound denser."""
        samples = self._samples / np.abs(self._samples).max()
        if drive:
            samples = np.tanh(samples * drive)
        samples *= np.minimum(self.time / 0.0005, 1) * np.minimum((1 - self.time / self.time[-1]) * 6, 1) ** 2
        scaled: Array = samples * (peak / np.abs(samples).max())
        return scaled.astype(np.float32)[:, None]

    def finish_loop(self, peak: float, overlap: float) -> Array:
        """(frames, 1), whose end runs on into its start: the last `overlap` seconds are faded across the first."""
        count = round(overlap * SAMPLE_RATE)
        samples, angles = self._samples[:-count].copy(), np.linspace(0, math.pi / 2, count)
        samples[:count] = samples[:count] * np.sin(angles) + self._samples[-count:] * np.cos(angles)
        scaled: Array = samples * (peak / np.abs(samples).max())
        return scaled.astype(np.float32)[:, None]

    def _span(self, start: float, seconds: float) -> tuple[int, Array]:
        """The first sample of a layer, and the time since then at each of its samples."""
        first = min(round(start * SAMPLE_RATE), len(self.time) - 2)
        return first, self.time[: min(len(self.time) - first, math.ceil(seconds * SAMPLE_RATE))]

    def _add(self, first: int, layer: Array) -> None:
        self._samples[first : first + len(layer)] += layer


def _glide(values: Sequence[float] | Array, count: int) -> Array:
    return np.interp(np.linspace(0, len(values) - 1, count), np.arange(len(values)), values)


def _resonate(signal: Array, formants: Sequence[float]) -> Array:
    size = 1 << len(signal).bit_length()
    pitches = np.maximum(np.fft.rfftfreq(size, 1 / SAMPLE_RATE), 1e-3)
    gains = sum(1 / (1 + 1j * _FORMANT_SHARPNESS * (pitches / each - each / pitches)) for each in formants)
    return np.fft.irfft(np.fft.rfft(signal, size) * gains / (1 + (pitches / (1.6 * formants[-1])) ** 4))[: len(signal)]


def _band_pass(signal: Array, low: float, high: float) -> Array:
    size = 1 << len(signal).bit_length()
    fourths = np.square(np.square(np.maximum(np.fft.rfftfreq(size, 1 / SAMPLE_RATE), 1e-3)))
    gains = 1 / np.sqrt((1 + low**4 / fourths) * (1 + fourths / high**4))
    return np.fft.irfft(np.fft.rfft(signal, size) * gains)[: len(signal)]
