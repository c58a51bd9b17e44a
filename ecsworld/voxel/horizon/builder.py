"""Makes all that drawing needs from a tile's surface. Any thread may call it."""

from ecsworld.maths import Array
from ecsworld.voxel.horizon.colors import FarColors
from ecsworld.voxel.horizon.meshing import PaintedTile, mesh
from ecsworld.voxel.horizon.painting import paint
from ecsworld.voxel.horizon.tile import SAMPLES, TileMesh, TileSurface


def build_tile(surface: TileSurface, level: int, colors: FarColors) -> tuple[Array, TileMesh]:
    """The y of the ground, the water or the canopy at each sample, and the mesh."""
    picture, heights = paint(surface, level, colors)
    quads, starts = mesh(PaintedTile(surface, level, colors, heights, picture))
    low = min(heights.min(), surface.boxes[:, 1].min(initial=1 << 16))
    high = max(heights.max(), surface.boxes[:, 4].max(initial=0))
    has_holes = not picture[:, :SAMPLES, 3].all()
    return heights, TileMesh(picture, quads, starts, float(low), float(high), has_holes)
