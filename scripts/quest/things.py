"""What moves in the keep: a barrel, the portcullis and the treasure chest. Each stands on its origin and faces +z."""

from art import palette
from demo.glb import Model
from demo.mesh import Mesh, turn
from demo.surfaces import BLUE, GLOW, IRON, PAINT, PLANKS, RED, TIMBER, YELLOW, chance

GATE_WIDTH, GATE_HEIGHT = 3, 3.5
BARS = PAINT.dyed(palette.COAL[3])


def barrel() -> Model:
    mesh, sides = Mesh(), 10
    staves = [(0.28, 0), (0.35, 0.3), (0.35, 0.6), (0.28, 0.9)]
    for side in range(sides):
        stave = PAINT.dyed(palette.OAK[1 + side % 2])
        with mesh.at(yaw=side * 360 / sides):
            mesh.side(stave, staves, sides)
    # Both ends are alike, since it is thrown and rolls.
    for y, roll in ((0, 0), (0.9, 180)):
        with mesh.at(0, y, roll=roll):
            mesh.turned(PAINT.dyed(palette.OAK[0]), [(0, 0.04), (0.24, 0.04)], sides)
            mesh.turned(PAINT.dyed(palette.OAK[3]), [(0.24, 0.04), (0.24, 0), (0.28, 0)], sides)
            mesh.turned(BARS, [(0.3, 0.15), (0.33, 0.15), (0.348, 0.23), (0.32, 0.23)], sides)
    return Model("barrel", mesh)


def gate() -> Model:
    mesh, half = Mesh(), GATE_WIDTH / 2
    for bar in range(8):
        with mesh.at((bar - 3.5) * 0.38):
            mesh.turned(BARS, [(0, 0), (0.075, 0.22), (0.05, 0.26), (0.05, GATE_HEIGHT), (0, GATE_HEIGHT)], 4)
    for y in (0.45, 1.1, 1.75, 2.4, 3.05):
        mesh.box(TIMBER, (-half, half), (y, y + 0.16), (-0.08, 0.08))
        for bar in range(8):
            mesh.block(YELLOW.dimmed(0.7), ((bar - 3.5) * 0.38, y + 0.05, 0), (0.06, 0.06, 0.2))
    return Model("gate", mesh)


def chest() -> Model:
    box, lid = Mesh(), Mesh()
    box.block(PLANKS, (0, 0, 0), (1.2, 0.5, 0.76))
    for x in (-0.5, 0.5):
        box.block(YELLOW, (x, 0, 0), (0.12, 0.49, 0.8))
    for z in (-0.365, 0.365):
        box.block(YELLOW, (0, 0.5, z), (1.24, 0.06, 0.07))
    for x in (-0.585, 0.585):
        box.block(YELLOW, (x, 0.5, 0), (0.07, 0.06, 0.66))
    with box.at(0, 0.5):
        box.block(YELLOW.dimmed(0.8), (0, 0, 0), (1.1, 0.03, 0.66))
        for piece in range(15):
            x, z = piece % 5 * 0.2 - 0.4, piece // 5 * 0.17 - 0.17
            with box.at(x, 0.17 - 0.22 * abs(x) - 0.3 * abs(z), z, yaw=90 * chance(piece), roll=40 * chance(piece, 1)):
                gem = {3: RED, 11: BLUE, 7: GLOW, 9: GLOW, 5: GLOW}.get(piece, YELLOW)
                box.block(gem, (0, -0.14, 0), (0.15, 0.2, 0.15))
    # The lid is built about its hinge.
    arch = [(0.38, 0), (0.34, 0.18), (0.15, 0.3), (-0.15, 0.3), (-0.34, 0.18), (-0.38, 0)]
    with lid.at(0, 0, 0.38, yaw=90):
        lid.prism(PLANKS, arch, -0.6, 0.6)
        for x in (-0.5, 0.5):
            lid.prism(YELLOW, [(z * 1.06, y * 1.08 + 0.002) for z, y in arch], x - 0.06, x + 0.06)
    lid.block(RED, (0, -0.01, 0.38), (1.04, 0.01, 0.6))
    lid.block(YELLOW, (0, -0.14, 0.79), (0.2, 0.26, 0.06))
    lid.block(IRON, (0, -0.08, 0.82), (0.05, 0.11, 0.02))
    model = Model("chest")
    hinge = model.node("lid", (0, 0.56, -0.38), model.node("chest", mesh=box), lid)
    # It rattles, flies open and settles.
    turns = [turn(pitch=-angle) for angle in (0, 7, 1, 14, 48, 88, 114, 118, 107, 104, 105)]
    model.clip("open", 0.8, [(hinge, "rotation", [(each.x, each.y, each.z, each.w) for each in turns])])
    return model
