"""Writes the tests' compressed sounds: a fifth of a second of 300 Hz on the left and 500 Hz on the right.

It needs an encoder: pip install soundfile.
"""

import importlib
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "sound" / "files"
FILES = {
    "tones.ogg": (48_000, 2, "VORBIS"),
    "tones.mp3": (44_100, 2, "MPEG_LAYER_III"),
    "tones.flac": (22_050, 2, "PCM_16"),
    "surround.flac": (8000, 6, "PCM_16"),
    "surround.ogg": (48_000, 6, "VORBIS"),
    "opus.ogg": (48_000, 2, "OPUS"),
}


def main() -> None:
    soundfile = importlib.import_module("soundfile")
    for name, (rate, channels, codec) in FILES.items():
        samples = np.zeros((rate // 5, channels))
        samples[:, :2] = 0.5 * np.sin(np.arange(rate // 5)[:, None] * 2 * np.pi * np.array([300, 500]) / rate)
        soundfile.write(FOLDER / name, samples, rate, codec)


if __name__ == "__main__":
    main()
