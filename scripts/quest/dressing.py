"""What hangs on the keep's walls and lies about its floors. A wall's face is at z = 0, and the room is towards +z."""

import numpy as np
from art import leaves, palette
from art.tile import Tile, scramble
from demo.hero import patch
from demo.mesh import Mesh
from demo.surfaces import IRON, LINEN, TIMBER, WOOL, YELLOW, Substance, Surface, chance

from quest.masonry import ASHLAR, DAMP, HEIGHT, TRIM


def _ivy_sprite(kind: int) -> Tile:
    """Stems that wander down, with leaves on alternate sides."""
    sprite = np.zeros((48, 48, 4), np.uint8)
    sprite[..., :3] = palette.OAK_LEAF[1][:3]
    for stem in range(9):
        x, middle = 7 + stem * 4, 1 - abs(stem - 4) / 5
        for y in range(round(4 + middle * (14 + 26 * chance(kind, stem)))):
            x = min(max(x + (y % 4 == 3) * (scramble(kind, stem, y) % 3 - 1), 4), 43)
            sprite[y, x] = palette.OAK_LEAF[0]
            if y % 3 == stem % 3:
                left, tone = x + (1, -3)[y // 3 % 2], 2 + scramble(stem, y, kind) % 3
                sprite[y : y + 2, left : left + 3] = palette.OAK_LEAF[tone]
                sprite[y, left] = palette.OAK_LEAF[tone + 1]
                sprite[y + 2, left + 1] = palette.OAK_LEAF[tone - 1]
    return sprite


IVY = Surface(Substance("ivy", np.hstack([_ivy_sprite(kind) for kind in range(3)]), cut_out=True))
CROWN = Surface(Substance("crown", leaves.textures()["maple_leaves"], cut_out=True))
FLAME = Surface(Substance("flame", colour=(0.2, 0.05, 0, 1), glow=(2.2, 0.62, 0.05)))


def torch(mesh: Mesh) -> None:
    patch(mesh, IRON, (-0.1, 0.1), (2.3, 2.65), 0.02)
    mesh.beam(TIMBER, (0, 2.4, 0), (0, 2.85, 0.26), 0.09)
    with mesh.at(0, 2.8, 0.26):
        mesh.turned(IRON, [(0, 0), (0.07, 0), (0.13, 0.16), (0, 0.16)], 4)
        mesh.turned(FLAME, [(0.07, 0.16), (0.11, 0.28), (0, 0.58)], 4)


def banner(mesh: Mesh, cloth: Surface, top: float = 3.7, width: float = 1.1, drop: float = 2) -> None:
    half, hem = width / 2, top - drop
    mesh.block(TIMBER, (0, top, 0.05), (width + 0.3, 0.09, 0.1))
    for surface, inset, z in ((YELLOW, 0, 0.03), (cloth, 0.08, 0.05)):
        x, low = half - inset, hem + inset
        mesh.face(
            surface, [(0, low, z), (x, low + half * 0.7, z), (x, top, z), (-x, top, z), (-x, low + half * 0.7, z)]
        )
    for surface, size, z in ((YELLOW, half * 0.55, 0.07), (LINEN, half * 0.23, 0.09)):
        outline = (0, -1.3), (1, 0), (0, 1.3), (-1, 0)
        mesh.face(surface, [(x * size, top - drop * 0.42 + y * size, z) for x, y in outline])


def ivy(mesh: Mesh, kind: int) -> None:
    """It hangs from the top of the wall, and is 3 wide."""
    left = kind * 3
    with mesh.at(-left - 1.5, HEIGHT):
        patch(mesh, IVY, (left, left + 3), (-2.98, 0), 0.02)


def rubble(mesh: Mesh, seed: float) -> None:
    """Fallen stones, low enough to walk over."""
    for stone, (x, z) in enumerate(((0, 0.5), (0.8, 0.4), (-0.7, 0.35), (0.35, 1.15))):
        size = 0.6 - stone * 0.1
        with mesh.at(x, 0, z, yaw=90 * chance(seed, stone)):
            mesh.block((ASHLAR, DAMP, TRIM)[stone % 3], (0, 0, 0), (size * 1.2, size * 0.65, size))


def tree(mesh: Mesh) -> None:
    mesh.turned(TIMBER, [(0.45, 0), (0.28, 0.7), (0.22, 4.6)], 6)
    mesh.beam(TIMBER, (0, 3.2, 0), (1.2, 4.6, 0.4), 0.22)
    crowns = (0, 4.4, 0, 3.2), (1.5, 4.2, 0.7, 2), (-1, 4.1, 1.1, 1.8), (0.2, 5.7, -0.1, 2.1)
    for x, y, z, size in crowns:
        mesh.block(CROWN, (x, y, z), (size, size * 0.55, size))
        # Shade, seen through the gaps between the leaves.
        mesh.block(WOOL.dyed(palette.MAPLE_LEAF[0]), (x, y + 0.15, z), (size - 0.3, size * 0.55 - 0.3, size - 0.3))
