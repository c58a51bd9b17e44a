"""What floats over an entity."""

from dataclasses import dataclass


@dataclass(slots=True)
class Label:
    """Text and a bar that float over its entity."""

    text: str = ""
    bar: float | None = None
