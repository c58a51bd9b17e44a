"""What stands in and about the houses. Each piece is built at the origin, facing +z."""

from demo.mesh import Mesh
from demo.surfaces import (
    BLUE,
    BOOKS,
    BRICK,
    DRESSED,
    GLOW,
    IRON,
    LEAF,
    LINEN,
    PLANKS,
    RED,
    TIMBER,
    YELLOW,
    Surface,
    chance,
)


def table(mesh: Mesh, width: float, depth: float, height: float) -> None:
    """At a smaller size it is a stool or a bench."""
    mesh.block(PLANKS, (0, height - 0.09, 0), (width, 0.09, depth))
    for side in (-1, 1):
        mesh.block(TIMBER, (side * (width / 2 - 0.14), 0, 0), (0.12, height - 0.09, depth * 0.7))


def supper(mesh: Mesh) -> None:
    table(mesh, 1.7, 1.0, 0.82)
    mesh.block(LINEN, (0, 0.82, 0), (1.72, 0.012, 0.45))
    mesh.block(BLUE, (0, 0.83, 0), (0.16, 0.24, 0.16))
    mesh.block(LEAF, (0, 1.07, 0), (0.22, 0.1, 0.22))
    mesh.block(RED, (0.03, 1.15, 0), (0.15, 0.13, 0.15))
    mesh.block(YELLOW.dimmed(0.7), (0.5, 0.83, 0.05), (0.36, 0.14, 0.2))
    for side in (-1, 1):
        with mesh.at(z=side * 0.85):
            table(mesh, 1.5, 0.34, 0.46)


def rug(mesh: Mesh, width: float, depth: float, colour: Surface) -> None:
    for ring, surface in enumerate((colour, LINEN, colour.dimmed(0.6))):
        mesh.block(surface, (0, 0, 0), (width - ring * 0.32, 0.012 + ring * 0.006, depth - ring * 0.32))


def bed(mesh: Mesh) -> None:
    mesh.block(TIMBER, (0, 0, -1.05), (1.4, 1.05, 0.12))
    mesh.block(TIMBER, (0, 0, 1.05), (1.4, 0.66, 0.12))
    mesh.block(LINEN, (0, 0.18, 0), (1.26, 0.3, 2))
    mesh.block(LINEN, (0, 0.48, -0.72), (0.85, 0.14, 0.42))
    for row in range(3):
        for column in range(3):
            patch = (RED, LINEN, BLUE)[(row + column) % 3]
            mesh.block(patch, ((column - 1) * 0.45, 0.24, row * 0.45 - 0.15), (0.45, 0.29, 0.45))


def bookcase(mesh: Mesh) -> None:
    mesh.box(TIMBER, (-0.06, 1.06), (0, 2.06), (0, 0.38))
    mesh.face(BOOKS, [(0, 0, 0.39), (1, 0, 0.39), (1, 2, 0.39), (0, 2, 0.39)])


def shelf(mesh: Mesh) -> None:
    """With plates and a jug. Its back is at z = 0."""
    mesh.box(PLANKS, (-0.85, 0.85), (0, 0.07), (-0.08, 0.26))
    for x in (-0.58, -0.14):
        with mesh.at(x, 0.26, 0, pitch=90):
            mesh.drum(BLUE, 0.19, 0, 0.04)
            mesh.drum(LINEN, 0.12, 0, 0.05)
    with mesh.at(0.45, 0.07, 0.12):
        mesh.turned(RED, [(0.08, 0), (0.13, 0.14), (0.06, 0.28), (0.08, 0.35), (0, 0.35)], 6)


