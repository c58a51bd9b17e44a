"""What has been built, dug or levelled, as it changes a tile."""

from collections.abc import Callable
from typing import TypeAlias

from ecsworld.voxel.horizon.tile import TileKey, TileSurface

Patch: TypeAlias = Callable[[TileSurface], TileSurface]


class TilePatches:
    def __init__(self) -> None:
        self.changed: set[TileKey] = set()
        """Tiles whose patch has changed. The system that builds tiles takes them."""

    def patch_for(self, key: TileKey) -> Patch | None:
        """A snapshot, which a worker may apply. None if the tile is as the terrain made it."""
        return None
