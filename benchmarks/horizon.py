"""What the horizon costs: frames, loading, memory and fast flight. Name the measures to run, or none for all.

`loading` needs Linux.
"""

import itertools
import json
import math
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

LAUNCHED = time.perf_counter()

from harness import FOREST, Subject, engine_only, machine, summary  # noqa: E402

from ecsworld import Vec3  # noqa: E402
from ecsworld.components import Transform  # noqa: E402
from ecsworld.core.pending_work import PendingWork  # noqa: E402
from ecsworld.horizon.tiles import Tiles  # noqa: E402
from ecsworld.horizon.view import HorizonView  # noqa: E402
from ecsworld.launch import Launch  # noqa: E402
from ecsworld.voxel.horizon.tile import CELLS, TOP_LEVEL, TileKey  # noqa: E402

FRAME = 1 / 60
PEAK = (0.5, 190.0, 0.5), (0.5, 185.0, -29.5)
"""Above the spawn, where far land fills half of the picture."""
SPEED, FLIGHT_SECONDS, FLIGHT_HEIGHT = 100, 10, 190


def compare_frames(title: str, horizon: int, turns: int, frames: int, whole: bool, **options: object) -> None:
    """Two games stay loaded, and take turns. Each turn goes round once."""
    for name, place in (("over a forest", FOREST), ("from high above the spawn", PEAK)):
        pair = [Subject(Launch(horizon=distance, **options), place) for distance in (0, horizon)]
        means: list[list[float]] = [[], []]
        for subject in pair:
            subject.load()
        with nullcontext() if whole else engine_only():
            for _ in range(turns + 1):
                for subject, kept in zip(pair, means, strict=True):
                    subject.forget()
                    subject.measure(frames, 360 / frames, finish=whole)
                    kept.append(subject.mean)
        without, with_horizon = (kept[1:] for kept in means)  # The first turn compiles shaders.
        ratios = [b / a for a, b in zip(without, with_horizon, strict=True)]
        print(
            f"{title}, {name}: {statistics.median(with_horizon):.2f} ms against {statistics.median(without):.2f};"
            f" {statistics.median(ratios):.2f} times ({min(ratios):.2f}-{max(ratios):.2f})"
        )
        print("  Slowest systems, in ms:", pair[1].slowest_systems(10))
        for subject in pair:
            subject.run.close()


def engine_frame() -> None:
    compare_frames(
        "Engine only, radius 16, horizon 8,192", 8192, 7, 360, False, radius=16, quality="high", size=(320, 180)
    )


def whole_frame() -> None:
    compare_frames("Whole frame, low, radius 8, horizon 4,096", 4096, 5, 18, True, radius=8, quality="low")


def launch_once(horizon: int) -> None:
    """In a process of its own."""
    subject = Subject(Launch(radius=12, quality="high", size=(320, 180), horizon=horizon), None)
    pending, near = subject.world.resource(PendingWork), math.inf
    with engine_only():
        subject.run.tick()
        while pending.total:
            time.sleep(0.002)
            subject.run.tick()
            if not any(pending[stage] for stage in ("terrain", "meshing", "upload")):
                near = min(near, time.perf_counter() - LAUNCHED)
    seconds = time.perf_counter() - LAUNCHED
    subject.measure(8, 45, finish=True)
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
    print(
        json.dumps({"near": near, "all": seconds, "peak": peak, "tiles": len(subject.world.resource(Tiles).entities)})
    )
    subject.run.close()


def loading() -> None:
    runs: dict[int, list[dict[str, float]]] = {0: [], 16384: []}
    for _ in range(5):
        for horizon, kept in runs.items():
            command = [sys.executable, __file__, "launch", str(horizon)]
            kept.append(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))
    for horizon, kept in runs.items():
        spans = {name: [run[name] for run in kept] for name in ("near", "all", "peak")}
        near, everything, peak = (f"{statistics.median(s):.1f} ({min(s):.1f}-{max(s):.1f})" for s in spans.values())
        print(f"Horizon {horizon}: near land {near} s, all {everything} s, {peak} MB, {kept[0]['tiles']} tiles")


def level_at(shown: dict[TileKey, int], x: float, z: float) -> int | None:
    keys = (TileKey(level, int(x // (CELLS << level)), int(z // (CELLS << level))) for level in range(TOP_LEVEL + 1))
    for key in keys:
        quarter = int(2 * x // key.size) % 2 + int(2 * z // key.size) % 2 * 2
        if shown.get(key, 0) >> quarter & 1:
            return key.level
    return None


def fly(subject: Subject, heading: float, speed: float) -> None:
    """A hole is a point ahead, within the horizon, that no tile on screen covers."""
    transform, view = subject.world.get(subject.run.player(), Transform), subject.world.resource(HorizonView)
    way = -Vec3(math.sin(math.radians(heading)), 0, math.cos(math.radians(heading)))
    subject.player.yaw, holes, coarsest = heading, 0, 0
    subject.forget()
    for _ in range(round(FLIGHT_SECONDS / FRAME)):
        due = time.perf_counter() + FRAME
        transform.position += way * speed * FRAME
        subject.measure(1, turn=0)
        ahead = (transform.position + way * distance for distance in (0, 200, 1000, 4000, 16384))
        levels = [level_at(view.shown, point.x, point.z) for point in ahead]
        holes, coarsest = holes + (None in levels), max(coarsest, levels[1] or 0)
        time.sleep(max(due - time.perf_counter(), 0))
    print(f"  Heading {heading} at {speed}: {summary(subject.frames)}, worst {max(subject.frames):.2f}")
    if view.distance:
        print(f"    Frames with a hole: {holes}. Largest cell 200 blocks ahead: {1 << coarsest} blocks")
    print("    Slowest systems, in ms:", subject.slowest_systems())


def flight() -> None:
    """At 60 frames a second. A frame that follows a sleep finds the caches cold, so standing still is given too."""
    (x, _, z), _ = FOREST
    place = (x, FLIGHT_HEIGHT, z), (x, FLIGHT_HEIGHT - 9, z - 30)
    for quality, horizon in itertools.product(("low", "high"), (0, 16384)):
        subject = Subject(Launch(radius=12, quality=quality, size=(320, 180), horizon=horizon), place)
        subject.load()
        print(f"{quality}, horizon {horizon}; {machine()}")
        with engine_only():
            for heading, speed in ((0, 0), (0, SPEED), (45, SPEED)):
                fly(subject, heading, speed)
        subject.run.close()


MEASURES: dict[str, Callable[[], None]] = {each.__name__: each for each in (engine_frame, whole_frame, loading, flight)}

if __name__ == "__main__":
    if sys.argv[1:2] == ["launch"]:
        launch_once(int(sys.argv[2]))
    else:
        for measure in sys.argv[1:] or MEASURES:
            MEASURES[measure]()
