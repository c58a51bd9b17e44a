"""Measures ecsworld beside Luanti, taking turns, and prints medians, spread and ratios.

It needs Linux, with Debian's minetest, xvfb and gcc. docs/performance.md gives the method.
"""

import argparse
import shutil
import statistics
import subprocess
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from harness import FOREST, STUBBED, processor
from kernels import Kernels
from versus.engines import LUANTI, Ecsworld, Engine, Luanti, View
from versus.probe import TURN

from ecsworld.blocks.ids import BlockIds

SMALL, LARGE = (320, 180), (1280, 720)
ENGINES = Luanti, Ecsworld
FOREST_CHUNK = int(FOREST[0][0]) // 16, int(FOREST[0][2]) // 16


class Comparison:
    def __init__(self, pairs: int, long_pairs: int, pictures: Path) -> None:
        self._pairs, self._long_pairs, self._pictures = pairs, long_pairs, pictures
        self._kernels = Kernels(*FOREST_CHUNK, 3)
        self._figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def engine(self) -> None:
        self._take_turns("Engine-only frame, range 128, shadows (ms)", View(128, SMALL, True), drawing=False)

    def low(self) -> None:
        self._take_turns("Whole frame, range 128, no shadows (ms)", View(128, LARGE, False), drawing=True)

    def medium(self) -> None:
        self._take_turns("Whole frame, range 128, shadows (ms)", View(128, LARGE, True), drawing=True)

    def launch(self) -> None:
        for _ in range(self._pairs):
            for kind in ENGINES:
                with kind(View(128, LARGE, False), drawing=True) as engine:
                    self._note("Launch to terrain on screen (s)", kind, engine.first_terrain().time - engine.began)

    def meshing(self) -> None:
        for _ in range(self._pairs):
            with Luanti(View(128, SMALL, False)) as luanti:
                luanti.first_terrain()
                luanti.watch(TURN)
                self._note("Meshing a 16^3 (us)", Luanti, luanti.meshing())
            self._note("Meshing a 16^3 (us)", Ecsworld, self._kernels.time().meshing)

    def far(self) -> None:
        for _ in range(self._long_pairs):
            for kind in ENGINES:
                with kind(View(512, SMALL, True)) as engine:
                    self._note("Range 512 from nothing (s)", kind, engine.load())
                    triangles = self._time_frames("Engine-only frame, range 512, shadows (ms)", engine, 2 * TURN)
                    self._note("Memory at range 512 (MB)", kind, engine.peak_memory())
                    self._photograph(engine, triangles)

    def tree_cover(self) -> float:
        app, (x, z) = self._kernels.app, FOREST_CHUNK
        leaves = np.array(["leaves" in state.type.name for state in app.resource(BlockIds).states])
        near = [(x + a, z + b) for a in range(-8, 8) for b in range(-8, 8) if (a + 0.5) ** 2 + (b + 0.5) ** 2 <= 64]
        return statistics.fmean(leaves[self._kernels.terrain.column(*key).dense()].any(axis=0).mean() for key in near)

    def report(self) -> None:
        """Each cell is the median, then the least and the most. The ratio is Luanti's over ours, pair by pair."""
        for measure, sides in self._figures.items():
            theirs, ours = (np.array(sides[kind.name]) for kind in ENGINES)
            print(
                f"| {measure} | {len(ours)} | {' | '.join(map(_spread, (theirs, ours, theirs / ours)))} |", flush=True
            )
        self._figures.clear()

    def _take_turns(self, measure: str, view: View, drawing: bool) -> None:
        """Both stay loaded. Each runs for a turn of the camera while the other is frozen."""
        with ExitStack() as running:
            triangles: dict[Engine, list[float]] = {}
            for kind in ENGINES:
                engine = running.enter_context(kind(view))
                engine.load()
                engine.draw(drawing)
                engine.watch(TURN)
                engine.freeze()
                triangles[engine] = []
            for _ in range(self._pairs):
                for engine, counts in triangles.items():
                    engine.thaw()
                    counts.append(self._time_frames(measure, engine, TURN))
                    engine.freeze()
            for engine, counts in triangles.items():
                engine.thaw()
                self._photograph(engine, statistics.fmean(counts))
                engine.freeze()

    def _time_frames(self, measure: str, engine: Engine, seconds: float) -> float:
        """Returns the triangles in a frame."""
        frames = engine.watch(seconds)
        self._note(measure, type(engine), 1000 * (frames[-1].time - frames[0].time) / (len(frames) - 1))
        return statistics.fmean(frame.triangles for frame in frames)

    def _photograph(self, engine: Engine, triangles: float) -> None:
        view = engine.view
        engine.draw(True)
        engine.thaw()
        name = f"{engine.name}-{view.reach}-{view.size[0]}{'-shadows' * view.shadows}.png".lower()
        engine.photograph(self._pictures / name)
        print(f"{name}: {triangles:,.0f} triangles a frame", flush=True)

    def _note(self, measure: str, kind: type[Engine], value: float) -> None:
        self._figures[measure][kind.name].append(value)


def _spread(values: np.ndarray) -> str:
    middle = np.median(values)
    places = 0 if middle >= 100 else 1 if middle >= 10 else 2
    return f"{middle:.{places}f} ({values.min():.{places}f}-{values.max():.{places}f})"


def main() -> None:
    parts = "engine", "low", "medium", "meshing", "launch", "far"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--pairs", type=int, default=9)
    parser.add_argument("--long-pairs", type=int, default=3, help="at range 512")
    parser.add_argument("--pictures", type=Path, default=Path("build/luanti"), help="where each side's view is kept")
    options = parser.parse_args()
    if missing := [tool for tool in (LUANTI, "Xvfb", "cc") if not shutil.which(tool)]:
        raise SystemExit(f"Not found: {', '.join(missing)}. On Debian: apt-get install minetest xvfb gcc")
    options.pictures.mkdir(parents=True, exist_ok=True)
    comparison = Comparison(options.pairs, options.long_pairs, options.pictures)
    print(processor(), "against", subprocess.check_output([LUANTI, "--version"], text=True).splitlines()[0])
    print("Stubbed in Luanti: glClear, glDrawArrays, glDrawElements, glDrawRangeElements")
    print("Stubbed in ecsworld:", ", ".join(STUBBED))
    print(f"Trees cover {comparison.tree_cover():.0%} of our ground within 128 blocks")
    print("| Measure | Pairs | Luanti | ecsworld | Ratio |")
    for part in options.only:
        getattr(comparison, part)()
        comparison.report()


if __name__ == "__main__":
    main()
