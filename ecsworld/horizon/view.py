"""The tiles around the camera."""

from dataclasses import dataclass, field

from ecsworld.maths import Vec3
from ecsworld.voxel.horizon.quadtree import Quadtree
from ecsworld.voxel.horizon.tile import TileKey


@dataclass(slots=True)
class HorizonView:
    distance: int = 0
    """Blocks to the horizon, or 0 while there is none."""
    tree: Quadtree = field(default_factory=lambda: Quadtree([], {}, {}))
    center: Vec3 = field(default_factory=Vec3)
    """Where the eye was when the tree was chosen."""
    detail: float = 0.0
    finest: int = 0
    shown: dict[TileKey, int] = field(default_factory=dict)
    """A bit for each quarter of a tile that is drawn. Together they cover the land once."""
    before: dict[TileKey, int] = field(default_factory=dict)
    """What was shown before. Where the two differ, one dissolves into the other."""
    progress: float = 1.0
    """Of that dissolve, from 0 to 1."""
    covered_for: int | None = None
    """The version of the Tiles that shown was chosen from, or None if the tree has changed since."""
    has_jumped: bool = False
    """Whether the eye is on new land, whose first tiles are shown as they come."""
    near_loaded: bool = False
    """Whether the first chunks are all meshed, or the eye has moved on. Until then, tiles and saved builds wait."""
