"""What ten times the props, lights or edited chunks costs. Each case runs in a fresh process. It needs Linux."""

import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import Subject, engine_only, processor

from ecsworld import Mesh, Voxels
from ecsworld.components import Light, Prop, Transform
from ecsworld.launch import Launch
from ecsworld.saves.saver import Saver

COUNTS = {"props": 2_000, "lights": 200, "edited chunks": 1_000}
PLACE = (0.0, 110.0, 75.0), (0.0, 64.0, 0.0)


def memory() -> float:
    """Megabytes."""
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1.024e-3


def cost(kind: str, count: int) -> tuple[float, float, float]:
    """Seconds to add, load and save them; then the engine-only frame in milliseconds, and the megabytes added."""
    with tempfile.TemporaryDirectory() as folder:
        launch = Launch(radius=8, quality="high", size=(320, 180), terrain="flat", world=Path(folder, "a.world"))
        subject, box, side = Subject(launch, PLACE), Mesh.box(), round(count**0.5)
        subject.load()
        world, before, began = subject.world, memory(), time.perf_counter()
        for row, column in (divmod(number, side) for number in range(count)):
            if kind == "edited chunks":
                world.resource(Voxels).set((16 * row + 1000, 70, 16 * column), "stone")
            else:
                place = Transform((100 * row / side - 50, 65, 100 * column / side - 50))
                world.spawn(Prop(box) if kind == "props" else Light(), place)
        subject.load()
        world.resource(Saver).save()
        seconds = time.perf_counter() - began
        with engine_only():
            subject.measure(60, turn=0)
            subject.forget()
            subject.measure(240, turn=0)
        found = seconds, subject.mean, memory() - before
        subject.run.close()
    return found


def main() -> None:
    print(processor())
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for kind, few in COUNTS.items():
            for count in (few, 10 * few):
                seconds, frame, megabytes = fresh.submit(cost, kind, count).result()
                print(f"{count:,} {kind}: ready in {seconds:.2f} s; frame {frame:.2f} ms; adds {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
