"""The weather as it is at the eye."""

from dataclasses import dataclass

from ecsworld.sound.sounds import Sound


@dataclass(slots=True)
class Rainfall:
    amount: float = 0.0
    """From 0 to 1. The RoofMap is up to date only while it is above 0."""
    snows_everywhere: bool = False
    sound: Sound | None = None
