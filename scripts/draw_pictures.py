"""Draw the manual's pictures with the game itself, from its own blocks, models and examples."""

import argparse
import itertools
import runpy
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from picture_studio import STEP, Pixels, Stand, Studio, open_studio, side_by_side
from PIL import Image
from sample_homestead import build_homestead, stock_up

from ecsworld import App, BlockTicks, Hud, Region, Settings, Vec3, add_parts
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Animation, Collider, Door, Hotbar, NavAgent, Prop, Transform, Zone
from ecsworld.palette.catalogue import blocks_by_tab
from ecsworld.voxel.storage.store import VoxelStore

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES, DEMO = ROOT / "examples", ROOT / "assets" / "demo" / "scene.toml"
DUNGEON = EXAMPLES / "dungeon" / "scene.toml"
ARMS, SOUTH = {"east": "true", "west": "true"}, {"facing": "south"}
POSES = {"fence": ARMS, "pane": ARMS, "wall": {"east": "low", "west": "low"}, "ladder": SOUTH, "sign": SOUTH}


def sunset(studio: Studio) -> Pixels:
    with studio((1600, 840), radius=16, scene=DEMO) as stand:
        stand.set_clock(17.3)
        stand.aim((50, 99, 10), (-38, 77, -37), 58)
        return stand.game.screenshot()


def horizon(studio: Studio) -> Pixels:
    with studio((1280, 720), radius=12) as stand:
        stand.set_clock(17.65)
        stand.aim((1560, 187, -2790), (1650, 172, -2837), 70)
        return stand.game.screenshot()


def hamlet(studio: Studio) -> Pixels:
    with studio((1600, 840), radius=26, scene=DEMO) as stand:
        stand.aim((3.4, 71.8, 2.6), (6.6, 72.2, -24), 55)
        return stand.game.screenshot()


def evening(studio: Studio) -> Pixels:
    with studio(radius=20, scene=DEMO) as stand:
        stand.set_clock(17.75)
        stand.aim((13.5, 70.3, 0), (5, 72.4, -24), 58)
        return stand.game.screenshot()


def landscape(studio: Studio) -> Pixels:
    with studio(radius=32, scene=DEMO) as stand:
        stand.set_clock(10.5)
        stand.aim((44, 98, 48), (-2, 76, -150), 50)
        return stand.game.screenshot()


def ink(studio: Studio) -> Pixels:
    with studio(scene=DEMO, plugins=[EXAMPLES / "ink.py"]) as stand:
        stand.aim((3.2, 69.6, -0.5), (6.8, 71.2, -24), 62)
        return stand.game.screenshot()


def spin(studio: Studio) -> Pixels:
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder) / "scene.toml"
        scene.write_text(
            '[[props]]\nmodel = "ecsworld:sheep"\nposition = [0, -5]\nrotation = -60\n'
            "components.Spin = { degrees_per_second = 60 }\n",
            encoding="utf-8",
        )
        with studio((370, 320), radius=8, scene=scene, plugins=[EXAMPLES / "spin.py"]) as stand:
            ground = stand.ground(0, -5)
            stand.pick_flowers((-1, ground, -4), (1, ground, -2))
            stand.aim((0, ground + 1.3, -1.9), (0, ground + 0.75, -5), 45)
            frames = [stand.game.screenshot()]
            for _ in range(2):
                stand.wait(1)
                frames.append(stand.game.screenshot())
    return side_by_side(frames)


def animals(studio: Studio) -> Pixels:
    with studio(plugins=[EXAMPLES / "animals.py"]) as stand:
        ground = stand.game.position.y
        hotbar = stand.game.world.get(stand.game.player, Hotbar)
        hotbar.slots[hotbar.selected] = "poppy"
        stand.wait(5)
        stand.pick_flowers((-2, ground - 1, 3), (3, ground + 1, 8))
        stand.aim((0.5, ground + 2.2, 9), (0.5, ground + 0.3, -3), 44)
        stand.wait(0.9)
        return stand.game.screenshot()


def flock(studio: Studio) -> Pixels:
    with studio(plugins=[EXAMPLES / "flock.py"]) as stand:
        ground = stand.game.position.y
        stand.wait(12.5)
        stand.aim((0.5, ground + 1.6, 0.5), (0.5, ground + 19, -50), 70)
        return stand.game.screenshot()


