"""A tile of far land, on its way from a worker to the GPU."""

from concurrent.futures import Future
from dataclasses import dataclass

from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import TileMesh, TileSurface


@dataclass(frozen=True, slots=True)
class HorizonTile:
    """A square of far land, 64 * 2**level blocks wide, whose corner is at that times (x, z)."""

    level: int
    x: int
    z: int


@dataclass(slots=True)
class TileJob:
    result: Future[tuple[TileSurface, Array, TileMesh]]


@dataclass(slots=True)
class TileLand:
    surface: TileSurface
    heights: Array
    """Of the ground, the water or the canopy, by sample."""


@dataclass(slots=True)
class TileMeshData:
    """A mesh that waits to be uploaded."""

    mesh: TileMesh


@dataclass(slots=True)
class GpuTile:
    slot: int
    """In the TileTables."""
