"""Shows the default terrain's villages, ruins and dungeon entrances in far land, and on the map."""

import functools
import itertools

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.horizon.samplers import TileSampler, sampler_for
from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, BOX_FIELDS, TREE_LEVELS, TileKey, TileSurface
from ecsworld.voxel.layout import AIR
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.voxel.terrain.sites.block_ids import built_in_ids
from ecsworld.voxel.terrain.sites.grid import SQUARE, SiteGrid
from ecsworld.voxel.terrain.sites.site import Rectangle, Site
from ecsworld.voxel.terrain.version_2 import sites_of

_SEEN_SHAPES = ("cube", "slab", "stairs", "pane", "door", "liquid")


def sampler_with_sites(terrain: Terrain) -> TileSampler | None:
    """sampler_for, with any sites that the terrain has."""
    sampler, sites = sampler_for(terrain), sites_of(terrain)
    if sampler is None or sites is None:
        return sampler
    return sampler._replace(sample=functools.partial(_sample, sampler, sites))


def _sample(sampler: TileSampler, sites: SiteGrid, key: TileKey) -> TileSurface | None:
    surface = sampler.sample(key)
    # In coarser tiles a house is smaller than a cell, and there would be many sites to plan.
    if surface is None or key.level > TREE_LEVELS:
        return surface
    xs, zs = (range(start // SQUARE, (start + key.size - 1) // SQUARE + 1) for start in key.corner)
    for site in filter(None, map(sites.site_in, itertools.product(xs, zs))):
        surface = _with_site(surface, key, site)
    return surface


def _with_site(surface: TileSurface, key: TileKey, site: Site) -> TileSurface:
    west, north = key.corner
    around = Rectangle(west, north, west + key.size, north + key.size).grown(key.cell)
    if not (clearings := [area for area in site.clearings if area.meets(around)]):
        return surface
    x, z = key.coordinates()
    if site.paving is not None:
        area, paved = site.paving.area, site.paving.paved
        inside = _is_within([area], x, z)
        inside[inside] = paved[z[inside] - area.north, x[inside] - area.west]
        surface.blocks[inside] = built_in_ids().id("dirt_path")
    if key.level >= TREE_LEVELS:
        surface.canopy[_is_within(clearings, x, z)] = AIR
    # Every box of a tree has its middle on the trunk.
    x, _, z = ((surface.boxes[:, :3] + surface.boxes[:, 3:6]) // 2).T
    trees = surface.boxes[~_is_within(clearings, x + west, z + north)]
    built = [surface.boxes[:0]]
    for (x0, y0, z0), ids, buried in site.parts:
        if not buried and (key.level < BLOCKY_LEVELS or ids.shape[1] > 1):
            boxes = _boxes_of(ids.tobytes(), ids.shape, key.level < BLOCKY_LEVELS)
            built.append(boxes + np.array((x0 - west, y0, z0 - north) * 2 + (0,), np.int32))
    boxes = np.concatenate(built)
    starts_here = ((boxes[:, [0, 2]] >= 0) & (boxes[:, [0, 2]] < key.size)).all(axis=1)
    return surface._replace(boxes=np.concatenate([trees, boxes[starts_here]]))


def _is_within(areas: list[Rectangle], x: Array, z: Array) -> Array:
    west, north, east, south = np.array(areas).T
    x, z = x[..., None], z[..., None]
    within: Array = ((west <= x) & (x <= east) & (north <= z) & (z <= south)).any(axis=-1)
    return within


@functools.lru_cache(512)
def _boxes_of(data: bytes, shape: tuple[int, ...], exact: bool) -> Array:
    """Of a part's blocks, from its corner. Most houses are built many times."""
    looks = _looks().take(np.frombuffer(data, np.uint16)).reshape(shape)
    boxes = _stacked(_stacked(_rows(looks), 2) if exact else _layers(looks), 1)
    return np.array(boxes, np.int32).reshape(-1, BOX_FIELDS)


def _rows(looks: Array) -> list[list[int]]:
    """A box for each run of one block along x."""
    padded = np.zeros(np.add(looks.shape, (0, 0, 2)), np.uint16)
    padded[..., 1:-1] = looks
    y, z, x = (padded[..., 1:] != padded[..., :-1]).nonzero()
    runs = np.transpose([x, y, z, np.roll(x, -1), y + 1, z + 1, padded[y, z, x + 1]])
    rows: list[list[int]] = runs[runs[:, -1] != AIR].tolist()
    return rows


def _layers(looks: Array) -> list[list[int]]:
    """A box round each layer, of its commonest block."""
    boxes = []
    for y, layer in enumerate(looks):
        z, x = layer.nonzero()
        if blocks := layer[z, x].tolist():
            xs, zs, block = x.tolist(), z.tolist(), max(sorted(set(blocks)), key=blocks.count)
            boxes.append([min(xs), y, zs[0], max(xs) + 1, y + 1, zs[-1] + 1, block])
    return boxes


def _stacked(boxes: list[list[int]], axis: int) -> list[list[int]]:
    """Joins like boxes that meet face to face along an axis. They must come in order along it."""
    joined: list[list[int]] = []
    last: dict[tuple[int, ...], list[int]] = {}
    for box in boxes:
        section = (*box[:axis], *box[axis + 1 : axis + 3], *box[axis + 4 :])
        if (before := last.get(section)) and before[axis + 3] == box[axis]:
            before[axis + 3] = box[axis + 3]
        else:
            joined.append(box)
            last[section] = box
    return joined


@functools.cache
def _looks() -> Array:
    """By id: one id for all the states of a block, so that they merge, or air if it is too small to be seen."""
    looks = np.zeros(UNEDITED + 1, np.uint16)
    first: dict[str, int] = {}
    for number, state in enumerate(built_in_ids().states):
        if state.type.shape in _SEEN_SHAPES:
            looks[number] = first.setdefault(state.type.key, number)
    return looks
