"""Times the glTF loader on a corpus, against trimesh. Needs the `bench` extra.

    python benchmarks/gltf_loading.py [--corpus FOLDER] [--rounds N] [--verbose]

The two loaders take turns on each file, so both meet the same machine load. A file counts only if both read
all of it: the same triangles, and at least as many decoded pixels in trimesh's result as in ours.
"""

import argparse
import gc
import json
import logging
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import trimesh

from ecsworld.gltf import ModelError, describe, load_model

KNIGHT_TARGET = 0.5  # seconds


def load_with_trimesh(path: Path) -> tuple[Any, int]:
    """The scene, and its number of pixels. Its images are lazy, so they are decoded to RGBA here."""
    scene = trimesh.load_scene(path, process=False)
    materials = [getattr(getattr(shape, "visual", None), "material", None) for shape in scene.geometry.values()]
    values = [value for material in materials for value in getattr(material, "_data", {}).values()]
    images = {id(value): value for value in values if isinstance(value, PIL.Image.Image)}
    arrays = [np.asarray(image if image.mode == "RGBA" else image.convert("RGBA")) for image in images.values()]
    return scene, sum(array.size // 4 for array in arrays)


def why_not_comparable(path: Path) -> str | None:
    try:
        ours = describe(load_model(path))
    except ModelError:
        return "ecsworld refuses it"
    try:
        scene, pixels = load_with_trimesh(path)
        shapes = [scene.geometry[scene.graph[node][1]] for node in scene.graph.nodes_geometry]
        triangles = sum(len(getattr(shape, "faces", ())) for shape in shapes)
    except Exception as error:
        return f"trimesh raises {type(error).__name__}"
    if triangles != ours["triangles"] or not any(np.any(shape.vertices) for shape in shapes):
        return "trimesh reads other geometry"
    if pixels < sum(image["width"] * image["height"] for image in ours["images"]):
        return "trimesh leaves images out"
    return None


def timed(load: Callable[[Path], object], path: Path) -> float:
    gc.collect()  # so that neither pays for the other's garbage
    start = time.perf_counter()
    load(path)
    return time.perf_counter() - start


def compare(path: Path, rounds: int) -> tuple[float, float]:
    """Our median time and trimesh's, with the two going first in turn."""
    times: dict[Callable[[Path], object], list[float]] = {load_model: [], load_with_trimesh: []}
    for number in range(rounds):
        for load in reversed(times) if number % 2 else times:
            times[load].append(timed(load, path))
    return statistics.median(times[load_model]), statistics.median(times[load_with_trimesh])


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the glTF loader against trimesh.")
    parser.add_argument("--corpus", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "gltf")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--verbose", action="store_true", help="print the times of each file")
    options = parser.parse_args()
    manifest = options.corpus / "manifest.json"
    if not manifest.is_file():
        parser.error(f"there is no {manifest}: name the corpus's folder with --corpus")
    warnings.simplefilter("ignore")
    logging.getLogger("trimesh").setLevel(logging.CRITICAL)
    paths = [options.corpus / entry["file"] for entry in json.loads(manifest.read_text("utf-8"))]

    results = []
    for path in paths:
        if reason := why_not_comparable(path):  # which also warms both loaders and the disk cache
            print(f"left out: {path.parent.name}: {reason}")
            continue
        ours, theirs = compare(path, options.rounds)
        results.append((ours, theirs))
        if options.verbose:
            print(f"{path.parent.name:44} {ours * 1e3:8.1f} ms   trimesh {theirs * 1e3:8.1f} ms")
    ours, theirs = np.sum(results, axis=0)
    print(
        f"{len(results)} of {len(paths)} files: ecsworld {ours:.2f} s, trimesh {trimesh.__version__} "
        f"{theirs:.2f} s ({theirs / ours:.2f}x); faster on {sum(a < b for a, b in results)}"
    )

    knight = next(path for path in paths if path.parent.name == "kaykit-knight")
    seconds = statistics.median(timed(load_model, knight) for _ in range(max(options.rounds, 5)))
    print(f"kaykit-knight: {seconds:.3f} s (target: under {KNIGHT_TARGET} s)")
    return 0 if ours < theirs and seconds < KNIGHT_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
