"""The time of day."""

import re
from dataclasses import dataclass

from ecsworld.errors import BadValueError
from ecsworld.maths import to_number


@dataclass(slots=True)
class Daytime:
    hours: float = 9.5
    """From 0 up to 24. The sun rises at 6 and sets at 18."""
    day_length: float = 1200.0
    """Seconds; 0 stops the clock."""
    sun_tilt: float = 20.0
    """Degrees south of overhead at noon."""
    stopped: bool = False
    """Holds the clock, whatever the day's length. It is saved with the world."""

    def __setattr__(self, name: str, value: float) -> None:
        object.__setattr__(self, name, bool(value) if name == "stopped" else to_number(value, f"Daytime.{name}"))

    def __str__(self) -> str:
        return "{:02}:{:02}".format(*divmod(int(self.hours * 60 + 1e-6) % (24 * 60), 60))


def parse_time(text: str) -> float:
    match = re.fullmatch(r"\s*([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9]))?\s*", text)
    hours = int(match[1]) + int(match[2]) / 60 + int(match[3] or 0) / 3600 if match else None
    if hours is None or hours > 24:
        raise BadValueError(f"A time is HH:MM on the 24-hour clock, such as 17:30, not {text!r}.")
    return hours % 24
