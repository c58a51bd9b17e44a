"""Changes a sampled tile to show what has been built."""

from collections.abc import Iterator, Mapping

import numpy as np

from ecsworld.jit import kernel
from ecsworld.maths import Array
from ecsworld.voxel.horizon.builds import ground_changes as planes
from ecsworld.voxel.horizon.builds.box_merging import GROUNDED, merged
from ecsworld.voxel.horizon.builds.built_tiles import MAX_BOXES, QUARTERS, BuiltTile
from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, BOX_FIELDS, CELLS, SAMPLES, TileKey, TileSurface
from ecsworld.voxel.layout import AIR, Key


def ground_sources(key: TileKey) -> Iterator[tuple[Key, tuple[int, int, int]]]:
    """The tiles whose ground reaches this one's samples: each one's place from this one's corner, and its key."""
    level, span = (key.level - 1, 2) if key.level else (0, 1)
    for z in range(-1, span + 1):
        for x in range(-1, span + 1):
            yield (x, z), (level, key.x * span + x, key.z * span + z)


def patched(level: int, own: BuiltTile | None, sources: Mapping[Key, BuiltTile], surface: TileSurface) -> TileSurface:
    """sources has those of ground_sources that have any changed ground. The given surface is left as it is."""
    if sources:
        surface = _with_ground(surface, level, sources)
    if own is None:
        return surface
    standing = _standing(surface.boxes, own) if own.has_ground and len(surface.boxes) else surface.boxes
    boxes = own.builds().boxes
    boxes = merged(boxes, 2, MAX_BOXES) if len(boxes) > MAX_BOXES else boxes.copy()
    if level:
        _reach_ground(boxes, surface.heights, level)
    return surface._replace(boxes=np.concatenate([standing, boxes[:, :BOX_FIELDS]]))


def _with_ground(surface: TileSurface, level: int, sources: Mapping[Key, BuiltTile]) -> TileSurface:
    if level < BLOCKY_LEVELS:
        ground = _mosaic(sources, -1, SAMPLES << level, range(planes.PLANES))[:, :: 1 << level, :: 1 << level]
        heights, blocks = ground[planes.FLOOR].astype(np.float32), ground[planes.FLOOR_BLOCK]
    else:
        # A sample stands for the four half-cells around it. A narrow shaft must not pull a whole slope down.
        ground = planes.halved(_mosaic(sources, -3, 2 * SAMPLES, range(planes.COARSE_PLANES)))
        blocks = ground[planes.TOP_BLOCK]
        heights = ground[planes.TOP].astype(np.float32) / planes.STEPS * (blocks != AIR)
    differs = ground[planes.SHARE] >= planes.WHOLE // 2
    return surface._replace(
        heights=np.where(differs, heights, surface.heights),
        blocks=np.where(differs, blocks, surface.blocks),
        liquid_heights=np.where(differs, ground[planes.LIQUID_TOP], surface.liquid_heights),
        liquids=np.where(differs, ground[planes.LIQUID_BLOCK], surface.liquids),
        canopy=np.where(ground[planes.BARE] >= planes.WHOLE // 2, np.uint16(AIR), surface.canopy),
    )


def _mosaic(tiles: Mapping[Key, BuiltTile], first: int, size: int, wanted: range) -> Array:
    """Some planes of a square of cells, which starts at cell (first, first) of the tile at (0, 0)."""
    mosaic = np.zeros((len(wanted), size, size), np.uint16)
    for (x, z), tile in tiles.items():
        if data := tile.builds().ground:
            west, north = x * CELLS - first, z * CELLS - first
            part = planes.unpacked(data)[wanted.start : wanted.stop, max(-north, 0) :, max(-west, 0) :]
            place = mosaic[:, max(north, 0) : north + CELLS, max(west, 0) : west + CELLS]
            place[:] = part[:, : place.shape[1], : place.shape[2]]
    return mosaic


def _standing(boxes: Array, tile: BuiltTile) -> Array:
    """The generated boxes whose middles are still there. A tree's all stand on its trunk, so it is never halved."""
    size = CELLS << tile.level
    felled = _mosaic(dict(_leaves(tile, 0, 0)), 0, size, range(planes.FELLED_LOW, planes.FELLED_HIGH + 1))
    x, y, z = ((boxes[:, :3] + boxes[:, 3:6]) // 2).T
    low, high = felled[:, z.clip(0, size - 1), x.clip(0, size - 1)]
    standing: Array = boxes[(y < low) | (y >= high)]
    return standing


def _leaves(tile: BuiltTile, x: int, z: int) -> Iterator[tuple[Key, BuiltTile]]:
    if not tile.level:
        yield (x, z), tile
    for (dx, dz), child in zip(QUARTERS, tile.children, strict=False):
        if child and child.has_ground:
            yield from _leaves(child, 2 * x + dx, 2 * z + dz)


@kernel
def _reach_ground(boxes: Array, heights: Array, level: int) -> None:
    """Coarse ground cuts the tops off hills, so what stands on one is stretched down to it."""
    for box in boxes:
        if box[GROUNDED]:
            beyond = 2 if level < BLOCKY_LEVELS else 3
            for z in range((box[2] >> level) + 1, (box[5] - 1 >> level) + beyond):
                for x in range((box[0] >> level) + 1, (box[3] - 1 >> level) + beyond):
                    if heights[z, x] > 0:
                        box[1] = min(box[1], int(heights[z, x]))
