"""The level: a roofless castle of five rooms. North is -z, and each wall is centred on its line."""

from collections.abc import Iterator
from contextlib import contextmanager

from demo import furniture
from demo.glb import Model
from demo.mesh import Mesh
from demo.surfaces import BLUE, HAY, PAVING, PINK, RED, YELLOW, Surface

from quest import dressing
from quest.masonry import ASHLAR, FLAGS, FLOOR, HALF, TRIM, archway, paving, pier, pillar, tower, wall
from quest.things import GATE_HEIGHT, GATE_WIDTH

SOUTH = 14.5
"""Of the courtyard: far enough back for a camera behind the knight."""
JAMB = 2.5
"""From the middle of a doorway to where a wall ends, inside the pier."""
FACING = {"south": 0, "east": 90, "north": 180, "west": -90}


def keep() -> Model:
    mesh = Mesh()
    for part in (_walls, _gatehouse, _courtyard, _hall, _west_room, _east_room, _treasure_room):
        part(mesh)
    return Model("keep", mesh)


@contextmanager
def _on_wall(mesh: Mesh, x: float, z: float, facing: str) -> Iterator[None]:
    """On the face of the wall whose line passes through x and z."""
    with mesh.at(x, 0, z, yaw=FACING[facing]), mesh.at(z=HALF):
        yield


def _walls(mesh: Mesh) -> None:
    """Walls stop a little short of a corner, inside its pier, so that no two overlap."""
    west_to_east = [(SOUTH, -7.5, 7.5, True), (-26, -5.5, 5.5, True)]
    north_to_south = []
    for side in (-1, 1):
        for z, near, far, outer in (
            (0, JAMB, 7.5, True),
            (0, 8.5, 19.5, True),
            (-14, JAMB, 7.5, False),
            (-14, 8.5, 19.5, True),
        ):
            west_to_east.append((z, min(side * near, side * far), max(side * near, side * far), outer))
        north_to_south += [
            (side * 8, 0.5, SOUTH - 0.5, True),
            (side * 20, -13.5, -0.5, True),
            (side * 6, -25.5, -14.5, True),
        ]
        north_to_south += [(side * 8, -13.5, -7 - JAMB, False), (side * 8, JAMB - 7, -0.5, False)]
        for x, z in ((8, SOUTH), (8, 0), (8, -14), (20, 0), (20, -14), (6, -26)):
            with mesh.at(side * x, 0, z):
                pier(mesh, 1.5, 5.25)
        with mesh.at(side * 8, 0, -7, yaw=90):
            archway(mesh, 3, 3.5, 4.75)
        with mesh.at(side * 10.8, 0, 2.8):
            tower(mesh, 2.2, 9.5, roofed=side < 0)
    for z, start, end, battlements in west_to_east:
        with mesh.at(z=z):
            wall(mesh, start, end, battlements)
    for x, start, end, battlements in north_to_south:
        with mesh.at(x, yaw=-90):
            wall(mesh, start, end, battlements)
    with mesh.at(z=-14):
        archway(mesh, 3, 3.5, 5.5)
    with mesh.at(z=-30):
        tower(mesh, 3.4, 13, roofed=True)


def _gatehouse(mesh: Mesh) -> None:
    """The wall above the gateway hides the whole of the raised gate."""
    top = 2 * GATE_HEIGHT + 0.25
    archway(mesh, GATE_WIDTH, GATE_HEIGHT + FLOOR, top)
    for x in (-0.75, 0.75):
        mesh.block(ASHLAR, (x, top, 0), (0.7, 0.5, 2 * HALF))
    for facing in ("south", "north"):
        with _on_wall(mesh, 0, 0, facing):
            dressing.banner(mesh, BLUE, top=6.8, width=1.6, drop=2.3)
            for x in (-2.2, 2.2):
                with mesh.at(x, 0, 0.2):
                    dressing.torch(mesh)


def _courtyard(mesh: Mesh) -> None:
    paving(mesh, PAVING, (-8, -1.5), (0, SOUTH))
    paving(mesh, FLAGS, (-1.5, 1.5), (0, SOUTH))
    paving(mesh, PAVING, (1.5, 8), (0, SOUTH))
    for x, z, facing in ((-5, 0, "south"), (5, 0, "south"), (0, SOUTH, "north")):
        with _on_wall(mesh, x, z, facing):
            dressing.banner(mesh, RED)
    for x, z, facing in ((-8, 4, "east"), (8, 6, "west"), (4.5, SOUTH, "north"), (-8, 11, "east")):
        with _on_wall(mesh, x, z, facing):
            dressing.ivy(mesh, round(z) % 3)
    for x, z, bloom in ((-6.6, 1.5, PINK), (6.7, 1.5, YELLOW), (6.7, 13, PINK), (-6.7, 13, YELLOW)):
        with mesh.at(x, 0, z, yaw=0 if z < 7 else 180):
            furniture.bush(mesh, 1.1, bloom)
    with _on_wall(mesh, -8, 7, "east"):
        dressing.rubble(mesh, 1)


