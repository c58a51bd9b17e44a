"""Times writing a million cells as .glb, .schem and .vox, and the frames during a large /import and /export.

    python benchmarks/converting.py

The writers' times are CPU time. The frames are those of a game that draws nothing.
"""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from ecsworld import Commands, Region, Time
from ecsworld.gltf import load_model
from ecsworld.history.jobs import EditJobs
from ecsworld.testing import Game

SIDE = 100
MIXED = ["air"] * 21 + ["stone", "glass", "oak_fence", "oak_stairs[facing=east]", "oak_leaves", "water", "poppy"]


def builds() -> dict[str, Region]:
    random, hills = np.random.default_rng(0), Region((SIDE,) * 3, "air")
    top = 70 + 12 * np.sin(hills.x / 9) * np.cos(hills.z / 13)
    for depth, block in ((0, "grass"), (1, "dirt"), (4, "stone")):
        hills[hills.y < top - depth] = block
    colors = ["air"] * 255 + [f"color_{number:06x}" for number in random.integers(0, 1 << 24, 255)]
    return {
        "hills": hills,
        "random colours, half air": Region.from_array(random.integers(0, len(colors), hills.size), colors),
        "random shapes, 3/4 air": Region.from_array(random.integers(0, len(MIXED), hills.size), MIXED),
    }


def time_writers(name: str, region: Region, folder: Path) -> None:
    for suffix in (".glb", ".schem", ".vox"):
        path, start = folder / f"build{suffix}", time.process_time()
        region.save(path)
        seconds = time.process_time() - start
        faces = sum(len(part.indices) // 6 for part in load_model(path).meshes[0]) if suffix == ".glb" else 0
        print(
            f"{name:<26}{suffix:<8}{seconds:6.2f} s{path.stat().st_size / 1e6:8.1f} MB",
            f"{faces:,} quads" * bool(faces),
        )


def time_frames(game: Game, line: str) -> None:
    start, frames = time.perf_counter(), []
    game.world.resource(Commands).run(line)
    while not frames or game.world.resource(EditJobs).busy:
        game.tick()
        frames.append(time.perf_counter() - start)
        time.sleep(1 / 120)
        start = time.perf_counter()
    median, worst = statistics.median(frames) * 1000, max(frames) * 1000
    print(f"{line.split()[0]} {Path(line).suffix}: {len(frames)} frames, median {median:.1f} ms, worst {worst:.1f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, Game(terrain="flat", radius=1, draw=False) as game:
        folder, regions = Path(name), builds()
        game.settle()
        game.tick(10)
        Region((1, 1, 1), "stone").save(folder / "imports.glb")
        for title, region in regions.items():
            time_writers(title, region, folder)
        regions["random colours, half air"].save(folder / "colors.vox")
        game.world.resource(Time).lockstep = False
        for line in ("/import {}/build.schem", "/import {}/colors.vox", "/export {}/out.glb"):
            time_frames(game, line.format(folder))


if __name__ == "__main__":
    main()
