"""What each quality level draws, and the level in force."""

from dataclasses import dataclass

SHADOW_DEPTH = 1024.0
"""Blocks along the light that a shadow map spans. Casters further up are flattened onto its near end."""


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    cascades: tuple[float, ...]
    """How far from the eye each shadow map serves, in blocks."""
    shadow_size: int
    lamps: int
    inner_leaves: float
    """How far from the eye the faces inside a tree's crown are drawn, in blocks."""
    fine: bool
    """Soft shadows, a lamp's shadow, reflections, HDR and post-processing."""


LEVELS = {
    "low": Level("low", (), 0, 8, 16.0, False),
    "medium": Level("medium", (14.0, 44.0, 128.0), 1024, 16, 16.0, False),
    "high": Level("high", (12.0, 32.0, 84.0, 224.0), 2048, 32, 40.0, True),
}


@dataclass(slots=True)
class Graphics:
    """Settings.quality, with `auto` worked out."""

    level: Level = LEVELS["low"]
    scale: float = 1.0
    """The world is drawn at this fraction of the screen's size."""

    def __str__(self) -> str:
        return self.level.name + (f" at {self.scale:.0%} size" if self.scale < 1 else "")
