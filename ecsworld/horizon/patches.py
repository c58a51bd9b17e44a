"""What has been built, dug or levelled, as it changes a tile."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from ecsworld.voxel.horizon.builds.built_tiles import BuiltTile
from ecsworld.voxel.horizon.builds.patching import ground_sources, patched
from ecsworld.voxel.horizon.tile import TOP_LEVEL, TileKey, TileSurface, tiles_touching

Patch: TypeAlias = Callable[[TileSurface], TileSurface]


class TilePatches:
    def __init__(self) -> None:
        self.changed: set[TileKey] = set()
        """Tiles whose patch has changed. The system that builds tiles takes them."""
        self.tiles: dict[tuple[int, int, int], BuiltTile] = {}
        """By TileKey, at every level: those in which anything differs."""

    def patch_for(self, key: TileKey) -> Patch | None:
        """A snapshot, which a worker may apply. None if the tile is as the terrain made it."""
        tiles = self.tiles
        if not tiles:
            return None
        sources = {
            place: tile for place, other in ground_sources(key) if (tile := tiles.get(other)) and tile.has_ground
        }
        return partial(patched, key.level, tiles.get(key), sources) if sources or key in tiles else None

    def set_leaf(self, key: TileKey, tile: BuiltTile | None) -> set[TileKey]:
        """Replaces a tile of level 0, and the tiles above it. Returns those whose patch has changed."""
        old = self.tiles.get(key)
        if tile is old:
            return set()
        changed = {key}
        # Only ground reaches into the tiles around.
        if (old.builds().ground if old else b"") != (tile.builds().ground if tile else b""):
            (x, z), last = key.corner, key.size - 1
            changed.update(tiles_touching(x, z, x + last, z + last))
        while True:
            if tile is None:
                del self.tiles[key]
            else:
                self.tiles[key] = tile
            if key.level == TOP_LEVEL:
                return changed
            changed.add(key := key.parent)
            children = [self.tiles.get(child) for child in key.children()]
            tile = BuiltTile(key.level, children) if any(children) else None