def navigation(studio: Studio) -> Pixels:
    with studio() as stand:
        ground, voxels, world = stand.ground(0, -5), stand.game.voxels, stand.game.world
        voxels.fill((-11, ground, -13), (13, ground + 3, 8), "air")
        voxels.fill((-11, ground - 3, -13), (13, ground - 1, 8), "grass")
        voxels.fill((-11, ground, -5), (13, ground + 1, -5), "bricks")
        voxels.fill((-3, ground, -5), (-2, ground + 1, -5), "air")
        world.spawn(Prop("ecsworld:well"), Transform((2, ground, 0.2)))
        world.spawn(Zone((4, 2, 3)), Transform((7.5, ground + 1, 1.5)))
        places = (-8, -8), (-6, -12), (-3, -11), (0.5, -12.5), (3, -10), (7, -12), (-2, -6.5), (-3, -3), (-2, 0), (4, 3)
        for x, z in places:
            agent = NavAgent((7.5, ground, 1.5), speed=2)
            world.spawn(Prop("ecsworld:sheep"), Transform((x, ground, z)), Animation("Walk"), Collider("none"), agent)
        stand.app.resource(Hud).colliders = True
        stand.aim((0.5, ground + 10.5, 11), (1.8, ground, -2.6), 44)
        stand.wait(1.1)
        return stand.game.screenshot()


def third_person(studio: Studio) -> Pixels:
    with studio(scene=DEMO) as stand:
        stand.game.teleport((5, stand.game.position.y + 0.5, -1), look_at=(6.5, 69, -24))
        stand.app.resource(Settings).field_of_view = 55
        stand.game.press("f5")
        stand.wait(0.5)
        stand.game.press("w")
        stand.wait(0.55)
        return stand.game.screenshot()