def hearth(mesh: Mesh, ceiling: float) -> None:
    """Its back is at z = 0."""
    mesh.box(DRESSED, (-1.05, 1.05), (0, 0.08), (0, 1))
    mesh.box(IRON, (-0.5, 0.5), (0.08, 1), (0, 0.12))
    for side in (-1, 1):
        mesh.box(BRICK, (side * 0.5, side * 0.875), (0.08, 1), (0, 0.625))
    mesh.box(BRICK, (-0.875, 0.875), (1, 1.375), (0, 0.625))
    mesh.box(TIMBER, (-1, 1), (1.375, 1.5), (0, 0.75))
    mesh.box(BRICK, (-0.625, 0.625), (1.5, ceiling), (0, 0.44))
    mesh.block(TIMBER, (0, 0.08, 0.45), (0.75, 0.14, 0.2))
    for i in range(4):
        mesh.block(GLOW, (i * 0.14 - 0.21, 0.2, 0.36), (0.14, (0.2, 0.46, 0.32, 0.15)[i], 0.12))
    for x, jar in ((-0.7, BLUE), (-0.42, LINEN), (0.6, YELLOW)):
        mesh.block(jar, (x, 1.5, 0.6), (0.16, 0.16 + 0.14 * chance(x), 0.16))


def pendant(mesh: Mesh, drop: float) -> None:
    """A lampshade, centred on the origin and hung from drop above it."""
    mesh.turned(GLOW, [(0, -0.13), (0.3, -0.13), (0.14, 0.16), (0, 0.16)])
    mesh.block(IRON, (0, 0.16, 0), (0.04, drop - 0.16, 0.04))


def lantern(mesh: Mesh) -> None:
    """Centred on its flame. Its ring is 0.45 above."""
    mesh.block(GLOW, (0, -0.19, 0), (0.28, 0.38, 0.28))
    mesh.turned(IRON, [(0, 0.19), (0.22, 0.19), (0.03, 0.36), (0.02, 0.46)], 4)
    # The base is an open frame, so that light falls on the ground beneath.
    mesh.turned(IRON, [(0.14, -0.23), (0.17, -0.23), (0.17, -0.17), (0.14, -0.17)], 4)


def barrel(mesh: Mesh) -> None:
    mesh.turned(PLANKS, [(0.33, 0), (0.4, 0.3)])
    mesh.turned(PLANKS, [(0.4, 0.3), (0.4, 0.7), (0.33, 1), (0.28, 1)])
    mesh.drum(TIMBER, 0.3, 0.9, 0.94)
    for y in (0.24, 0.68):
        mesh.turned(IRON, [(0.415, y), (0.415, y + 0.08), (0.36, y + 0.08)])


def crate(mesh: Mesh, size: float) -> None:
    mesh.block(PLANKS, (0, 0, 0), (size, size - 0.02, size))
    for y in (0, size - 0.1):
        mesh.turned(TIMBER, [(size / 2 + 0.03, y), (size / 2 + 0.03, y + 0.1), (size / 2 - 0.08, y + 0.1)], 4)
    mesh.beam(TIMBER, (0.05 - size / 2, 0.08, 0), (size / 2 - 0.05, size - 0.1, 0), 0.1, size + 0.04)


def bush(mesh: Mesh, size: float, bloom: Surface) -> None:
    mesh.block(LEAF.dimmed(0.7), (0, 0, 0), (size, size * 0.65, size * 0.9))
    mesh.block(LEAF, (size * 0.06, size * 0.2, 0.04), (size * 0.7, size * 0.7, size * 0.66))
    for x, y, z in ((-0.3, 0.4, 0.44), (0.25, 0.72, 0.34), (-0.15, 0.86, 0.05), (0.48, 0.3, 0.2), (-0.42, 0.6, 0)):
        mesh.block(bloom, (x * size, y * size, z * size), (0.14, 0.14, 0.14))


def door(paint: Surface, width: float, height: float) -> Mesh:
    """Its hinge is the y axis, and it reaches towards -x."""
    mesh, board = Mesh(), width / 4
    for number in range(4):
        xs = (-number * board, -(number + 1) * board)
        mesh.box(paint.dimmed(1 - number % 2 * 0.2), xs, (0.01, height), (-0.035, 0.035))
    for y in (0.2 * height, 0.78 * height):
        mesh.box(IRON, (0.01, -0.75 * width), (y, y + 0.09), (-0.05, 0.05))
    mesh.block(IRON, (0.16 - width, 0.95, 0), (0.1, 0.26, 0.1))
    mesh.block(YELLOW.dimmed(0.7), (0.16 - width, 1.04, 0), (0.07, 0.08, 0.22))
    return mesh
