"""What hangs on the keep's walls and lies about its floors. A wall's face is at z = 0, and the room is towards +z."""

from art import palette
from demo.hero import patch
from demo.mesh import Mesh
from demo.surfaces import GLOW, IRON, LEAF, LINEN, TIMBER, WOOL, YELLOW, Surface, chance

from quest.masonry import ASHLAR, DAMP, TRIM


def torch(mesh: Mesh) -> None:
    """Above the head of anyone who jumps from the floor to stand on it."""
    patch(mesh, IRON, (-0.1, 0.1), (2.3, 2.65), 0.02)
    mesh.beam(TIMBER, (0, 2.4, 0), (0, 2.85, 0.26), 0.09)
    with mesh.at(0, 2.8, 0.26):
        mesh.turned(IRON, [(0, 0), (0.07, 0), (0.13, 0.16), (0, 0.16)], 4)
        mesh.turned(GLOW, [(0.07, 0.16), (0.11, 0.28), (0, 0.58)], 4)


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


def ivy(mesh: Mesh, strands: int, seed: float) -> None:
    """It hangs from the top of the wall."""
    for strand in range(strands):
        x, middle = (strand - strands / 2) * 0.3, 1 - abs(2 * (strand + 0.5) / strands - 1)
        drop = 0.4 + (0.8 + 1.8 * chance(seed, strand)) * middle
        leaf = WOOL.dyed(palette.OAK_LEAF[2 + strand % 2])
        mesh.box(leaf, (x, x + 0.3), (4 - drop, 4.05), (0, 0.05 + strand % 2 * 0.04))
        patch(mesh, LEAF, (x + 0.08, x + 0.22), (3.65 - drop, 4 - drop), 0.02)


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
    for tone, (x, y, z, size) in enumerate(crowns):
        mesh.block(WOOL.dyed(palette.MAPLE_LEAF[3 + tone % 2]), (x, y, z), (size, size * 0.55, size))
