"""A scripted player gets from bare hands to an iron pickaxe, by its Intent and the screens alone."""

import pytest
from pyglm import glm
from survival_steps import bag, look_at, tap

from ecsworld import Stage, Vec3
from ecsworld.components import Controlled, DroppedItem, Intent, Transform


class Script:
    """Writes the player's Intent after the keys have."""

    def __init__(self):
        self.wants = {}

    def __call__(self, world, dt):
        for _, (intent, _) in world.query(Intent, Controlled):
            for name, value in self.wants.items():
                setattr(intent, name, value)


class Bot:
    def __init__(self, game, script):
        self.game, self.script = game, script

    def until(self, done, **wants):
        self.script.wants = wants
        for _ in range(600):
            if done():
                self.script.wants = {}
                return
            self.game.tick()
        pytest.fail(f"It is stuck at {self.game.position}, wanting {wants}")

    def walk(self, x, z):
        while glm.length(way := (Vec3(x, 0, z) - self.game.position) * Vec3(1, 0, 1)) > 0.5:
            start = self.game.position
            self.until(lambda start=start: glm.distance(start, self.game.position) > 0.2, move=glm.normalize(way))

    def dig(self, *cells):
        for cell in cells:
            look_at(self.game, Vec3(*cell) + 0.5)
            self.until(lambda cell=cell: self.game.voxels.get(cell) == "air", dig=True)
        self.game.tick(20)
        while lying := self.game.world.query(DroppedItem, Transform):
            entity, (_, place) = lying[0]
            self.walk(place.position.x, place.position.z)
            self.until(lambda entity=entity: not self.game.world.alive(entity))

    def take(self, item):
        slot = next(number for number, stack in enumerate(bag(self.game).slots[:9]) if stack and stack.item == item)
        tap(self.game, str(slot + 1))

    def use(self, point, done):
        look_at(self.game, point)
        self.until(done, use=True)
        self.game.tick()

    def place(self, item, x, z):
        self.take(item)
        self.use((x + 0.5, 64, z + 0.5), lambda: self.game.voxels.get((x, 64, z)) == item)

    def craft(self, *titles, at=None):
        if at is None:
            tap(self.game, "e")
        else:
            self.use(Vec3(*at) + 0.5, self.game.screen_text)
        for title in titles:
            self.game.click(title)
            assert f"Made: {title}" in self.game.screen_text()
        tap(self.game, "escape")


def test_from_bare_hands_to_an_iron_pickaxe(new_game):
    script = Script()
    game = new_game(mode="survival", size=(640, 360), plugins=[lambda app: app.add_system(script, Stage.INPUT)])
    # What nature has, laid out close by: a tree, and a rock face with ore in it.
    logs, rock = [(0, y, -2) for y in (66, 65, 64)], [(x, y, 3) for y in (65, 64) for x in range(-2, 4)]
    coal, iron = [(-3, 64, z) for z in (0, 1, 2)], [(4, 64, z) for z in (0, 1, 2)]
    for block, cells in {"oak_log": [*logs, (1, 64, -2)], "stone": rock, "coal_ore": coal, "iron_ore": iron}.items():
        for cell in cells:
            game.voxels.set(cell, block)
    bot, bench, furnace = Bot(game, script), (2, 64, -2), (-1, 64, -2)
    assert not any(bag(game).slots)

    bot.dig(*logs, (1, 64, -2))
    bot.craft(*["Oak planks"] * 4, "Stick", "Stick", "Workbench")
    bot.walk(0.5, 0.5)
    bot.place("workbench", 2, -2)
    bot.craft("Wooden pickaxe", at=bench)
    bot.take("wooden_pickaxe")
    bot.dig(*rock)
    bot.walk(0.5, 0.5)
    bot.dig(*coal)
    bot.walk(0.5, 0.5)
    bot.craft("Stone pickaxe", "Furnace", at=bench)
    bot.place("furnace", -1, -2)
    bot.take("stone_pickaxe")
    bot.dig(*iron)
    bot.walk(0.5, 0.5)
    bot.craft(*["Iron ingot"] * 3, at=furnace)
    bot.craft("Iron pickaxe", at=bench)
    assert bag(game).count("iron_pickaxe") == 1
