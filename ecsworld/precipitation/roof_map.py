"""A height map around the eye, of the first thing that rain meets. It has a tile for each chunk, and wraps."""

import math
from dataclasses import dataclass

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.terrains import Terrains
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT, Array, Vec3
from ecsworld.precipitation.block_tops import NO_TOP, TEXELS, TILE, block_tops
from ecsworld.precipitation.mesh_tops import widened
from ecsworld.precipitation.prop_tops import PropTops
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import HEIGHT, MAX_LIGHT, SIZE, Key
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.weather.weather import falls_on

REACH = 24
"""Blocks from the eye that the map is sure to cover."""
TILES = 2 * REACH // SIZE + 1
"""Along each side."""
ROOF, SURFACE, FALLS, GLOW = range(4)
"""The channels: the height where rain stops, and where it splashes; one of FALLING; the block light there."""
FALLING = {"": 0, "rain": 1, "snow": 2}
UNKNOWN = -NO_TOP
"""The height of a tile that is not ready. Nothing falls there."""
_TILES_A_FRAME = 2
_BIOME_STEP = 4
"""Blocks between samples of the biome."""
_SAMPLES = [(x, z) for z in range(2, SIZE, _BIOME_STEP) for x in range(2, SIZE, _BIOME_STEP)]
_NO_BLOCKS = np.full((TILE, TILE), NO_TOP, np.float32)


@dataclass(slots=True)
class _Tile:
    props: PropTops
    blocks: Array
    biomes: list[str]
    column: ChunkColumn | None = None
    light: ChunkColumn | None = None
    block_version: int = -1
    falling: frozenset[int] = frozenset()


class RoofMap:
    def __init__(self, world: World) -> None:
        self.texels = np.full((TILES * TILE, TILES * TILE, 4), UNKNOWN, np.float32)
        """By z and x, each modulo the map's side, and by channel."""
        self.changed: set[Key] = set()
        """Places in the map, counted in tiles, that have been written. Drawing takes them."""
        self._world = world
        self._tiles: dict[Key, _Tile] = {}
        self._turn = 0

    def update(self, eye: Vec3, at_once: bool) -> bool:
        """Returns whether anything has changed.

        Unless at_once, the work is spread over calls. The tiles take turns to go first, and only that one looks for
        props that have changed, since some never stop moving.
        """
        west, north = math.floor(eye.x - REACH) >> 4, math.floor(eye.z - REACH) >> 4
        keys = [(west + x, north + z) for x in range(TILES) for z in range(TILES)]
        self._tiles = {key: self._tiles.get(key) or self._new_tile(key) for key in keys}
        self._turn = (self._turn + 1) % len(keys)
        store, written = self._world.try_resource(VoxelStore), 0
        for key in keys[self._turn :] + keys[: self._turn]:
            tile = self._tiles[key]
            changed = tile.props.update(at_once or key == keys[self._turn])
            changed |= store is not None and self._update_blocks(store, key, tile)
            if changed:
                self._write(key, tile, tile.props.heights if store is None or tile.column is not None else None)
                written += 1
                if written == _TILES_A_FRAME and not at_once:
                    break
        return written > 0

    def has(self, falling: str) -> bool:
        return any(FALLING[falling] in tile.falling for tile in self._tiles.values())

    def around(self, eye: Vec3, reach: int) -> Array:
        """One texel for each block of a square."""
        steps = np.arange(-reach, reach + 1) * TEXELS
        rows, columns = ((steps + math.floor(part * TEXELS)) % len(self.texels) for part in (eye.z, eye.x))
        return self.texels[rows[:, None], columns]

    def _new_tile(self, key: Key) -> _Tile:
        tile = _Tile(PropTops(self._world, key), _NO_BLOCKS, self._biomes(key))
        self._write(key, tile, None)
        return tile

    def _biomes(self, key: Key) -> list[str]:
        terrains = self._world.try_resource(Terrains)
        if terrains is None or max(map(abs, key)) >= WORLD_LIMIT // SIZE:
            return [""] * len(_SAMPLES)
        return [terrains.biome(key[0] * SIZE + x, key[1] * SIZE + z) for x, z in _SAMPLES]

    def _update_blocks(self, store: VoxelStore, key: Key, tile: _Tile) -> bool:
        """Columns are immutable, so an edit shows as another one. While a chunk is relit, its old light stays."""
        column, light, ids = store.loaded.get(key), store.light.get(key, tile.light), self._world.resource(BlockIds)
        changed, tile.light = light is not tile.light, light
        if column is tile.column and ids.version == tile.block_version:
            return changed
        tile.column, tile.block_version = column, ids.version
        tile.blocks = _NO_BLOCKS if column is None else block_tops(column, ids)
        return True

    def _write(self, key: Key, tile: _Tile, props: Array | None) -> None:
        x, z = key[0] % TILES, key[1] % TILES
        self.changed.add((x, z))
        texels = self.texels[z * TILE : (z + 1) * TILE, x * TILE : (x + 1) * TILE]
        if props is None:
            texels[:], tile.falling = (UNKNOWN, UNKNOWN, 0, 0), frozenset()
            return
        texels[..., ROOF] = np.maximum(tile.blocks, widened(props))
        texels[..., SURFACE] = np.maximum(tile.blocks, props[1:-1, 1:-1])
        falls = [
            FALLING[self._falls_at(tile, x, z, biome)] for (x, z), biome in zip(_SAMPLES, tile.biomes, strict=True)
        ]
        tile.falling, step = frozenset(falls), _BIOME_STEP * TEXELS
        texels[..., FALLS] = np.reshape(falls, (-1, TILE // step)).repeat(step, 0).repeat(step, 1)
        texels[..., GLOW] = 0 if tile.light is None else _block_light(tile.light, texels[..., SURFACE])

    def _falls_at(self, tile: _Tile, x: int, z: int, biome: str) -> str:
        height, block = tile.blocks.item(z * TEXELS, x * TEXELS), "air"
        if tile.column is not None and height > 0:
            block = self._world.resource(BlockIds).states[tile.column.at(x, math.ceil(height) - 1, z)].type.name
        return falls_on(biome, height, block)


def _block_light(light: ChunkColumn, surface: Array) -> Array:
    """From 0 to 1, just above the surface."""
    z, x = np.indices(surface.shape) // TEXELS
    y = np.ceil(surface).clip(0, HEIGHT - 1).astype(int)
    levels: Array = (light.dense()[y, z, x] & MAX_LIGHT) / MAX_LIGHT
    return levels
