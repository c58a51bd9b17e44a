"""Writes examples/quest/music.ogg: sixteen slow bars in D minor for flute, harp, strings and bass.

It needs an encoder: pip install soundfile.
"""

import importlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

PATH = Path(__file__).resolve().parents[1] / "examples" / "quest" / "music.ogg"
RATE = 44_100
BEAT, BEATS_IN_BAR = 2 / 3, 3
"""Seconds in a beat."""
CHORDS = {
    "Dm": "D3 A3 D4 F4",
    "Bb": "Bb2 F3 Bb3 D4",
    "F": "F3 A3 C4 F4",
    "C": "C3 G3 C4 E4",
    "Gm": "G2 G3 Bb3 D4",
    "Am": "A2 E3 A3 C4",
    "A": "A2 E3 A3 C#4",
}
BARS = (
    ("Dm", "A4:2 D5:1"),
    ("Dm", "F5:1.5 E5:0.5 D5:1"),
    ("Bb", "D5:2 Bb4:1"),
    ("F", "A4:2.5 -:0.5"),
    ("Gm", "Bb4:1 D5:1 G5:1"),
    ("Dm", "F5:1.5 E5:0.5 D5:1"),
    ("C", "E5:2 C5:1"),
    ("Am", "A4:2 -:1"),
    ("Bb", "F5:2 D5:1"),
    ("C", "G5:1.5 F5:0.5 E5:1"),
    ("F", "A5:2 F5:1"),
    ("Gm", "G5:1 F5:0.5 E5:0.5 D5:1"),
    ("Dm", "F5:2 A4:1"),
    ("A", "E5:1.5 D5:0.5 C#5:1"),
    ("Dm", "D5:3"),
    ("A", "-:3"),
)
"""Each bar's chord, and its melody as note:beats. A dash is a rest."""
ARPEGGIO = (0, 1, 2, 3, 2, 1)
FRAMES = round(len(BARS) * BEATS_IN_BAR * BEAT * RATE)
PEAK = 0.4


def hertz(note: str) -> float:
    semitone = "C D EF G A B".index(note[0]) + {"": 0, "#": 1, "b": -1}[note[1:-1]] + 12 * int(note[-1])
    return float(440 * 2 ** ((semitone - 57) / 12))


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def envelope(t: Samples, attack: float, release: float) -> Samples:
    return np.square(np.sin(np.minimum(np.minimum(t / attack, (t[-1] - t) / release), 1) * np.pi / 2))


def harmonics(cycles: Samples, *levels: float | Samples) -> Samples:
    return np.asarray(sum(level * np.sin(2 * np.pi * n * cycles) for n, level in enumerate(levels, 1)))


def flute(pitch: float, seconds: float) -> Samples:
    t = times(seconds + 0.12)
    vibrato = 0.004 * np.minimum(t / 0.8, 1) * np.sin(2 * np.pi * 4.8 * t)
    return harmonics(np.cumsum(pitch * (1 + vibrato)) / RATE, 1, 0.22, 0.09, 0.02) * envelope(t, 0.07, 0.22)


def harp(pitch: float, seconds: float) -> Samples:
    t = times(seconds)
    levels = [np.exp(-t * (1.5 + n)) / n**1.6 for n in range(1, 9)]
    return harmonics(pitch * t, *levels) * envelope(t, 0.005, 0.3)


def strings(pitch: float, seconds: float) -> Samples:
    t = times(seconds + 0.5)
    players = [harmonics(pitch * detune * t, 1, 0.45, 0.25, 0.12, 0.06) for detune in (0.998, 1.002)]
    return (players[0] + 0.6 * players[1]) * envelope(t, 0.6, 0.7)


def bass(pitch: float, seconds: float) -> Samples:
    t = times(seconds + 0.15)
    return harmonics(pitch * t, 1, 0.4, 0.12) * np.exp(-0.6 * t) * envelope(t, 0.03, 0.3)


def compose() -> Samples:
    mix = np.zeros((FRAMES, 2))

    def add(voice: Callable[[float, float], Samples], pitch: float, beats: tuple[float, float], *ears: float) -> None:
        note = voice(pitch, beats[1] * BEAT)
        # What rings on past the end is heard at the start, so the loop has no seam.
        mix[(round(beats[0] * BEAT * RATE) + np.arange(len(note))) % FRAMES] += note[:, None] * ears

    for number, (name, melody) in enumerate(BARS):
        start: float = number * BEATS_IN_BAR
        chord = [hertz(note) for note in CHORDS[name].split()]
        add(bass, chord[0] / 2, (start, BEATS_IN_BAR), 0.16, 0.16)
        for pitch in chord[1:]:
            add(strings, pitch, (start, BEATS_IN_BAR), 0.02, 0.032)
        for step, tone in enumerate(ARPEGGIO):
            accent = 0.75 if step % 2 else 1
            add(harp, chord[tone], (start + step / 2, 2.5), 0.17 * accent, 0.11 * accent)
        for note, beats in (word.split(":") for word in melody.split()):
            if note != "-":
                add(flute, hertz(note), (start, float(beats)), 0.13, 0.16)
            start += float(beats)
    mix += 0.4 * hall(mix)
    return np.asarray(mix * PEAK / np.abs(mix).max())


def hall(dry: Samples) -> Samples:
    """The echo of a stone room. The convolution is circular, so it too goes round the loop."""
    t = times(3)
    response = np.random.default_rng(1).normal(size=(len(t), 2)) * (np.exp(-2.6 * t) * (t > 0.03))[:, None]
    spectrum = np.fft.rfft(response / np.linalg.norm(response, axis=0), FRAMES, axis=0)
    pitches = np.fft.rfftfreq(FRAMES, 1 / RATE)[:, None]
    spectrum *= pitches / (pitches + 150) / (1 + (pitches / 3000) ** 2)
    return np.fft.irfft(np.fft.rfft(dry, axis=0) * spectrum, FRAMES, axis=0)


def main() -> None:
    soundfile = importlib.import_module("soundfile")
    with soundfile.SoundFile(PATH, "w", RATE, 2, "VORBIS", compression_level=0.65) as file:
        # libsndfile overflows its stack if it is given much at once.
        for second in np.array_split(compose(), FRAMES // RATE):
            file.write(second)


if __name__ == "__main__":
    main()
