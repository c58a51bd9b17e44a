"""A survivor who acts at random. Run as a script, it saves in every tick and goes on until it is killed."""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from survival_steps import bag, everything, look_at, run, tap

from ecsworld import BlockEdit, Blocks, Damage, DigStarted, Drops, Items, Recipes, Stack, Tool, Vec3
from ecsworld.components import AtBlock, Body, Controlled, Hotbar, Intent, Inventory, Player, Transform
from ecsworld.saves import saver
from ecsworld.testing import Game

BLOCKS = {
    "chest": 9,
    "torch": 30,
    "oak_door": 6,
    "bed": 4,
    "oak_slab": 20,
    "sand": 20,
    "oak_sapling": 20,
    "mod:jade": 20,
    "oak_planks": 70,
}
# Planks and workbenches count as the sticks that their wood makes. There is more than the player can carry.
GIVEN = {"mod:drill": 1, **BLOCKS, "mod:gem": 87}
START = Counter(GIVEN | {"oak_planks": 0, "stick": 140}) + Counter()
SIZE = 640, 360
ROOM = (-4, 64, -4), (4, 69, 4)


def mod(app):
    app.resource(Blocks).add("jade", "green")
    app.resource(Items).add("gem", "red", max_stack=3)
    app.resource(Items).add("drill", "gray", tool=Tool(uses=0))


def rules(app):
    app.on(DigStarted, lambda event: setattr(event, "seconds", 0.05))
    # Beside a workbench, a stray click could make things that are not counted.
    app.on(BlockEdit, lambda edit: edit.block == "workbench" and edit.cancel())


