"""A survivor who acts at random. Run as a script, it saves in every tick and goes on until it is killed."""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from survival_steps import bag, everything, look_at, run, tap

from ecsworld import Blocks, Damage, Drops, Items, Recipes, Tool, Vec3
from ecsworld.components import AtBlock, Hotbar, Inventory
from ecsworld.saves import saver
from ecsworld.testing import Game

# Planks are counted as the sticks that they make. There is more than the player can carry.
GIVEN = {"mod:drill": 1, "chest": 9, "torch": 30, "oak_door": 6, "mod:jade": 20, "oak_planks": 70, "mod:gem": 100}
START = Counter(GIVEN | {"oak_planks": 0, "stick": 140, "mod:gem": 100}) + Counter()
SIZE = 640, 360


def mod(app):
    app.resource(Blocks).add("jade", "green")
    app.resource(Items).add("gem", "red", max_stack=3)
    app.resource(Items).add("drill", "gray", tool=Tool({"#wood": 50, "#rock": 50}, uses=0))


class ItemWalk:
    def __init__(self, path, seed, with_plugin=True):
        self.path, self.random = path, Random(seed)
        is_new = not path.exists()
        self.open(with_plugin)
        if is_new:
            self.game.voxels.fill((-9, 63, -9), (9, 70, 9), "bedrock")
            self.game.voxels.fill((-4, 64, -4), (4, 69, 4), "air")
            for item, count in GIVEN.items():
                self.game.world.resource(Drops).drop(item, (2, 65, 2), bag(self.game).add(item, count))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.game.close()

    def open(self, with_plugin):
        options = {"terrain": "flat", "radius": 1, "size": SIZE, "draw": False, "mode": "survival"}
        self.game = Game(world=self.path, plugins=[mod] * with_plugin, **options)
        self.game.settle()

    def owned(self):
        game, room = self.game, self.game.voxels.read((-4, 64, -4), (4, 69, 4))
        found = everything(game)
        for number, state in enumerate(room.palette):
            name = (state or "air").partition("[")[0]
            if name in GIVEN and "half=upper" not in state:
                found[name] += int((room.cells == number).sum())
        found["stick"] += 2 * found.pop("oak_planks", 0)
        return +found

    def step(self):
        acts = self.place, self.dig, self.drag, self.throw, self.move, self.craft, self.open_chest
        rare = self.die, self.blast, self.reopen, self.reload, self.visit_creative
        (act,) = self.random.choices([*acts, *rare], [8, 5, 6, 2, 2, 1, 4, 1, 1, 0.4, 0.4, 0.3])
        if act not in (self.drag, *rare) and self.game.screen_text():
            tap(self.game, "escape")
        act()
        self.game.tick()
        return act.__name__

    def spot(self):
        return Vec3(self.random.uniform(-3, 4), 64 + self.random.choice([0, 0, 0.5, 1]), self.random.uniform(-3, 4))

    def containers(self):
        return [at.position for _, (at, _) in self.game.world.query(AtBlock, Inventory)]

    def built(self):
        room = self.game.voxels.read((-4, 64, -4), (4, 69, 4))
        return [tuple(map(int, cell)) for cell in room.positions(~room.mask("air"))] or [(0, 63, 0)]

    def place(self):
        self.game.world.get(self.game.player, Hotbar).selected = self.random.randrange(9)
        look_at(self.game, self.spot())
        tap(self.game, "mouse_right")

    def dig(self):
        self.game.world.get(self.game.player, Hotbar).selected = 0
        look_at(self.game, Vec3(*self.random.choice(self.built())) + Vec3(0.5, 0.3, 0.5))
        self.game.press("mouse_left")
        self.game.tick(self.random.choice([2, 8, 14]))
        self.game.release("mouse_left")

    def open_chest(self):
        cells = [cell for cell in self.built() if self.game.voxels.get(cell) in ("chest", "grave")] or self.built()
        look_at(self.game, Vec3(*self.random.choice(cells)) + Vec3(0.5, 0.1, 0.5))
        tap(self.game, "mouse_right")
        self.drag()

    def drag(self):
        """It may end with something picked up, for the next step to interrupt."""
        if not self.game.screen_text():
            tap(self.game, "e")
        for _ in range(6):
            self.game.point(self.random.uniform(0.15, 0.7) * SIZE[0], self.random.uniform(0.15, 0.85) * SIZE[1])
            key = self.random.choice(["mouse_left"] * 4 + ["mouse_right", "shift", "2", "pad_a", "pad_x", "pad_down"])
            self.random.choice([self.game.press, self.game.press, self.game.release])(key)
            self.game.tick()
        for key in ("shift", "2", "pad_a", "pad_x", "pad_down", "mouse_right"):
            self.game.release(key)

    def throw(self):
        tap(self.game, "q")

    def move(self):
        self.game.teleport(self.spot())
        self.game.tick(10)

    def craft(self):
        self.game.world.resource(Recipes).craft(bag(self.game), "stick")

    def die(self):
        self.game.world.emit(Damage(self.game.player, 99))

    def blast(self):
        """Takes away a container, or what holds something up, as a plugin's explosion would. It pays for the block."""
        cell = self.random.choice(self.containers() or self.built())
        if (block := self.game.voxels.get(cell)) != "bedrock":
            self.game.voxels.set(cell, "air")
            if block in GIVEN:
                self.game.world.resource(Drops).drop(
                    self.game.world.resource(Items).roll({block: 1}, self.random)[0], cell
                )

    def reopen(self):
        self.game.close()
        self.open(with_plugin=self.random.random() < 0.6)

    def reload(self):
        app = self.game._run.app
        if "mod" in app.plugins:
            app.remove_plugin("mod")
        else:
            app.add_plugin(mod, "mod")

    def visit_creative(self):
        for mode in ("creative", "survival"):
            run(self.game, f"/mode {mode}")


if __name__ == "__main__":
    saver.INTERVAL = 0
    walk = ItemWalk(Path(sys.argv[1]), int(sys.argv[2]))
    walk.game.save()
    print("saved", flush=True)
    while True:
        walk.step()
