"""The hut, the field and the belongings in the guide to survival."""

from ecsworld import Cell, Creatures, Hud, Stack, Vec3
from ecsworld.components import Health, Inventory, Transform, Wander
from ecsworld.maths import heading
from ecsworld.survival.components import Survivor
from ecsworld.testing import Game


def build_homestead(game: Game, middle: Cell) -> None:
    """It faces east, with the hut to the south of the middle and the field to the north."""

    def fill(block: str, low: Cell, high: Cell | None = None) -> None:
        game.voxels.fill(Vec3(middle) + low, Vec3(middle) + (high or low), block)

    with game.voxels.edit(Vec3(middle) + Vec3(-16, 0, -9), Vec3(middle) + Vec3(8, 16, 9)) as land:
        land[land.mask("oak_log", "oak_leaves", "daisy", "cornflower")] = "air"
    fill("air", (-7, 0, -6), (6, 4, 8))
    fill("dirt", (-7, -4, -6), (6, -2, 8))
    fill("grass", (-7, -1, -6), (6, -1, 8))

    fill("cobblestone", (-5, 0, 2), (-1, 0, 6))
    fill("oak_planks", (-5, 1, 2), (-1, 3, 6))
    fill("oak_planks", (-5, 4, 3), (-1, 4, 5))
    fill("air", (-4, 0, 3), (-2, 3, 5))
    for x, z in ((-5, 2), (-5, 6), (-1, 2), (-1, 6)):
        fill("oak_log", (x, 0, z), (x, 2, z))
    for step in range(3):
        fill("thatch_stairs[facing=south]", (-6, 3 + step, 1 + step), (0, 3 + step, 1 + step))
        fill("thatch_stairs[facing=north]", (-6, 3 + step, 7 - step), (0, 3 + step, 7 - step))
    fill("thatch", (-6, 5, 4), (0, 5, 4))
    fill("thatch_slab", (-6, 6, 4), (0, 6, 4))
    fill("air", (-1, 0, 4), (-1, 1, 4))
    fill("oak_door[facing=west]", (-1, 0, 4))
    fill("glass_pane", (-3, 1, 2))
    fill("glass_pane", (-1, 3, 4))
    fill("lantern[hanging=true]", (-2, 3, 4))
    for z in (3, 5):
        fill("torch[facing=east]", (0, 1, z))
    fill("workbench", (0, 0, 1))
    fill("furnace[facing=east]", (0, 0, 6))
    fill("dirt_path", (0, -1, 4), (3, -1, 4))
    fill("dirt_path", (3, -1, 3), (6, -1, 3))

    fill("farmland", (-3, -1, -5), (2, -1, -1))
    fill("water", (-3, -1, -3), (2, -1, -3))
    fill("wheat_crop[age=3]", (-3, 0, -5), (2, 0, -4))
    fill("wheat_crop[age=3]", (-3, 0, -2), (-1, 0, -1))
    fill("carrot_crop[age=3]", (0, 0, -2), (2, 0, -1))
    fill("oak_fence", (-4, 0, -6), (-4, 0, -1))
    fill("oak_fence", (-4, 0, -6), (3, 0, -6))
    for x, z in ((-4, -1), (3, -6)):
        fill("torch", (x, 1, z))
    for block, x, z in (("poppy", 2, 6), ("poppy", 4, 5), ("tall_grass", 3, 6), ("tall_grass", 4, -2)):
        fill(block, (x, 0, z))

    for name, x, z, degrees in (("sheep", 2.2, 1.4, 40), ("hen", 2.8, 4.9, 140)):
        animal = game.world.resource(Creatures).spawn(name, Vec3(middle) + Vec3(x, 0, z))
        game.world.remove(animal, Wander)
        game.world.get(animal, Transform).rotation = heading(degrees)


def stock_up(game: Game) -> None:
    """What a player might have on the second evening."""
    tools = [Stack("iron_pickaxe", wear=60), Stack("stone_sword", wear=45), Stack("stone_axe", wear=90), Stack("hoe")]
    counts = {"torch": 14, "oak_planks": 23, "cobblestone": 41, "bread": 5, "cooked_meat": 3, "stick": 6, "coal": 9}
    counts |= {"copper_ingot": 4, "iron_ingot": 2, "raw_gold": 3, "seeds": 12, "apple": 2, "oak_sapling": 3}
    bag = game.world.get(game.player, Inventory)
    for stack in (*tools, *map(Stack, counts, counts.values())):
        bag.add(stack)
    game.world.get(game.player, Health).points = 17
    game.world.get(game.player, Survivor).lasted_a_night = True
    game.world.resource(Hud).hide("help")