class ItemWalk:
    def __init__(self, path, seed, with_plugin=True):
        self.path, self.random = path, Random(seed)
        self.reached = Counter()
        """How often it did the things that are hard to hit on."""
        is_new = not path.exists()
        self.open(with_plugin)
        if is_new:
            self.game.voxels.fill((-9, 63, -9), (9, 70, 9), "bedrock")
            self.game.voxels.fill(*ROOM, "air")
            self.game.world.spawn(Player(), Body(), Intent(), Hotbar(), Transform((-3.5, 64, -3.5)))
            for item, count in GIVEN.items():
                self.game.world.resource(Drops).drop(item, (2, 65, 2), bag(self.game).add(item, count))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.game.close()

    def open(self, with_plugin):
        options = {"terrain": "flat", "radius": 1, "size": SIZE, "draw": False, "mode": "survival"}
        self.game = Game(world=self.path, plugins=[rules, *[mod] * with_plugin], **options)
        self.game.settle()

    def owned(self):
        game, room = self.game, self.game.voxels.read(*ROOM)
        found = everything(game)
        for number, state in enumerate(room.palette):
            name = (state or "air").partition("[")[0]
            if name in GIVEN and "half=upper" not in state and "part=head" not in state:
                found[name] += int((room.cells == number).sum()) * (2 if "half=double" in state else 1)
        found["stick"] += 2 * found.pop("oak_planks", 0) + 8 * found.pop("workbench", 0)
        return +found

    def step(self):
        usual = {self.place: 8, self.dig: 5, self.open_chest: 5, self.throw: 2, self.move: 2, self.craft: 1}
        usual |= {self.flood: 1.5, self.visit_grave: 10 * bool(self.built("grave"))}
        # These come while a screen is open.
        sudden = {self.drag: 4, self.die: 1.5, self.blast: 2}
        sudden |= {self.reopen: 0.7, self.reload: 1, self.visit_creative: 0.6}
        (act,) = self.random.choices([*usual, *sudden], [*usual.values(), *sudden.values()])
        if self.is_carrying() and act != self.drag:
            self.reached["cut a drag short"] += 1
        if act in usual and self.game.screen_text():
            tap(self.game, "escape")
        act()
        self.game.tick()
        return act.__name__

    def is_carrying(self):
        return "Put down" in self.game.screen_text()

    def spot(self):
        return Vec3(self.random.uniform(-3, 4), 64 + self.random.choice([0, 0, 0.5, 1]), self.random.uniform(-3, 4))

    def chests(self):
        """Those that hold something."""
        held = [at.position for _, (at, inventory) in self.game.world.query(AtBlock, Inventory) if any(inventory.slots)]
        return [cell for cell in held if self.game.voxels.get(cell) == "chest"]

    def built(self, block=None):
        room = self.game.voxels.read(*ROOM)
        return [tuple(map(int, cell)) for cell in room.positions(room.mask(block) if block else ~room.mask("air"))]

    def take_in_hand(self, item):
        slots, hand = bag(self.game).slots, self.random.randrange(9)
        self.game.world.get(self.game.player, Hotbar).selected = hand
        for slot in [slot for slot, stack in enumerate(slots) if stack and stack.item == item][:1]:
            slots[hand], slots[slot] = slots[slot], slots[hand]

    def stand_over(self, cell):
        """So that nothing is in the way."""
        self.game.teleport(Vec3(*cell) + Vec3(0.5, 1.2, 0.6))
        look_at(self.game, Vec3(*cell) + Vec3(0.5, 0.1, 0.5))

    def place(self, block=None):
        self.take_in_hand(block or self.random.choice([*BLOCKS]))
        onto = self.random.choice([None, *self.built()[:3]])
        look_at(self.game, self.spot() if onto is None else Vec3(*onto) + 0.5)
        tap(self.game, "mouse_right")

    def dig(self):
        self.take_in_hand("mod:drill")
        before = self.built()
        self.stand_over(self.random.choice(before or [(0, 63, 0)]))
        self.game.press("mouse_left")
        self.game.tick(self.random.choice([2, 5, 5]))
        self.game.release("mouse_left")
        self.reached["dug"] += len(self.built()) < len(before)

    def visit_grave(self):
        self.stand_over(self.random.choice(self.built("grave")))
        before = len(self.built("grave"))
        tap(self.game, "mouse_right")
        self.reached["emptied a grave"] += len(self.built("grave")) < before

    def open_chest(self):
        if not self.built("chest"):
            self.place("chest")
        if (cells := self.built("chest")) and not self.game.screen_text():
            self.stand_over(self.random.choice(cells))
            tap(self.game, "mouse_right")
            self.drag()
            self.reached["filled a chest"] += bool(self.chests())

    def drag(self):
        """It may end with something picked up, for the next step to interrupt."""
        if not self.game.screen_text():
            tap(self.game, "e")
        for _ in range(5):
            self.game.point(*self.target())
            key = self.random.choice(["mouse_left"] * 6 + ["mouse_right", "2", "pad_a", "pad_x", "pad_down", "delete"])
            for each in ["shift"] * (self.random.random() < 0.25) + [key]:
                self.game.press(each)
            if self.random.random() < 0.3:
                self.game.point(*self.target())
            self.game.tick()
            for each in (key, "shift"):
                self.game.release(each)

    def target(self):
        text = self.game.screen_text()
        if "Bag" not in text or self.random.random() < 0.1:
            return self.random.uniform(0, SIZE[0]), self.random.uniform(0, SIZE[1])
        in_chest = "Take all" in text and self.random.random() < (0.7 if self.is_carrying() else 0.3)
        return self.game.locate(
            f"container {self.random.randrange(4)}" if in_chest else f"slot {self.random.randrange(36)}"
        )

    def throw(self):
        tap(self.game, "q")

    def move(self):
        self.game.teleport(self.spot())
        self.game.tick(10)

    def craft(self):
        self.game.world.resource(Recipes).craft(bag(self.game), "stick")

    def die(self):
        other = self.game.world.query(Player, without=Controlled)[0][0]
        for player in self.random.choice([[self.game.player], [other], [self.game.player, other]]):
            self.game.world.emit(Damage(player, 99))

    def blast(self):
        """Takes away a chest, or any block, as a plugin's explosion would. It pays for the block."""
        full = self.chests()
        cell = self.random.choice(full or self.built() or [(0, 64, 0)])
        block, halves = self.game.voxels.get(cell), 2 if "half=double" in self.game.voxels.state(cell) else 1
        self.game.voxels.set(cell, "air")
        self.reached["broke a full chest"] += bool(full)
        if block in GIVEN:
            self.game.world.resource(Drops).drop(Stack(block, halves), cell)

    def flood(self):
        self.place("oak_sapling")
        x, y, z = self.random.choice(self.built("oak_sapling") or [(0, 64, 0)])
        if self.game.voxels.get((x, y + 1, z)) == "air":
            self.game.voxels.set((x, y + 1, z), "water")
            was = self.game.voxels.get((x, y, z))
            self.game.tick(15)
            self.reached["washed a plant away"] += (was, self.game.voxels.get((x, y, z))) == ("oak_sapling", "water")
            for cell in self.built("water"):
                self.game.voxels.set(cell, "air")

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
