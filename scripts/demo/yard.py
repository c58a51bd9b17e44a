"""The small things that make three buildings a hamlet."""

from art import palette

from demo import furniture, roofs
from demo.glb import Model, Track
from demo.mesh import Mesh
from demo.surfaces import (
    BLUE,
    DRESSED,
    HAY,
    IRON,
    LEAF,
    LINEN,
    ORANGE,
    PAINT,
    PLANKS,
    RED,
    RED_TILES,
    STONE,
    TIMBER,
    chance,
)


def well() -> Model:
    mesh = Mesh()
    mesh.turned(STONE, [(1.05, 0), (1.0, 0.75)])
    mesh.turned(DRESSED, [(1.0, 0.75), (1.1, 0.75), (1.1, 0.92), (0.72, 0.92)])
    mesh.turned(STONE.dimmed(0.5), [(0.72, 0.92), (0.72, 0.4)])
    mesh.drum(PAINT.dyed(palette.WATER[0]), 0.75, 0.4, 0.55)
    for side in (-1, 1):
        mesh.block(TIMBER, (side * 0.9, 0.92, 0), (0.18, 2.1, 0.18))
        mesh.block(TIMBER, (side * 0.9, 2.42, 0), (0.14, 0.14, 1.5))
    with mesh.at(0, 3.15, yaw=90):
        roofs.gabled(mesh, RED_TILES, 1.15, 0.8, 0.62, 0.4, 0.18)
    with mesh.at(0, 1.85, roll=90):
        mesh.drum(TIMBER, 0.07, -1.25, 1.0)
        mesh.drum(HAY, 0.13, -0.25, 0.25)
    mesh.box(IRON, (1.2, 1.26), (1.5, 1.9), (-0.03, 0.03))
    mesh.box(PLANKS, (1.26, 1.5), (1.5, 1.57), (-0.035, 0.035))
    mesh.block(HAY, (0, 1.35, 0.1), (0.04, 0.45, 0.04))
    with mesh.at(0, 1.08, 0.1):
        mesh.turned(PLANKS, [(0, 0), (0.14, 0), (0.18, 0.28), (0, 0.26)])
    return Model("well", mesh)


def lantern_post() -> Model:
    mesh = Mesh()
    flame = (0.75, 2.42, 0)
    mesh.block(STONE, (0, 0, 0), (0.44, 0.5, 0.44))
    mesh.block(TIMBER, (0, 0.5, 0), (0.2, 2.7, 0.2))
    mesh.box(TIMBER, (-0.25, 0.95), (2.87, 3.01), (-0.07, 0.07))
    mesh.beam(TIMBER, (0, 2.4, 0), (0.45, 2.9, 0), 0.09)
    with mesh.at(*flame):
        furniture.lantern(mesh)
    model = Model("lantern_post", mesh)
    model.lamp("flame", flame, 30, 10)
    return model


def fence() -> Model:
    mesh = Mesh()
    for post in range(4):
        with mesh.at(post * 2 - 3, yaw=20 * chance(post)):
            mesh.block(TIMBER, (0, 0, 0), (0.2, 1.1 + 0.12 * chance(post, 1), 0.2))
    for bay in range(3):
        for y in (0.42, 0.85):
            ends = [(post * 2 - 3, y + 0.09 * chance(post, y), 0) for post in (bay, bay + 1)]
            mesh.beam(PLANKS, ends[0], ends[1], 0.15, 0.07)
    return Model("fence", mesh)


def cart() -> Model:
    mesh = Mesh()
    for side in (-1, 1):
        with mesh.at(side * 0.88, 0.62, -0.2, roll=90):
            mesh.turned(TIMBER, [(0.48, -0.06), (0.62, -0.06), (0.62, 0.06), (0.48, 0.06), (0.48, -0.06)], 12)
            mesh.drum(IRON, 0.11, -0.1, 0.1)
            for spoke in range(3):
                with mesh.at(yaw=spoke * 60):
                    mesh.block(RED, (0, -0.03, 0), (1, 0.06, 0.08))
    # It leans on the tips of its shafts.
    with mesh.at(0, 0.7, -0.2, pitch=11):
        mesh.block(PLANKS, (0, 0, 0), (1.5, 0.1, 2.2))
        for side in (-1, 1):
            mesh.box(TIMBER, (side * 0.5, side * 0.61), (-0.11, 0), (-1.1, 2.9))
            for y in (0.17, 0.42):
                mesh.box(PLANKS, (side * 0.7, side * 0.76), (y, y + 0.17), (-1.15, 1.15))
            for z in (-0.95, 0.95):
                mesh.block(TIMBER, (side * 0.76, 0, z), (0.1, 0.7, 0.1))
        mesh.block(HAY, (0, 0.1, 0), (1.38, 0.68, 2.05))
        mesh.block(HAY, (0, 0.78, -0.1), (1.1, 0.3, 1.5))
        mesh.block(HAY, (0.05, 1.08, -0.15), (0.65, 0.16, 0.85))
    return Model("cart", mesh)


