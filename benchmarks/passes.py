"""The whole frame at 1280x720, drawing included, and the cost of each pass, at each quality level."""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

from harness import Subject, machine, summary

from ecsworld.core.settings import Settings
from ecsworld.gpu import gl
from ecsworld.launch import Launch
from ecsworld.paths import ASSETS
from ecsworld.render.programs import Programs

PASSES = {
    "shadow": "shadow maps",
    "blended": "blended",
    "prop": "props",
    "voxel_opaque": "opaque voxels",
    "voxel_masked": "masked voxels",
    "sky": "sky",
    "occlusion": "ambient occlusion",
    "bloom": "bloom",
    "finish": "tone map",
    "": "interface",
}
"""A pass is the time from putting its program in use until the next: by the first part of its name that matches."""


def timing_passes(spent: Counter[str]) -> Callable[[Programs, str], object]:
    use, current, since = Programs.use, "", perf_counter()

    def timed_use(programs: Programs, name: str) -> object:
        nonlocal current, since
        gl.glFinish()
        spent[current] += perf_counter() - since
        current, since = next(title for part, title in PASSES.items() if part in name), perf_counter()
        return use(programs, name)

    return timed_use


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=24)
    parser.add_argument("--radius", type=int, default=8)
    parser.add_argument("--scene", type=Path, default=ASSETS / "demo" / "scene.toml")
    options = parser.parse_args()
    subject = Subject(Launch(radius=options.radius, quality="low", scene=options.scene), place=None)
    print(machine())
    subject.load()
    for quality in ("low", "medium", "high"):
        subject.world.resource(Settings).quality = quality
        subject.measure(3, turn=0.0, finish=True)
        subject.forget()
        subject.measure(options.frames, turn=0.0, finish=True)
        print(f"{quality}: {summary(subject.frames)}")
        spent: Counter[str] = Counter()
        with patch.object(Programs, "use", timing_passes(spent)):
            subject.measure(options.frames, turn=0.0, finish=True)
        # The interface's share would include the next frame's simulation.
        titles = [title for title in PASSES.values() if spent[title] and title != PASSES[""]]
        print("  " + ", ".join(f"{title} {1000 * spent[title] / options.frames:.2f}" for title in titles))
    subject.run.close()


if __name__ == "__main__":
    main()
