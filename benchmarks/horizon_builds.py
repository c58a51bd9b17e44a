"""How soon far land shows what is built, and what that costs: python benchmarks/horizon_builds.py [CHUNKS]

A town of that many edited chunks is saved, and opened again in a game that runs at 60 frames a second, engine only.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import Subject, engine_only, machine, summary

from ecsworld import Voxels
from ecsworld.components.horizon import TileLand
from ecsworld.core.pending_work import PendingWork
from ecsworld.horizon.builds.survey import PENDING
from ecsworld.horizon.patches import TilePatches
from ecsworld.horizon.tiles import Tiles
from ecsworld.horizon.view import HorizonView
from ecsworld.launch import Launch
from ecsworld.testing import Game
from ecsworld.voxel.horizon.tile import TOP_LEVEL, TileKey, TileSurface
from ecsworld.warmup import warm_up

TOWN = 2048, 0
"""Its north-west corner. The camera is in it."""
FRAME = 1 / 60


def build_town(path: Path, chunks: int) -> None:
    """Each chunk has a yard that is dug out and paved, and a house."""
    side, random = round(chunks**0.5), np.random.default_rng(0)
    with Game(world=path, seed=0, radius=1, draw=False) as game:
        for number in range(chunks):
            x, z, top = TOWN[0] + number % side * 16, TOWN[1] + number // side * 16, int(random.integers(74, 84))
            game.voxels.fill((x + 1, 70, z + 1), (x + 14, 110, z + 14), "air")
            game.voxels.fill((x + 1, 69, z + 1), (x + 14, 69, z + 14), "cobblestone")
            game.voxels.fill((x + 3, 70, z + 3), (x + 12, top, z + 12), "plaster")
            game.voxels.fill((x + 4, 70, z + 4), (x + 11, top, z + 11), "air")
            game.voxels.fill((x + 2, top + 1, z + 2), (x + 13, top + 1, z + 13), "roof_tiles")
            if number % 256 == 0:
                game.save()


def run_until(subject: Subject, is_done: Callable[[], object]) -> float:
    """Returns the seconds that it took."""
    began = time.perf_counter()
    with engine_only():
        while True:
            subject.measure(1, turn=0)
            if is_done():
                return time.perf_counter() - began
            time.sleep(max(FRAME - subject.frames[-1] / 1000, 0))


def report_frames(subject: Subject) -> None:
    own = subject.spent_in("horizon_builds")
    print(f"  frames: {summary(subject.frames)}, worst {max(subject.frames):.1f}; horizon_builds {own:.2f} ms a frame")
    subject.forget()


def reopen(path: Path, title: str, horizon: int = 8192) -> Subject:
    subject = Subject(Launch(0, 12, "low", (640, 360), world=path, horizon=horizon))
    pending, cpu = subject.world.resource(PendingWork), time.process_time()
    run_until(subject, lambda: True)
    subject.forget()
    near = run_until(subject, lambda: not (pending.get("terrain") or pending.get("meshing")))
    builds = near + run_until(subject, lambda: not pending.get(PENDING))
    whole = builds + run_until(subject, lambda: not pending.total)
    cpu = time.process_time() - cpu
    print(
        f"{title}: near land {near:.2f} s, builds summarised {builds:.2f} s, all shown {whole:.2f} s; CPU {cpu:.1f} s"
    )
    report_frames(subject)
    return subject


def report_patches(patches: TilePatches) -> None:
    held = [tile.builds() for tile in patches.tiles.values()]
    print(
        f"  summaries: {sum(len(each.ground) + each.boxes.nbytes for each in held) / 1e6:.1f} MB in {len(held)} tiles"
    )
    keys = [
        TileKey(level, (TOWN[0] + 300) >> 6 + level, (TOWN[1] + 300) >> 6 + level) for level in range(TOP_LEVEL + 1)
    ]
    began = time.thread_time()
    found = [patches.patch_for(key) for key in keys * 100]
    asked = time.thread_time()
    counts = [len(patch(TileSurface.empty()).boxes) for patch in found[: len(keys)] if patch]
    applied = 1000 * (time.thread_time() - asked) / len(keys)
    print(f"  patch_for {1e6 * (asked - began) / len(found):.0f} us, a patch {applied:.1f} ms; boxes by level {counts}")


def seconds_to_show(subject: Subject, x: int, z: int, top: int) -> float:
    """From a tower's edit until the tile on screen has been built with it. Its top tells it from the others."""
    world = subject.world
    key = next(key for key in world.resource(HorizonView).shown if key[1:] == (x // key.size, z // key.size))
    entity = world.resource(Tiles).entities[key]
    world.resource(Voxels).fill((x, 150, z), (x + 4, top - 1, z + 4), "bricks")
    return run_until(subject, lambda: (world.get(entity, TileLand).surface.boxes[:, 4] == top).any())


def main() -> None:
    chunks = int(sys.argv[1]) if sys.argv[1:] else 5000
    warm_up("bodies", "horizon", "horizon_builds")
    with tempfile.TemporaryDirectory() as folder:
        build_town(town := Path(folder, "town.world"), chunks)
        with (subject := reopen(Path(folder, "new.world"), "No edits")).run:
            print(machine())
        with reopen(town, f"{chunks:,} edited chunks, no horizon", 0).run:
            pass
        with (subject := reopen(town, f"{chunks:,} edited chunks")).run:
            report_patches(subject.world.resource(TilePatches))
            distances = enumerate((300, 700, 1500, 3000, 6000), 248)
            delays = [seconds_to_show(subject, 2368 + distance, 200, top) for top, distance in distances]
            print(f"Edit to rebuilt tile, 300 to 6,000 blocks away: {', '.join(f'{each:.2f}' for each in delays)} s")
            pending = subject.world.resource(PendingWork)
            run_until(subject, lambda: not pending.total)
            subject.forget()
            subject.world.resource(Voxels).fill((1500, 56, -700), (1699, 255, -501), "stone")
            print(f"A fill of 8 million blocks: shown after {run_until(subject, lambda: not pending.total):.2f} s")
            report_frames(subject)


if __name__ == "__main__":
    main()