def barrels() -> Model:
    mesh = Mesh()
    for x, z in ((0, 0), (0.85, -0.25)):
        with mesh.at(x, 0, z, yaw=x * 20):
            furniture.barrel(mesh)
    with mesh.at(0.65, 0, 0.7, yaw=20):
        furniture.crate(mesh, 0.62)
        for apple in range(4):
            mesh.block(
                RED, (apple % 2 * 0.22 - 0.11, 0.58, apple // 2 * 0.22 - 0.11), (0.17, 0.14 + apple * 0.01, 0.17)
            )
    return Model("barrels", mesh)


def haystack() -> Model:
    mesh = Mesh()
    mesh.turned(HAY, [(1.0, 0), (1.15, 0.9), (1.28, 0.85), (0.85, 1.6), (0.95, 1.56), (0.35, 2.25), (0, 2.4)])
    mesh.block(TIMBER, (0, 2.3, 0), (0.1, 0.55, 0.1))
    return Model("haystack", mesh)


def garden() -> Model:
    """Pumpkins and cabbages, under a scarecrow."""
    mesh = Mesh()
    soil = PAINT.dyed(palette.DIRT[0])
    mesh.block(soil.dimmed(0.7), (0, 0, 0), (4.4, 0.08, 3.3))
    for row in range(3):
        mesh.block(soil, (0, 0.08, row - 1), (4.1, 0.12, 0.66))
        for plant in range(4):
            luck = chance(row, plant)
            with mesh.at(plant - 1.5, 0.2, row - 1, yaw=luck * 70):
                size = 0.36 + 0.22 * luck
                if row == 1:
                    mesh.block(LEAF, (0, 0, 0), (0.55, 0.16, 0.55))
                    mesh.block(LEAF.dyed(palette.BIRCH_LEAF[4]), (0, 0.05, 0), (0.32, 0.3, 0.32))
                else:
                    mesh.block(ORANGE, (0, 0, 0), (size, size * 0.8, size))
                    mesh.block(LEAF.dimmed(0.6), (0, size * 0.8, 0), (0.08, 0.13, 0.08))
    with mesh.at(0, 0.1, -0.5, roll=4):
        mesh.block(TIMBER, (0, 0, 0), (0.1, 1.2, 0.1))
        mesh.block(BLUE, (0, 0.9, 0), (0.5, 0.7, 0.26))
        mesh.block(BLUE, (0, 1.36, 0), (1.3, 0.2, 0.2))
        mesh.block(HAY, (0, 1.39, 0), (1.65, 0.13, 0.13))
        mesh.block(RED, (0, 1.58, 0), (0.4, 0.08, 0.34))
        mesh.block(LINEN.dimmed(0.8), (0, 1.66, 0), (0.34, 0.34, 0.3))
        for side in (-1, 1):
            mesh.block(IRON, (side * 0.08, 1.82, 0.15), (0.06, 0.06, 0.02))
        mesh.turned(HAY, [(0, 1.98), (0.42, 1.96), (0.19, 2.06), (0.13, 2.28), (0, 2.3)])
    return Model("garden", mesh)


def smoke() -> Model:
    """Puffs that swell, drift and shrink away, each a step behind the last."""
    model, puffs, keys = Model("smoke"), 5, 20
    tracks: list[Track] = []
    for puff in range(puffs):
        mesh = Mesh()
        with mesh.at(yaw=puff * 35, pitch=puff * 20):
            mesh.block(LINEN.dyed(palette.WHITE[3]), (0, -0.3, 0), (0.6, 0.6, 0.6))
        node = model.node(f"puff {puff + 1}", mesh=mesh)
        # A puff has no size on the last key and the first, so its jump back to the chimney is not seen.
        ages = [(key + puff * keys // puffs) % keys / (keys - 1) for key in range(keys + 1)]
        tracks.append(
            (node, "translation", [(-1.6 * age * age, 3.6 * age, 0.15 * age * (puff % 3 - 1)) for age in ages])
        )
        tracks.append((node, "scale", [(max(4.4 * age * (1 - age), 0.001),) * 3 for age in ages]))
    model.clip("Rise", 7, tracks)
    return model
