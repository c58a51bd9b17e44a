"""The rocks and extra ores of version 2. They replace only stone, under the surface. cells is indexed [y, z, x]."""

import math

from ecsworld.jit import routine, unsigned
from ecsworld.maths import Array
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.terrain.land import ROCKS
from ecsworld.voxel.terrain.noise import Noise, noise2d, random_at
from ecsworld.voxel.terrain.palette import Added, Block
from ecsworld.voxel.terrain.underground import GRID, LAVA_LEVEL, POINTS

FOLD, THICKNESS, PLUTON, HEAT = range(4)
FIELDS_SHAPE = (4, POINTS, POINTS)
"""Of the scratch for those four, which are sampled GRID apart."""
SLATE_TOP = 18.0
LOWEST_BED, BED_SPACING = 30.0, 15.0
GRANITE_EDGE, MARBLE_EDGE = 0.36, 0.14
"""Values of PLUTON. Limestone is baked to marble around granite."""
SEAM_TRIES = 14
SEAM_DEPTH = 20
"""How far under its roof a cave may lie, to be given seams."""
POCKETS = 3
ROCK_SALT, SEAM_SALT = 120, 121


@routine
def lay_rocks(noise: Noise, x0: int, z0: int, roofs: Array, caves: Array, fields: Array, cells: Array) -> None:
    """roofs has the highest block that may change at each z and x. caves is the lattice that carve_caves has filled."""
    for place in range(POINTS * POINTS):
        k, i = place // POINTS, place % POINTS
        x, z = float(x0 + i * GRID), float(z0 + k * GRID)
        fields[FOLD, k, i] = noise2d(noise, ROCKS, x, z, 57.0)
        fields[THICKNESS, k, i] = noise2d(noise, ROCKS + 1, x, z, 83.0)
        fields[PLUTON, k, i] = noise2d(noise, ROCKS + 2, x, z, 46.0)
        fields[HEAT, k, i] = max(_heat(caves, LAVA_LEVEL // GRID, k, i), _heat(caves, LAVA_LEVEL // GRID + 1, k, i))
    for z in range(SIZE):
        for x in range(SIZE):
            ragged = random_at(noise.seed, ROCK_SALT, x0 + x, 0, z0 + z)
            _lay_stack(fields, x, z, ragged, roofs[z, x] + 1.0, cells)


@routine
def _heat(caves: Array, j: int, k: int, i: int) -> float:
    """Above 0 in and around a tunnel or a cavern. The cave noise shows that across the border of a chunk too."""
    a, b = caves[0, j, k, i], caves[1, j, k, i]
    heat: float = max(0.19 - math.sqrt(a * a + b * b), caves[2, j, k, i] + 0.13)
    return heat


@routine
def _lay_stack(fields: Array, x: int, z: int, ragged: float, end: float, cells: Array) -> None:
    """Where two rocks overlap, the first wins."""
    fold, thickness = _field(fields, FOLD, x, z), _field(fields, THICKNESS, x, z)
    pluton, heat = _field(fields, PLUTON, x, z) + 0.03 * ragged, _field(fields, HEAT, x, z)
    if heat > 0.0:
        _replace_stone(cells, x, z, 0.0, min(LAVA_LEVEL + 1.0 + min(45.0 * heat, 5.0) + ragged, end), Added.BASALT)
    if pluton > GRANITE_EDGE:
        middle, half = 44.0 + 34.0 * thickness, 36.0 * math.sqrt(pluton - GRANITE_EDGE)
        _replace_stone(cells, x, z, middle - half, min(middle + half, end), Added.GRANITE)
    _replace_stone(cells, x, z, 0.0, min(SLATE_TOP + 6.0 * fold + 2.0 * ragged, end), Added.SLATE)
    rock, low = Added.MARBLE if pluton > MARBLE_EDGE else Added.LIMESTONE, LOWEST_BED + 8.0 * fold + 0.6 * ragged
    while low < end:
        _replace_stone(cells, x, z, low, min(low + 3.5 + 6.0 * thickness, end), rock)
        # Each bed is thick where the next thins out.
        low, thickness = low + BED_SPACING, -thickness


@routine
def _field(fields: Array, which: int, x: int, z: int) -> float:
    k, i, fz, fx = z // GRID, x // GRID, z % GRID / GRID, x % GRID / GRID
    north = fields[which, k, i] + (fields[which, k, i + 1] - fields[which, k, i]) * fx
    south = fields[which, k + 1, i] + (fields[which, k + 1, i + 1] - fields[which, k + 1, i]) * fx
    value: float = north + (south - north) * fz
    return value


@routine
def _replace_stone(cells: Array, x: int, z: int, low: float, end: float, rock: Added) -> None:
    for y in range(max(int(low), 0), int(end)):
        at = unsigned(y), unsigned(z), unsigned(x)
        cells[at] = rock.value if cells[at] == Block.STONE else cells[at]


@routine
def add_seams(seed: int, x0: int, z0: int, roofs: Array, cells: Array) -> None:
    """Common ores in the floors of shallow caves, and just under the soil. Version 1 has no iron in high ground."""
    for seam in range(SEAM_TRIES + POCKETS):
        roll = int(random_at(seed, SEAM_SALT, x0, seam, z0) * 2.0**32)
        x, z, kind = roll & 15, roll >> 4 & 15, roll >> 8 & 7
        ore = Block.IRON_ORE if kind < 3 else Block.COPPER_ORE if kind < 6 else Block.COAL_ORE
        y = _cave_floor(cells, x, z, roofs[z, x]) if seam < SEAM_TRIES else roofs[z, x] - (roll >> 11 & 7)
        # Of a cube of eight, the block in the floor and about half of the rest.
        for corner in range(8 if y > 0 else 0):
            at_x, at_y, at_z = x ^ (corner & 1), y - (corner >> 2), z ^ (corner >> 1 & 1)
            wanted = corner == 0 or roll >> (16 + corner) & 1
            if wanted and at_y <= roofs[at_z, at_x] and cells[at_y, at_z, at_x] == Block.STONE:
                cells[at_y, at_z, at_x] = ore


@routine
def _cave_floor(cells: Array, x: int, z: int, roof: int) -> int:
    """0 if there is no cave within SEAM_DEPTH."""
    for y in range(roof, max(roof - SEAM_DEPTH, 0), -1):
        if cells[y + 1, z, x] == Block.AIR and cells[y, z, x] == Block.STONE:
            return y
    return 0
