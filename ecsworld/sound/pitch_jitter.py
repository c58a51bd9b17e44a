"""Random changes of pitch, so that a repeated sound is not the same each time."""

from random import Random


class PitchJitter:
    def __init__(self) -> None:
        self._random = Random(0)

    def apply(self, pitch: float) -> float:
        return pitch * self._random.uniform(0.92, 1.08)