def _hall(mesh: Mesh) -> None:
    paving(mesh, FLAGS, (-8, 8), (-14, 0))
    _carpet(mesh, -13, -1.5)
    for x, z, height in ((-4, -3.5, 4.5), (4, -3.5, 2.5), (-4, -10.5, 3), (4, -10.5, 4.5)):
        with mesh.at(x, 0, z):
            pillar(mesh, height, whole=height > 4)
    for side, facing in ((-1, "east"), (1, "west")):
        with _on_wall(mesh, side * 5.2, -14, "south"):
            dressing.banner(mesh, RED)
        with _on_wall(mesh, side * 2.2, -13.8, "south"):
            dressing.torch(mesh)
        for z in (-9.2, -4.8):
            with _on_wall(mesh, side * 7.8, z, facing):
                dressing.torch(mesh)
    with _on_wall(mesh, 8, -2.4, "west"):
        dressing.rubble(mesh, 2)
    with _on_wall(mesh, -8, -11.6, "east"):
        dressing.ivy(mesh, 2)
    with _on_wall(mesh, -5, 0, "north"):
        dressing.ivy(mesh, 0)


def _west_room(mesh: Mesh) -> None:
    """Overgrown."""
    paving(mesh, Surface(FLAGS.substance, (0.72, 0.88, 0.62)), (-20, -8), (-14, 0))
    with mesh.at(-18, 0, -12):
        dressing.tree(mesh)
    for x, z, facing in (
        (-20, -7.5, "east"),
        (-20, -3.2, "east"),
        (-13, -14, "south"),
        (-15, 0, "north"),
        (-8, -2.6, "west"),
    ):
        with _on_wall(mesh, x, z, facing):
            dressing.ivy(mesh, round(x + z) % 3)
    for x, z, bloom in ((-18.7, -1.5, PINK), (-18.8, -9.6, YELLOW), (-15.4, -12.8, PINK), (-9.5, -12.7, YELLOW)):
        with mesh.at(x, 0, z, yaw=60):
            furniture.bush(mesh, 1.1, bloom)
    with _on_wall(mesh, -20, -5.5, "east"):
        dressing.rubble(mesh, 3)


def _east_room(mesh: Mesh) -> None:
    """The goblins' larder."""
    paving(mesh, Surface(FLAGS.substance, (1, 0.84, 0.7)), (8, 20), (-14, 0))
    for x, z, yaw in ((18.7, -12.4, 10), (17.5, -12.8, -15), (18.8, -11.1, 30), (9.5, -12.6, 5), (18.7, -1.7, 20)):
        with mesh.at(x, FLOOR, z, yaw=yaw):
            furniture.crate(mesh, 0.9)
    with mesh.at(13.5, FLOOR, -12.3):
        furniture.supper(mesh)
    for x, yaw in ((16.8, 8), (15.2, -12)):
        with mesh.at(x, FLOOR, -1.2, yaw=yaw):
            mesh.block(HAY, (0, 0, 0), (1.3, 0.45, 0.9))
    for x, z, facing in ((20, -9.5, "west"), (20, -4.5, "west"), (13.5, -14, "south")):
        with _on_wall(mesh, x, z, facing):
            dressing.banner(mesh, BLUE)
    for x, z, facing in ((20, -7, "west"), (11, -14, "south"), (16, -14, "south"), (13, 0, "north")):
        with _on_wall(mesh, x, z, facing):
            dressing.torch(mesh)


def _treasure_room(mesh: Mesh) -> None:
    paving(mesh, FLAGS, (-6, 6), (-26, -14))
    _carpet(mesh, -19.5, -15)
    with mesh.at(z=-22):
        mesh.drum(TRIM.dimmed(0.75), 2.5, 0, FLOOR + 0.15)
        mesh.drum(TRIM, 1.9, FLOOR + 0.15, FLOOR + 0.28)
        mesh.drum(RED, 1.5, FLOOR + 0.28, FLOOR + 0.3)
    with _on_wall(mesh, 0, -26, "south"):
        dressing.banner(mesh, BLUE, width=1.8, drop=2.3)
        for side in (-1, 1):
            with mesh.at(side * 1.8):
                dressing.torch(mesh)
            with mesh.at(side * 3.6):
                dressing.banner(mesh, RED)
    for side, facing in ((-1, "east"), (1, "west")):
        with _on_wall(mesh, side * 6, -22, facing):
            dressing.torch(mesh)
        with _on_wall(mesh, side * 6, -18.5, facing):
            dressing.ivy(mesh, side + 1)


def _carpet(mesh: Mesh, north: float, south: float) -> None:
    stripes = (RED, -1.1, -0.95), (YELLOW, -0.95, -0.85), (RED, -0.85, 0.85), (YELLOW, 0.85, 0.95), (RED, 0.95, 1.1)
    for surface, west, east in stripes:
        paving(mesh, surface.dimmed(0.7), (west, east), (north, south), FLOOR + 0.02)
