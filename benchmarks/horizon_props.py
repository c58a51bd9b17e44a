"""What drawing large props with the far land adds to an engine-only frame, in the main thread's CPU time."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Subject, engine_only, processor
from scatter import TREE

from ecsworld.components import Transform
from ecsworld.ecs.schedule import Schedule, Stage
from ecsworld.horizon.queue import HorizonQueue
from ecsworld.launch import Launch
from ecsworld.systems.horizon import props
from ecsworld.systems.horizon.drawing import horizon_render

DEMO = Path(__file__).resolve().parents[1] / "assets" / "demo" / "scene.toml"
FRAMES, STEP = 200, 0.08
SIZE = 320, 180


def cpu_ms(step: Callable[[], object]) -> float:
    began = time.thread_time()
    step()
    return 1000 * (time.thread_time() - began)


def compare(title: str, subject: Subject, feet: tuple[float, ...], target: tuple[float, ...]) -> None:
    """The player walks. After each frame, the far picture is drawn again with its props and without."""
    subject.run.teleport(feet, target)
    subject.load()
    world, frames, listing, drawing = subject.world, [], [], []
    queue, place = world.resource(HorizonQueue), world.get(subject.run.player(), Transform)
    (system,) = (each for each in world.resource(Schedule).order()[Stage.RENDER_QUEUE] if each.name == "horizon_props")
    system.run = lambda world, dt: listing.append(cpu_ms(partial(props.horizon_props, world, dt)))
    with engine_only():
        for _ in range(FRAMES):
            place.position.x += STEP
            frames.append(cpu_ms(partial(subject.measure, 1, turn=0)))
            horizon_render(world, 0)  # So that neither of the two finds the caches cold.
            listed, with_props = queue.props, cpu_ms(partial(horizon_render, world, 0))
            queue.props = None
            drawing.append(with_props - cpu_ms(partial(horizon_render, world, 0)))
    rows, draws = (0, 0) if listed is None else (len(listed.rows), len(list(listed.runs())))
    spent = f"{statistics.fmean(listing):.2f} ms to list and {statistics.median(drawing):.2f} to draw"
    print(f"{title}: {spent} {rows} primitives, in {draws} calls; the frame takes {statistics.median(frames):.2f}")


def opened(scene: Path) -> Subject:
    return Subject(Launch(radius=12, quality="high", size=SIZE, scene=scene, horizon=2048), None)


def main() -> None:
    print(processor())
    props.MIN_PIXELS *= SIZE[1] / 1080  # As many props as a full screen shows.
    demo = opened(DEMO)
    compare("In the hamlet", demo, (3, 70, -2), (6, 71, -24))
    for distance in (170, 400, 1000):
        compare(f"The hamlet from {distance} blocks", demo, (6, 130, distance - 24), (6, 71, -24))
    demo.run.close()
    with tempfile.TemporaryDirectory() as folder:
        for title, height in (("100,000 trees", [5, 9]), ("100,000 small props", [1, 1.2])):
            (scene := Path(folder, "scene.toml")).write_text(
                f"[[props]]\nmodel = {json.dumps(str(TREE))}\nposition = [0, 0]\nheight = {height}\n"
                "scatter = { count = 100000, radius = 1000, spacing = 2 }\n",
                encoding="utf-8",
            )
            compare(title, wooded := opened(scene), (0, 110, 0), (0, 90, -100))
            wooded.run.close()


if __name__ == "__main__":
    main()
