"""The things that a round does. Each waits until it can see its own effect."""

from random import Random

from ecsworld import Commands, Voxels
from ecsworld.block_ticks.ticks import TickQueue
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.components import Body, Hotbar, Name, Player
from ecsworld.core.input import Devices
from ecsworld.core.settings import QUALITIES, Settings
from ecsworld.core.start_options import StartOptions
from ecsworld.menus.leave_world import leave_world
from ecsworld.menus.world_switch import Destination
from ecsworld.player.local import aimed_block
from ecsworld.props.assets import Models
from ecsworld.render.graphics import Graphics
from ecsworld.render.targets import Targets
from ecsworld.saves.saver import Saver
from soaking.hands import Hands, Steps
from soaking.project import MODELS, Project

HOME = (3.5, 76, -1.5)
BLOCKS = ("bricks", "glass", "lamp", "oak_planks", "blue_glass")
_PLATFORM = 200


class Actions:
    def __init__(self, project: Project, seed: int, radius: int, size: tuple[int, int]) -> None:
        self.hands = Hands()
        self._project, self._random, self._radius, self._size = project, Random(seed), radius, size
        self._edits = 0

    def round(self) -> Steps:
        """Files change both near the props and far from them, and the other actions come in any order."""
        yield from self._take_off()
        yield from self._rewrite(*self._random.sample(MODELS[1:], 2), self._random.randint(4, 30))
        yield from self._set_radius(self._random.randint(2, self._radius + 2))
        yield from self._resize(*(round(side * self._random.uniform(0.5, 1.3)) for side in self._size))
        yield from self._try_qualities()
        yield from self.hands.teleport(self._random.randint(-(10**5), 10**5), 150, self._random.randint(500, 10**5))
        for action in self._random.sample([self._fly, self._build, self._open_menus], 3):
            yield from action()
        yield from self._rewrite(MODELS[0], MODELS[0], 0)

    def travel(self) -> Steps:
        for world in (self._project.other_world, self._project.world):
            leave_world(self.hands.world, Destination(world))
            yield from self.hands.until("a world opens", lambda world=world: self.hands[StartOptions].world == world)
            yield from self.hands.until("it has a player", lambda: self.hands.world.query(Player))
            yield from self.hands.settle()

    def rest(self) -> Steps:
        hands = self.hands
        yield from self._resize(*self._size)
        yield from self._set_radius(self._radius)
        yield from hands.console("time day")
        yield from hands.teleport(*HOME)
        hands.own(Player).yaw, hands.own(Player).pitch = 0, -15
        yield from hands.settle()
        saves = hands[Saver].saves
        yield from hands.until("the world saves itself", lambda: hands[Saver].saves > saves)

    def _take_off(self) -> Steps:
        if not self.hands.own(Body).floats:
            yield from self.hands.tap("f")
        yield from self.hands.until("the player flies", lambda: self.hands.own(Body).floats)

    def _fly(self) -> Steps:
        hands, start = self.hands, self.hands.position
        yield from hands.teleport(round(start.x), 220, round(start.z))
        yaw = hands.own(Player).yaw
        hands[Devices].motion = self._random.uniform(100, 2000), 0
        yield from hands.until("the view turns", lambda: hands.own(Player).yaw != yaw)
        hands.set_keys(True, "w", "r")
        yield from hands.until("60 blocks are flown", lambda: sum(map(abs, (hands.position - start).xz)) > 60)
        hands.set_keys(False, "w", "r")
        yield from hands.until("the player stops", lambda: sum(map(abs, hands.own(Body).velocity)) < 0.1)

    def _build(self) -> Steps:
        hands, block = self.hands, self._random.choice(BLOCKS)
        x, z, voxels = round(hands.position.x), round(hands.position.z), hands[Voxels]
        corner, box = (x - 12, _PLATFORM, z - 12), f"{x - 12} {_PLATFORM - 3} {z - 12} {x + 12} {_PLATFORM} {z + 12}"
        for line, expected in ((f"fill {box} stone", "stone"), ("undo", "air"), ("redo", "stone")):
            yield from hands.console(line)
            yield from hands.until(f"/{line} works", lambda expected=expected: voxels.get(corner) == expected)
        yield from hands.console(f"give {block}")
        yield from hands.teleport(x + 0.5, _PLATFORM + 3, z + 0.5)
        hands.own(Player).pitch, under = -89, (x, _PLATFORM, z)
        for button, expected in (("mouse_left", "air"), ("mouse_right", block)):
            yield from hands.until("a block is aimed at", lambda: aimed_block(hands.world))
            yield
            yield from hands.tap(button)
            yield from hands.until(f"{button} leaves {expected}", lambda want=expected: voxels.get(under) == want)
        # Water that is left flowing is saved with the world, which would count as growth.
        layer = f"{x - 12} {_PLATFORM + 1} {z - 12} {x + 12} {_PLATFORM + 1} {z + 12}"
        yield from hands.console(f"fill {x} {_PLATFORM + 1} {z} {x} {_PLATFORM + 1} {z} water")
        yield from hands.until("water spreads", lambda: voxels.get((x + 2, _PLATFORM + 1, z)) == "water")
        yield from hands.console(f"fill {layer} air")
        yield from hands.until("no block waits for a tick", lambda: not hands[TickQueue].scheduled)
        hands.own(Player).pitch = -15

    def _open_menus(self) -> Steps:
        hands = self.hands
        yield from hands.open("escape", "PauseMenu")
        for label in ("Keys", "Worlds"):
            hands.focus(label)
            yield from hands.open("enter", f"{label}Menu")
            yield from hands.open("escape", "PauseMenu")
        yield from hands.open("escape", None)
        yield from hands.open("b", "PaletteScreen")
        yield from hands.write("ruby")
        bar = hands.own(Hotbar)
        yield from hands.until("the palette gives a block", lambda: bar.slots[bar.selected].endswith("ruby"))
        for key in ("f3", "tab", "tab", "f3"):
            yield from hands.tap(key)

    def _try_qualities(self) -> Steps:
        hands = self.hands
        yield from hands.console(f"time {('day', 'night')[self._edits // 2 % 2]}")
        for quality in ("high", "medium", "low"):
            yield from self._choose(
                "Quality", lambda: QUALITIES.index(hands[Settings].quality), QUALITIES.index(quality)
            )
            yield from hands.until(f"it draws at {quality}", lambda name=quality: hands[Graphics].level.name == name)
            yield

    def _set_radius(self, radius: int) -> Steps:
        hands = self.hands
        yield from self._choose("Distance", lambda: hands[Settings].radius, radius)
        yield from hands.until(f"the radius is {radius}", lambda: hands[ChunkMap].area.radius == radius)

    def _choose(self, label, read, wanted: int) -> Steps:
        """On the screen of settings, so that their file is written too."""
        hands = self.hands
        yield from hands.open("escape", "PauseMenu")
        hands.focus("Settings")
        yield from hands.open("enter", "SettingsMenu")
        hands.focus(label)
        for _ in range(abs(wanted - read())):
            yield from hands.tap("right" if wanted > read() else "left")
        yield from hands.open("escape", "PauseMenu")
        yield from hands.open("escape", None)

    def _resize(self, width: int, height: int) -> Steps:
        hands = self.hands
        hands.window.set_size(width, height)

        def fits() -> bool:
            output = hands[Targets].output
            return (output.width, output.height) == hands.window.get_framebuffer_size() == (width, height)

        yield from hands.until(f"the picture is {width}x{height}", fits)

    def _rewrite(self, model: str, visitor: str, x: int) -> Steps:
        hands, project = self.hands, self._project
        self._edits = number = self._edits + 1
        yield from hands.until("the model is loaded", lambda: hands[Models].assets.get(project.model.resolve()))
        yield from hands.settle()
        old = id(hands[Models].assets[project.model.resolve()])
        project.write_model(model)
        project.write_scene(number, visitor, x)
        project.write_plugin(number)

        def visitors() -> list[str]:
            return [name.value for _, (name,) in hands.world.query(Name) if name.value.startswith("visitor")]

        yield from hands.until("the model reloads", lambda: id(hands[Models].assets[project.model.resolve()]) != old)
        yield from hands.until("the scene reloads", lambda: visitors() == [f"visitor {number}"])
        yield from hands.until(
            "the plugin reloads", lambda: hands[Commands].run("version") == f"version {number % 256}"
        )
