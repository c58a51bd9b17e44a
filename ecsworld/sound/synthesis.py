"""The few things that the built-in sounds are made from. Times are in seconds and pitches in hertz."""

import math

import numpy as np

from ecsworld.voxel.layout import Array

RATE = 44_100


class Synth:
    """Builds one mono sound by adding layers to it."""

    def __init__(self, seconds: float, seed: int) -> None:
        # RandomState's stream is frozen, so the sounds are the same with every numpy.
        self.random = np.random.RandomState(seed)
        self.time: Array = np.arange(math.ceil(seconds * RATE / 256) * 256) / RATE
        self._samples = np.zeros(len(self.time))

    def vary(self, value: float, part: float = 0.12) -> float:
        return value * (1 + self.random.uniform(-part, part))

    def envelope(self, start: float, attack: float, decay: float) -> Array:
        since = np.maximum(self.time - start, 0)
        shape: Array = np.sin(np.minimum(since / attack, 1) * math.pi / 2) ** 2 * np.exp(-since / decay)
        return shape

    def hiss(self, level: float, low: float, high: float, shape: Array) -> None:
        """Noise between two pitches."""
        noise = self._band(self.random.normal(size=len(self.time)), low, high)
        self._samples += level * noise / noise.std() * shape

    def crunch(self, level: float, low: float, high: float, shape: Array, grains: float) -> None:
        """Tiny cracks of very uneven size: so many a second at the height of the shape."""
        count = len(self.time)
        cracks = (self.random.random_sample(count) < grains / RATE * shape) * self.random.exponential(size=count)
        rough = np.convolve(np.minimum(cracks, 3), np.exp(-np.arange(256) / 50))[:count]
        noise = self._band(self.random.normal(size=count) * rough * np.sqrt(shape), low, high)
        self._samples += level * 2.5 * noise / max(np.abs(noise).max(), 1e-9)

    def ring(self, level: float, pitch: float, start: float, decay: float, bend: float = 1.0) -> None:
        """A struck tone. Its pitch glides towards `bend` times what it was."""
        first = min(round(start * RATE), len(self.time))
        since = self.time[: min(len(self.time) - first, round(decay * 9 * RATE))]
        phase = np.cumsum(pitch * (bend + (1 - bend) * np.exp(-since / (2 * decay)))) * math.tau / RATE
        onset = np.minimum(since * min(pitch * 2, 2000), 1)
        self._samples[first : first + len(since)] += level * np.sin(phase) * np.exp(-since / decay) * onset

    def bubbles(self, level: float, count: int, start: float, over: float) -> None:
        """A bubble rings higher as it rises, and a small one is high and short."""
        for _ in range(count):
            pitch, when = 380 * 6 ** self.random.random_sample(), self.random.random_sample() ** 1.6
            self.ring(self.vary(level, 0.7) * (1 - 0.7 * when), pitch, start + over * when, 14 / pitch, 1.9)

    def finish(self, peak: float, drive: float = 0.0) -> Array:
        """(frames, 1), starting and ending at rest. drive rounds off the peaks, which makes it denser."""
        samples = self._samples / np.abs(self._samples).max()
        if drive:
            samples = np.tanh(samples * drive)
        samples *= np.minimum(self.time / 0.0005, 1) * np.minimum((1 - self.time / self.time[-1]) * 6, 1) ** 2
        scaled: Array = samples * (peak / np.abs(samples).max())
        return scaled.astype(np.float32)[:, None]

    def _band(self, signal: Array, low: float, high: float) -> Array:
        pitches = np.maximum(np.fft.rfftfreq(len(signal), 1 / RATE), 1e-3)
        gains = ((1 + (low / pitches) ** 4) * (1 + (pitches / high) ** 4)) ** -0.5
        return np.fft.irfft(np.fft.rfft(signal) * gains, len(signal))
