"""What an edit to the scene does to its copies."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CopiesChanging:
    """Copies are about to be changed or put away. Until now, they differ from their tables only by the game's doing."""


@dataclass(frozen=True, slots=True)
class CopiesChanged:
    """The copies match the scene again."""
