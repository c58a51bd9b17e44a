"""Trees and plants of the default terrain. cells is indexed [y, z, x].

A tree is a function of its plot alone. Every chunk that it reaches draws its own part of it, so trees
cross borders whatever the order of loading.
"""

import math
from typing import NamedTuple

from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.voxel.layout import HEIGHT, SIZE
from ecsworld.voxel.terrain.base import TREE_REACH
from ecsworld.voxel.terrain.canvas import Paint
from ecsworld.voxel.terrain.land import (
    CONIFER_HEAT,
    DESERT_HEAT,
    FLOWERS,
    GROVES,
    SEA,
    Land,
    ground_cover,
    is_cave_mouth,
    land_at,
    steepness,
    tree_density,
)
from ecsworld.voxel.terrain.noise import Noise, chance, field, ramp

PLOT = 6
"""Each square of this side holds at most one tree."""
PLOT_SALT, TREE_SALT, LEAF_SALT, PLANT_SALT = 200, 201, 202, 203


class Site(NamedTuple):
    """Where a tree stands: x and z from the chunk's corner, and y just above the ground."""

    seed: int
    left: int
    near: int
    x: int
    y: int
    z: int


@routine
def plant_trees(noise: Noise, left: int, near: int, limits: Array, cells: Array) -> None:
    for plot_z in range((near - TREE_REACH) // PLOT, (near + SIZE + TREE_REACH) // PLOT + 1):
        for plot_x in range((left - TREE_REACH) // PLOT, (left + SIZE + TREE_REACH) // PLOT + 1):
            x = plot_x * PLOT + int(chance(noise.seed, PLOT_SALT, plot_x, 0, plot_z) * (PLOT - 1))
            z = plot_z * PLOT + int(chance(noise.seed, PLOT_SALT, plot_x, 1, plot_z) * (PLOT - 1))
            if not (-TREE_REACH <= x - left < SIZE + TREE_REACH and -TREE_REACH <= z - near < SIZE + TREE_REACH):
                continue
            land = land_at(noise, x, z)
            roll = chance(noise.seed, PLOT_SALT, plot_x, 2, plot_z)
            density = 0.1 if land.heat > DESERT_HEAT else tree_density(land)
            if roll > density + 0.012 or land.height < SEA + 1 or is_cave_mouth(noise, x, z, land):
                continue
            row, column = z - near + TREE_REACH, x - left + TREE_REACH
            if not limits[0, row, column] <= math.floor(land.height) <= limits[1, row, column]:
                continue
            slope = steepness(
                land_at(noise, x - 1, z).height,
                land_at(noise, x + 1, z).height,
                land_at(noise, x, z - 1).height,
                land_at(noise, x, z + 1).height,
            )
            cover = ground_cover(noise, x, z, land, slope)
            site = Site(noise.seed, left, near, x - left, math.floor(land.height) + 1, z - near)
            if cover == Paint.SAND and land.heat > DESERT_HEAT:
                _trunk(site, 0, 0, 0, 2 + int(_roll(site, 0) * 3.0), Paint.CACTUS, cells)
            elif (cover == Paint.GRASS or cover == Paint.SNOWY_GRASS) and roll > density:
                _undergrowth(site, land, cells)
            elif cover == Paint.GRASS or cover == Paint.SNOWY_GRASS or (cover == Paint.SNOW and slope < 1.0):
                _tree(site, land, field(noise, GROVES, float(x), float(z), 130.0), cells)


@routine
def _roll(site: Site, which: int) -> float:
    return chance(site.seed, TREE_SALT, site.left + site.x, which, site.near + site.z)


@routine
def _tree(site: Site, land: Land, grove: float, cells: Array) -> None:
    size, mix = _roll(site, 0), _roll(site, 1) - 0.5
    if land.heat + 0.2 * mix < CONIFER_HEAT:
        _spruce(site, 8 + int(size * 7.0), cells)
    elif grove + 0.25 * mix > 0.52:
        _broadleaf(site, 4 + int(size * 2.0), 3.4, 0.55, Paint.CHERRY_LOG, Paint.CHERRY_LEAVES, cells)
    elif grove + 0.4 * mix < -0.5:
        _broadleaf(site, 5 + int(size * 3.0), 2.7 + 0.6 * size, 0.9, Paint.OAK_LOG, Paint.MAPLE_LEAVES, cells)
    elif _roll(site, 2) < 0.1 + 0.7 * ramp(-0.1, -0.35, grove):
        height = 6 + int(size * 3.0)
        _trunk(site, 0, 0, 0, height, Paint.BIRCH_LOG, cells)
        _blob(site, 0, height - 1, 0, 2.4, 1.45, Paint.BIRCH_LEAVES, cells)
    else:
        _broadleaf(site, 4 + int(size * size * 5.0), 2.6 + size * size, 0.8, Paint.OAK_LOG, Paint.OAK_LEAVES, cells)


@routine
def _broadleaf(site: Site, height: int, radius: float, squash: float, log: Paint, leaves: Paint, cells: Array) -> None:
    _trunk(site, 0, 0, 0, height + 1, log, cells)
    _blob(site, 0, height + 1, 0, radius, squash, leaves, cells)
    if radius < 3.0:
        return
    for bough in range(3):
        way = (int(_roll(site, 3) * 4.0) + bough) & 3
        dx, dz = (1 - way) * (~way & 1), (2 - way) * (way & 1)
        y = height - 1 + int(_roll(site, 4 + bough) * 2.0)
        _trunk(site, dx, y - 1, dz, 1, log, cells)
        _trunk(site, 2 * dx, y, 2 * dz, 1, log, cells)
        _blob(site, 3 * dx - dz, y + 1, 3 * dz + dx, 2.3, 0.7, leaves, cells)


@routine
def _spruce(site: Site, height: int, cells: Array) -> None:
    _trunk(site, 0, 0, 0, height - 1, Paint.SPRUCE_LOG, cells)
    for y in range(2 + height // 12, height + 1):
        from_top = height - y
        # Wide and narrow whorls alternate.
        radius = 0.5 if from_top < 2 else 1.0 + from_top * 0.25 - (from_top & 1) * min(from_top * 0.2, 1.1)
        for dz in range(-4, 5):
            for dx in range(-4, 5):
                if dx * dx + dz * dz <= radius * radius - 0.25:
                    _put(site, dx, y, dz, Paint.SPRUCE_LEAVES, cells)


@routine
def _undergrowth(site: Site, land: Land, cells: Array) -> None:
    if land.rugged > 0.05 or land.heat < CONIFER_HEAT:
        _blob(site, 0, 0, 0, 1.4 + _roll(site, 0), 0.8, Paint.MOSSY_COBBLESTONE, cells)
    else:
        _trunk(site, 0, 0, 0, 1, Paint.OAK_LOG, cells)
        _blob(site, 0, 0, 0, 1.9, 0.9, Paint.OAK_LEAVES, cells)


@routine
def _trunk(site: Site, dx: int, dy: int, dz: int, height: int, paint: Paint, cells: Array) -> None:
    for y in range(dy, dy + height):
        _put(site, dx, y, dz, paint, cells)


@routine
def _blob(site: Site, x: int, y: int, z: int, radius: float, squash: float, paint: Paint, cells: Array) -> None:
    """A ball with a ragged edge, squash times as tall as it is wide."""
    across, up = int(radius), int(radius * squash)
    for dz in range(max(-across, -site.z - z), min(across + 1, SIZE - site.z - z)):
        for dx in range(max(-across, -site.x - x), min(across + 1, SIZE - site.x - x)):
            for dy in range(-up, up + 1):
                extent = (dx * dx + dz * dz + dy * dy / (squash * squash)) / (radius * radius)
                ragged = chance(site.seed, LEAF_SALT, site.left + site.x + x + dx, y + dy, site.near + site.z + z + dz)
                if extent < 0.85 + 0.3 * ragged:
                    _put(site, x + dx, y + dy, z + dz, paint, cells)


@routine
def _put(site: Site, dx: int, dy: int, dz: int, paint: Paint, cells: Array) -> None:
    x, y, z = site.x + dx, site.y + dy, site.z + dz
    if 0 <= x < SIZE and 0 <= z < SIZE and 0 <= y < HEIGHT:
        there = cells[y, z, x]
        if there == Paint.AIR or paint.value < Paint.OAK_LEAVES.value <= there:
            cells[y, z, x] = paint


@routine
def small_plant(noise: Noise, x: int, z: int, land: Land, ground: int) -> int:
    """The paint of what grows on this ground, or of air."""
    roll = chance(noise.seed, PLANT_SALT, x, 0, z)
    if ground == Paint.SAND and land.heat > DESERT_HEAT and roll < 0.008:
        return Paint.DEAD_BUSH.value
    if ground != Paint.GRASS or roll > 0.3:
        return Paint.AIR.value
    woods = tree_density(land)
    meadow = field(noise, FLOWERS, float(x), float(z), 27.0)
    if roll < 0.004 + 0.15 * ramp(0.25, 0.65, meadow) * (1.0 - woods):
        kind = field(noise, FLOWERS + 1, float(x), float(z), 45.0) * 3.0 + chance(noise.seed, PLANT_SALT, x, 1, z)
        return Paint.POPPY.value + (math.floor(kind) & 3)
    if roll > 0.3 - 0.06 * woods:
        return Paint.MUSHROOM.value if roll > 0.298 else Paint.FERN.value
    return Paint.TALL_GRASS.value if roll < 0.08 + 0.16 * ramp(0.1, -0.5, meadow) else Paint.AIR.value
