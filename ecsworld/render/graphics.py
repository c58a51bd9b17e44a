"""The quality levels, and the one in use."""

from dataclasses import dataclass

SHADOW_DEPTH = 1024.0
"""Blocks along the light that a shadow map spans. Casters further up are flattened onto its near end."""
CASTER_NEAR = 0.01
"""The near plane of a lamp's shadow map."""
FIXTURE_RADIUS = 0.5
"""Blocks from a lamp, within which a triangle may be part of its housing."""
SEE_THROUGH = 0.9
"""A blended texel with less alpha than this lets a lamp's light through."""


@dataclass(frozen=True, slots=True)
class QualityLevel:
    name: str
    cascades: tuple[float, ...]
    """The range of each shadow cascade from the eye, in blocks."""
    shadow_size: int
    lamps: int
    lamp_maps: int
    """How many lamps have a shadow map: those in use, and the next in line."""
    lamp_map_size: int
    """Texels along each face of a lamp's map."""
    lamp_faces: int
    """How many of those faces a frame redraws for things that move."""
    lamp_wait: int
    """Frames between two updates of a near lamp's map, while props move in its range."""
    small_lamp_casters: bool
    """Whether characters and small props cast shadows from lamps."""
    inner_leaves: float
    """How far from the eye the faces inside a tree's crown are drawn, in blocks."""
    far_detail: float
    """A tile of far land is used while the eye is nearer than this many times its size."""
    far_stride: int
    """Cells from one vertex of far slopes to the next."""
    fine: bool
    """Whether it has soft shadows, reflections, HDR and post-processing. FINE in shaders."""


LEVELS = {
    "low": QualityLevel("low", (), 0, 8, 32, 128, 6, 8, False, 16.0, 1.25, 2, False),
    "medium": QualityLevel("medium", (14.0, 44.0, 128.0), 1024, 16, 32, 256, 6, 2, True, 16.0, 2.0, 1, False),
    "high": QualityLevel("high", (12.0, 32.0, 84.0, 224.0), 2048, 32, 40, 384, 12, 1, True, 40.0, 3.0, 1, True),
}


@dataclass(slots=True)
class Graphics:
    """The quality in use: Settings.quality, with `auto` resolved."""

    level: QualityLevel = LEVELS["low"]
    scale: float = 1.0
    """The world is drawn at this fraction of the screen's size."""

    def __str__(self) -> str:
        return self.level.name + (f" at {self.scale:.0%} size" if self.scale < 1 else "")
