"""A prop that clears the blocks where it stands."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Carves:
    """Marks a prop that clears the blocks inside its box."""

    later_tables: int = 0
    """How many of the scene's boxes and structures come after it, and so are not cleared."""
