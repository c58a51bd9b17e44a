"""The small things in both rooms. Each is built at the origin, facing +z."""

from art import palette
from demo.hero import patch
from demo.mesh import Mesh
from demo.surfaces import IRON, PAINT, Substance, Surface, chance

BONE = PAINT.dyed(palette.PLASTER[2])
GOLD = Surface(Substance("gold", colour=(0.9, 0.56, 0.07, 1), glow=(0.1, 0.05, 0), roughness=0.35))
FLAME = Surface(Substance("flame", colour=(0, 0, 0, 1), glow=(1.3, 0.26, 0.01)))
EMBER = Surface(Substance("ember", colour=(0, 0, 0, 1), glow=(1.9, 1.0, 0.08)))
FACETS = [
    Surface(Substance(f"crystal {number}", colour=(0.05, 0.2, 0.3, 1), glow=glow))
    for number, glow in enumerate(((0.03, 0.45, 0.9), (0.01, 0.18, 0.55), (0.25, 1.0, 1.4)))
]
"""A glow takes no shading, so a crystal's sides differ in how much they glow."""


def fire(mesh: Mesh, size: float) -> None:
    """A bright heart among red tongues."""
    mesh.turned(EMBER, [(0.16 * size, 0), (0.21 * size, 0.22 * size), (0, 0.75 * size)], 4)
    for tongue, height in enumerate((1, 0.62, 0.8)):
        with mesh.at(yaw=tongue * 120 + 150), mesh.at(z=0.12 * size, pitch=4):
            mesh.turned(FLAME, [(0.06 * size, 0), (0.12 * size, 0.3 * size * height), (0, size * height)], 4)


def candle(mesh: Mesh, x: float, z: float, height: float) -> None:
    mesh.block(BONE, (x, 0, z), (0.09, height, 0.09))
    with mesh.at(x, height + 0.01, z):
        mesh.turned(EMBER, [(0, 0), (0.028, 0.04), (0, 0.14)], 4)


def skull(mesh: Mesh) -> None:
    mesh.block(BONE, (0, 0.07, 0), (0.25, 0.2, 0.26))
    mesh.block(BONE.dimmed(0.8), (0, 0, 0.04), (0.16, 0.07, 0.16))
    for side in (-1, 1):
        patch(mesh, IRON, (side * 0.03, side * 0.1), (0.11, 0.18), 0.135)


def urn(mesh: Mesh, size: float) -> None:
    clay = PAINT.dyed(palette.TERRACOTTA[3])
    profile = [(0.14, 0), (0.3, 0.45), (0.3, 0.62), (0.14, 0.82), (0.2, 0.95), (0, 0.9)]
    for ring, surface in enumerate((clay, clay.dimmed(0.35), clay, clay, IRON)):
        mesh.turned(surface, [(radius * size, y * size) for radius, y in profile[ring : ring + 2]], 6)


def crystals(mesh: Mesh, size: float, seed: int) -> None:
    for shard in range(5):
        length = size * (0.4 + 0.3 * chance(seed, shard) if shard else 1)
        with mesh.at(yaw=shard * 90 + 60 * chance(shard, seed)), mesh.at(pitch=32 if shard else 6):
            foot, shoulder, tip = (0.07 * length, 0), (0.12 * length, 0.72 * length), (0, length)
            for side in range(4):
                with mesh.at(yaw=45 + side * 90):
                    mesh.side(FACETS[side % 2], [foot, shoulder], 4)
                    mesh.side(FACETS[2 - side % 2 * 2], [shoulder, tip], 4)


def coins(mesh: Mesh, radius: float, seed: int) -> None:
    """A heap, with some that have rolled off it."""
    mesh.turned(GOLD, [(radius, 0), (radius * 0.5, radius * 0.42), (0, radius * 0.6)], 7)
    for coin in range(12):
        out = 0.3 + 1.3 * chance(seed, coin)
        with mesh.at(yaw=coin * 137), mesh.at(0, max(1 - out, 0) * radius * 0.7, out * radius, pitch=12):
            mesh.block(GOLD, (0, 0.01, 0), (0.1, 0.03, 0.1))
