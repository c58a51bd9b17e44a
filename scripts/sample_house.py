"""The house in the guide to building."""

from ecsworld import BlockEntities, Cell, Vec3
from ecsworld.components import Sign
from ecsworld.testing import Game


def build_house(game: Game, corner: Cell) -> None:
    """Two storeys of 9 x 7 from that corner, with a garden to the south."""

    def fill(block: str, low: Cell, high: Cell | None = None) -> None:
        game.voxels.fill(Vec3(corner) + low, Vec3(corner) + (high or low), block)

    fill("dirt", (-3, -5, -2), (17, -2, 20))
    fill("grass", (-3, -1, -2), (17, -1, 20))
    fill("air", (-3, 0, -2), (17, 16, 20))
    for block, bottom, top in (("bricks", 0, 2), ("spruce_planks", 3, 3), ("plaster", 4, 6), ("spruce_planks", 7, 7)):
        fill(block, (0, bottom, 0), (8, top, 6))
    fill("oak_planks", (1, -1, 1), (7, -1, 5))
    for y in (0, 4):
        fill("air", (1, y, 1), (7, y + 2, 5))
        fill("lantern[hanging=true]", (4, y + 2, 3))
        for x in (1, 6):
            fill("glass_pane", (x, y + 1, 6), (x + 1, y + 1 + (y > 0), 6))
        fill("glass_pane", (8, y + 1, 1), (8, y + 1 + (y > 0), 2))
    for x, z in ((0, 0), (8, 0), (0, 6), (8, 6)):
        fill("stripped_spruce_log", (x, 0, z), (x, 6, z))
    for step in range(4):
        west, east, north, south, y = step - 1, 9 - step, step - 1, 7 - step, 7 + step
        fill("roof_stairs[facing=south]", (west, y, north), (east, y, north))
        fill("roof_stairs[facing=north]", (west, y, south), (east, y, south))
        fill("roof_stairs[facing=east]", (west, y, north + 1), (west, y, south - 1))
        fill("roof_stairs[facing=west]", (east, y, north + 1), (east, y, south - 1))
    fill("roof_slab", (3, 11, 3), (5, 11, 3))

    fill("oak_door", (4, 0, 6))
    fill("spruce_door", (4, 4, 6))
    fill("spruce_planks", (3, 3, 7), (5, 3, 8))
    fill("spruce_fence", (3, 4, 7), (5, 4, 8))
    fill("air", (4, 4, 7))
    fill("lantern[hanging=true]", (5, 2, 8))
    fill("ladder[facing=east]", (9, 0, 4), (9, 6, 4))

    fill("oak_fence", (0, 0, 7), (8, 0, 12))
    fill("air", (1, 0, 7), (7, 0, 11))
    fill("oak_gate", (4, 0, 12))
    fill("gravel", (4, -1, 7), (4, -1, 20))
    fill("poppy", (6, 0, 9), (7, 0, 9))
    fill("cornflower", (1, 0, 10), (2, 0, 10))
    for x in (0, 8):
        fill("lantern", (x, 1, 12))
    fill("sign[facing=south]", (6, 0, 13))
    game.world.resource(BlockEntities).at(Vec3(corner) + Vec3(6, 0, 13), Sign("Poppy\nCottage"))
