"""Caves and ores of the default terrain. cells is indexed [y, z, x]."""

from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.terrain.land import CAVES
from ecsworld.voxel.terrain.noise import Noise, noise3d, random_at, smoothstep
from ecsworld.voxel.terrain.palette import Block

GRID = 4
"""Cave noise is sampled this many blocks apart and interpolated."""
POINTS = SIZE // GRID + 1
TUNNEL = 0.085
LAVA_LEVEL = 7
CAVERN_TOP = 44
ORES = (
    # block, veins in a chunk, highest y, blocks in a vein
    (Block.COAL_ORE.value, 22, 150, 10),
    (Block.COPPER_ORE.value, 8, 84, 8),
    (Block.IRON_ORE.value, 10, 70, 6),
    (Block.GOLD_ORE.value, 3, 34, 6),
    (Block.DIAMOND_ORE.value, 2, 17, 4),
    (Block.GRAVEL.value, 3, 56, 24),
)
ORE_SALT = 100
CAVE_LIFE_SALT = 90


@routine
def carve_caves(noise: Noise, x0: int, z0: int, ceilings: Array, lattice: Array, cells: Array) -> None:
    """Tunnels run where two noise fields are both near zero, and caverns where a third is high.

    ceilings gives, for each z and x, the highest block that may be carved.
    """
    top = 0
    for place in range(SIZE * SIZE):
        top = max(top, ceilings[place >> 4, place & 15])
    layers = top // GRID + 1
    for j in range(layers + 1):
        for place in range(POINTS * POINTS):
            k, i = place // POINTS, place % POINTS
            x, y, z = float(x0 + i * GRID), float(j * GRID), float(z0 + k * GRID)
            # The wavelengths share no factor, so the fields never repeat together.
            lattice[0, j, k, i] = noise3d(noise, CAVES, x / 61.0, y / 37.0, z / 61.0)
            lattice[1, j, k, i] = noise3d(noise, CAVES + 1, x / 53.0, y / 29.0, z / 53.0)
            cavern = -1.0
            if y < CAVERN_TOP:
                cavern = noise3d(noise, CAVES + 2, x / 47.0, y / 19.0, z / 47.0) - 0.52
                cavern -= 0.5 * (smoothstep(28.0, float(CAVERN_TOP), y) + smoothstep(8.0, 0.0, y))
            lattice[2, j, k, i] = cavern
    for j in range(layers):
        for place in range((POINTS - 1) ** 2):
            k, i = place // (POINTS - 1), place % (POINTS - 1)
            tunnel = _reaches(lattice, 0, j, k, i, -TUNNEL, TUNNEL) and _reaches(lattice, 1, j, k, i, -TUNNEL, TUNNEL)
            if tunnel or _reaches(lattice, 2, j, k, i, 0.0, 9.0):
                _carve_cell(noise, x0, z0, ceilings, lattice, j, k, i, cells)


@routine
def _reaches(lattice: Array, which: int, j: int, k: int, i: int, low: float, high: float) -> bool:
    least, most = 9.0, -9.0
    for corner in range(8):
        value = lattice[which, j + (corner >> 2), k + (corner >> 1 & 1), i + (corner & 1)]
        least, most = min(least, value), max(most, value)
    return least < high and most > low


@routine
def _interpolate(lattice: Array, which: int, y: int, z: int, x: int) -> float:
    j, k, i = y // GRID, z // GRID, x // GRID
    fy, fz, fx = y % GRID / GRID, z % GRID / GRID, x % GRID / GRID
    total = 0.0
    for corner in range(4):
        dy, dz = corner >> 1, corner & 1
        west, east = lattice[which, j + dy, k + dz, i], lattice[which, j + dy, k + dz, i + 1]
        total += (west + (east - west) * fx) * (fy if dy else 1.0 - fy) * (fz if dz else 1.0 - fz)
    return total


@routine
def _carve_cell(
    noise: Noise, x0: int, z0: int, ceilings: Array, lattice: Array, j: int, k: int, i: int, cells: Array
) -> None:
    for place in range(GRID**3):
        y, z, x = j * GRID + place // GRID**2, k * GRID + place // GRID % GRID, i * GRID + place % GRID
        if not 3 <= y <= ceilings[z, x]:
            continue
        a, b = _interpolate(lattice, 0, y, z, x), _interpolate(lattice, 1, y, z, x)
        if a * a + b * b >= TUNNEL * TUNNEL and _interpolate(lattice, 2, y, z, x) <= 0.0:
            continue
        block = Block.LAVA if y <= LAVA_LEVEL else Block.AIR
        # Lower blocks are carved first, so stone below is the cave's floor.
        if block == Block.AIR and y < 56 and cells[y - 1, z, x] == Block.STONE:
            roll = random_at(noise.seed, CAVE_LIFE_SALT, x0 + x, y, z0 + z)
            if roll < 0.02:
                block = Block.CRYSTAL if roll < 0.009 else Block.MUSHROOM
        cells[y, z, x] = block


@routine
def scatter_ores(seed: int, x0: int, z0: int, cells: Array) -> None:
    """Each vein is a short random walk through stone."""
    for ore in range(len(ORES)):
        block, veins, highest, size = ORES[ore]
        for vein in range(veins):
            start = int(random_at(seed, ORE_SALT + ore, x0, vein, z0) * (highest * SIZE * SIZE))
            y, z, x = start >> 8, start >> 4 & 15, start & 15
            for step in range(size):
                if cells[y, z, x] == Block.STONE:
                    cells[y, z, x] = block
                way = int(random_at(seed, ORE_SALT + ore, x0 + step + 1, vein, z0 + 1) * 6.0)
                move = 1 if way & 1 else -1
                x = min(max(x + move * (way >> 1 == 0), 0), SIZE - 1)
                y = max(y + move * (way >> 1 == 1), 0)
                z = min(max(z + move * (way >> 1 == 2), 0), SIZE - 1)