def shop(studio: Studio) -> Pixels:
    manual = (ROOT / "docs" / "screens.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        (plugin := Path(folder) / "shop.py").write_text(manual.split("```python\n")[1].split("```")[0], "utf-8")
        with studio(scene=DEMO, plugins=[plugin]) as stand:
            stand.game.press("g")
            stand.wait(STEP)
            for label in ("2 gold", "1 gold", "5 gold"):
                stand.game.click(label)
            stand.game.point(0, 0)
            stand.wait(STEP)
            return stand.game.screenshot(hud=True)


def quest(studio: Studio) -> Pixels:
    with studio(scene=EXAMPLES / "quest" / "scene.toml", plugins=[EXAMPLES / "quest" / "quest.py"], radius=6) as stand:
        stand.game.click("New game")
        stand.game.teleport((2.2, 64.05, -7.2), look_at=(-6, 63.6, -9.2))
        stand.wait(0.3)
        stand.game.press("mouse_left")
        stand.wait(0.62)
        stand.app.resource(Hud).messages.clear()
        return stand.game.screenshot(hud=True)


def dungeon(studio: Studio) -> Pixels:
    with studio((1400, 700), radius=4, scene=DUNGEON) as stand:
        for _, (door, place) in stand.game.world.query(Door, Transform):
            door.open = place.position.z < 16
        stand.wait(1)
        stand.aim((0.45, 58.6, 23.3), (-0.25, 59.1, 8), 58)
        stand.wait(0.5)
        return stand.game.screenshot()


def dungeon_entrance(studio: Studio) -> Pixels:
    """And the crypt at the other end."""
    with studio((700, 520), radius=8, scene=DUNGEON) as stand:
        frames = []
        for eye, target in (((0.8, 71.2, 52.5), (0, 72.4, 38)), ((1.3, 59.4, 7.1), (-0.2, 58.9, 0))):
            stand.aim(eye, target, 60)
            stand.wait(0.5)
            frames.append(stand.game.screenshot())
        return side_by_side(frames)


def set_off(stand: Stand, cell: tuple[int, int, int]) -> None:
    stand.game.voxels.set(cell, "lit_tnt")
    stand.app.resource(BlockTicks).schedule(cell)


def tnt(studio: Studio) -> Pixels:
    with studio(plugins=[EXAMPLES / "tnt.py"]) as stand:
        ground, voxels = stand.ground(3, -3), stand.game.voxels
        for x, height, z in ((2, 0, -3), (3, 0, -3), (3, 0, -2), (3, 1, -3), (-3, 0, -2)):
            voxels.set((x, ground + height, z), "tnt")
        stand.pick_flowers((-5, ground, -2), (5, ground + 2, 3))
        stand.aim((0, ground + 2.6, 4), (0, ground + 2.2, -12))
        set_off(stand, (-1, stand.ground(-1, -11) + 1, -11))
        stand.wait(0.3)
        return stand.game.screenshot()


def blast(studio: Studio) -> Pixels:
    with studio((370, 400), radius=8, plugins=[EXAMPLES / "tnt.py"]) as stand:
        ground, frames = int(stand.game.position.y), []
        stand.aim((0, ground + 4, 5), (0, ground + 3, -11))
        set_off(stand, (0, ground, -11))
        for seconds in (0.15, 0.3, 0.6):
            stand.wait(seconds)
            frames.append(stand.game.screenshot())
    return side_by_side(frames)


def water(studio: Studio) -> Pixels:
    with studio() as stand:
        ground, voxels = stand.ground(0, -5), stand.game.voxels
        with voxels.edit((-12, ground - 3, -24), (12, ground + 9, 0)) as land:
            x, y, z = land.x, land.y - ground, land.z
            from_peak = np.hypot(x * 0.8, z + 17) + 0.5 * np.sin(x * 1.1 + z * 0.7)
            top = np.select([from_peak < 3.6, from_peak < 6, from_peak < 8.4], [6, 3, 1], -9)
            land[y < top] = "stone"
            land[(y < top) & (np.sin(x * 2.1 + y * 1.7 + z) > 0.3)] = "mossy_cobblestone"
            land[y == top] = "grass"
            stream = (abs(x) <= 1) & (z >= -17)
            land[stream & (y == top)] = "air"
            pool = (np.hypot(x * 0.8, z + 7) < 4.2) & (top < 0)
            land[pool & (y >= -1)] = "air"
            land[pool & (y == -2)] = "sand"
            land[pool & (y == -1)] = "water"
        voxels.fill((-1, ground + 6, -17), (1, ground + 6, -17), "water")
        stand.aim((6, ground + 4.5, 4), (-0.5, ground + 2.2, -12))
        stand.wait(5)
        return stand.game.screenshot()


def floating_islands(studio: Studio) -> Pixels:
    example = EXAMPLES / "floating_islands"
    with studio(radius=12, scene=example.with_suffix(".toml"), plugins=[example.with_suffix(".py")]) as stand:
        stand.aim((34, 168, 72), (8, 157, 10), 60)
        return stand.game.screenshot()


def island_hop(studio: Studio) -> Pixels:
    example, app = runpy.run_path(str(EXAMPLES / "island_hop.py")), App()
    add_parts(app, *example["PARTS"])
    example["setup"](app)
    with studio(radius=12, app=app) as stand:
        app.resource(Hud).messages.clear()
        stand.wait(STEP)
        for key, seconds in (("w", 0.15), ("d", 0.2), ("space", 0.45)):
            stand.game.press(key)
            stand.wait(seconds)
        return stand.with_hud()


def blocks(studio: Studio) -> Pixels:
    """Every built-in block, in the palette's order. The rows run diagonally, so each block shows three sides."""
    floor = 140
    with studio((1600, 900), radius=6) as stand:
        ids, store = stand.app.resource(BlockIds), stand.app.resource(VoxelStore)
        stand.game.voxels.fill((-45, floor - 1, -45), (45, floor - 1, 45), "gray_concrete")
        # Further rows are longer, to fill the picture.
        places = ((row, column) for row in itertools.count() for column in range(row // 2 - 15, 15 - (row + 1) // 2))
        for name, (row, column) in zip(blocks_by_tab(ids)["All"], places, strict=False):
            kind, cell = ids.type(name), (2 * row + column, floor, 2 * row - column)
            pose = SOUTH if kind.orientation == "front" else POSES.get(kind.shape, {})
            # A door or a bed gets its other half, and what joins keeps its arms.
            store.set(cell, ids.id_with(kind, pose), exact=kind.shape not in ("door", "bed"))
        stand.set_clock(10.5)
        middle = Vec3(13.9, floor, 15.4)
        stand.aim(middle + Vec3(24.3, 32.5, 24.3), middle, 32)
        return stand.game.screenshot()


def house(studio: Studio) -> Pixels:
    """By day and at dusk."""
    with studio((700, 560), radius=10, scene=DEMO) as stand:
        x, z = 30, 22
        y = stand.ground(x + 5, z) + 2
        runpy.run_path(str(ROOT / "scripts" / "sample_house.py"))["build_house"](stand.game, (x, y, z))
        frames = []
        for hours in (10, 19.2):
            stand.set_clock(hours)
            stand.aim((x + 15, y + 4.5, z + 19), (x + 4.6, y + 4.2, z + 5), 52)
            frames.append(stand.game.screenshot())
        return side_by_side(frames)


def structures(studio: Studio) -> Pixels:
    """The house, a mirrored copy that has been through a .schem file, and a .vox of it as a prop."""
    with studio((1120, 560), radius=6, terrain="flat") as stand, tempfile.TemporaryDirectory() as folder:
        game, schematic, vox = stand.game, Path(folder) / "house.schem", Path(folder) / "house.vox"
        runpy.run_path(str(ROOT / "scripts" / "sample_house.py"))["build_house"](game, (-16, 64, -8))
        built = game.voxels.read((-17, 64, -9), (-7, 75, 4))
        built.save(schematic)
        built.save(vox)
        game.voxels.write((-2, 64, -9), Region.load(schematic).flipped("x"))
        game.world.spawn(Prop(vox), Transform((14, 64, 3), scale=0.45))
        stand.set_clock(10)
        stand.aim((13, 73, 31), (0.5, 67.6, -2), 33)
        return game.screenshot()


def world_map(studio: Studio) -> Pixels:
    with studio(radius=2, scene=DEMO) as stand:
        stand.aim((150, 100, -20), (250, 100, -100))
        stand.app.resource(Hud).messages.clear()
        stand.game.press("m")
        for _ in range(2):
            stand.game.press("wheel_down")
        return stand.with_hud()


def survival(studio: Studio) -> Pixels:
    with studio((1280, 720), radius=10, mode="survival") as stand:
        build_homestead(stand.game, (-8, 66, 22))
        stock_up(stand.game)
        stand.set_clock(17.78)
        stand.game.teleport((0.5, 67, 21.5), look_at=(-12, 67.9, 22.4))
        stand.app.resource(Settings).field_of_view = 66
        stand.wait(3)
        return stand.with_hud()


def crafting(studio: Studio) -> Pixels:
    with studio((1280, 720), radius=4, mode="survival") as stand:
        build_homestead(stand.game, (-8, 66, 22))
        stock_up(stand.game)
        stand.game.teleport((-6.5, 66, 22.5), look_at=(-12, 67.7, 22))
        stand.game.press("e")
        stand.wait(STEP)
        stand.game.type("pickaxe")
        pixels = stand.with_hud()
    unit = len(pixels) / 720
    return pixels[round(70 * unit) : round(660 * unit), round(110 * unit) : round(1170 * unit)]


PICTURES = {
    draw.__name__: draw
    for draw in (
        *(hamlet, evening, landscape, ink, spin, animals, flock, navigation, third_person),
        *(tnt, blast, water, floating_islands, island_hop, shop, quest, blocks, house, structures),
        *(dungeon, dungeon_entrance, world_map, sunset, horizon, survival, crafting),
    )
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(PICTURES)}")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: docs/pictures/, or build/ for a draft")
    parser.add_argument("--draft", action="store_true", help="small and quick, for trying a view")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in PICTURES]:
        parser.error(f"There is no picture called {unknown[0]!r}. They are: {', '.join(PICTURES)}.")
    out = options.out or ROOT / ("build" if options.draft else "docs/pictures")
    out.mkdir(parents=True, exist_ok=True)
    for name in options.names or PICTURES:
        pixels = PICTURES[name](partial(open_studio, options.draft))
        # A fifth of a PNG's size. Colour keeps its full resolution, or the pixel art would bleed.
        Image.fromarray(pixels).save(path := out / f"{name}.jpg", quality=90, subsampling=0, optimize=True)
        print(path, flush=True)


if __name__ == "__main__":
    main()
