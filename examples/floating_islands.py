"""A terrain and a decorator: islands in the sky, with blossom and waterfalls.

Run it with: ecsworld examples/floating_islands.toml --plugin examples/floating_islands.py
"""

from itertools import product

import numpy as np

from ecsworld import App, Blocks, NewChunk, Region, Terrains

GRID = 48
"""Blocks between islands. None reaches further than this from its corner of the grid."""


def islands(chunk: NewChunk) -> None:
    x, y, z = chunk.x, chunk.y, chunk.z
    ragged = 0.3 * chunk.noise(x, z, size=18, octaves=2, layer=1)
    hills = 3 + 4 * chunk.noise(x, z, size=28, layer=2)
    spikes = 1.1 + 0.7 * chunk.noise(x, z, size=5, octaves=2, layer=3)
    luck = chunk.random.random((16, 1, 16))
    square_x, square_z = chunk.corner[0] // GRID, chunk.corner[2] // GRID
    for i, j in product((square_x, square_x + 1), (square_z, square_z + 1)):
        random = chunk.random_for(i, j)  # Every chunk that this island touches draws the same numbers.
        east, south = x - i * GRID - random.integers(-14, 15), z - j * GRID - random.integers(-14, 15)
        radius, level = 6 + 19 * random.random(), random.integers(120, 190)
        inland = 1 - np.hypot(east, south) / radius + ragged  # About 1 in the middle, and 0 at the rim.
        if inland.max() < -0.2:
            continue
        top, bottom = level + (inland * hills).astype(int), level - (2 + inland * radius * spikes).astype(int)
        body, rim = (inland > 0) & (y >= bottom) & (y <= top), (inland <= 0) & (inland > -1.3 / radius)
        chunk[body] = "stone"
        chunk[body & (y > top - 6)] = "mossy_cobblestone"
        chunk[body & (y > top - 3)] = "dirt"
        chunk[body & (y == top)] = "grass"
        chunk[(inland > 0.25) & (luck < 0.035 + 0.15 * inland**3) & (y == bottom)] = "sunstone"
        chunk[rim & (y < level) & (y > level - (20 * luck - 12).astype(int))] = "oak_leaves"
        if radius > 15:
            stream = (south > 0) & (abs(east + 3 * np.sin(south / 4)) < 2) | (np.hypot(east, south) < radius / 5)
            chunk[stream & body & (y > level)] = "air"
            chunk[stream & body & (y == level)] = "water"
            chunk[stream & rim & (y <= level)] = "water[level=falling]"


def tree(kind: str, height: int) -> Region:
    shape = Region((11, height + 4, 11), corner=(-5, 0, -5))
    crown = shape.x**2 + shape.z**2 + (1.3 * (shape.y - height)) ** 2 < (0.6 * height) ** 2
    shape[crown & (shape.y > height - 3)] = f"{kind}_leaves"
    shape[5, :height, 5] = f"{kind}_log"
    return shape


def gardens(chunk: NewChunk) -> None:
    for position in chunk.scatter(0.009, on="grass"):
        kind = chunk.random.choice(["cherry", "cherry", "cherry", "birch", "oak"])
        chunk.place(position, tree(str(kind), int(chunk.random.integers(5, 9))))
    for plant, chance in (("tall_grass", 0.15), ("daisy", 0.025), ("poppy", 0.02), ("cornflower", 0.015)):
        for position in chunk.scatter(chance, on="grass"):
            chunk.place(position, plant)


def setup(app: App) -> None:
    app.resource(Blocks).add("sunstone", "#ffd27a", light=15)
    terrains = app.resource(Terrains)
    terrains.add("islands", islands)
    terrains.decorate(gardens, terrain="islands")
