"""Reads the structure files that a scene names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ecsworld.errors import EcsworldError
from ecsworld.files.stamps import Stamp, stamp_of
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import Scene
from ecsworld.voxel.region import MAX_CELLS, Region, rotated_view

MAX_VOLUME = 4 * MAX_CELLS
"""Of a scene's boxes and structures together."""
_SUBSTITUTES_SHOWN = 5


@dataclass(eq=False)
class LoadedStructure:
    stamp: Stamp
    region: Region | None
    """With an error, the last good version of the file, if there was one."""
    error: str = ""
    _turned: dict[int, Region] = field(default_factory=dict)

    def turned(self, quarter_turns: int) -> Region:
        assert self.region is not None
        if quarter_turns not in self._turned:
            self._turned[quarter_turns] = rotated_view(self.region, quarter_turns)
        return self._turned[quarter_turns]


def load_structures(scene: Scene, known: Mapping[Path, LoadedStructure]) -> dict[Path, LoadedStructure]:
    """Reads the files that have changed since they were known. A worker may call it."""
    files, volume = {}, 0
    for path in dict.fromkeys(spec.file for spec in scene.structures):
        stamp, old = stamp_of(path), known.get(path)
        if volume > MAX_VOLUME:
            files[path] = LoadedStructure(None, None, f"A scene's structures may hold {MAX_VOLUME:,} blocks in all.")
        elif old is not None and old.stamp == stamp and stamp is not None:
            files[path] = old
        else:
            try:
                files[path] = LoadedStructure(stamp, Region.load(path))
            except EcsworldError as error:
                files[path] = LoadedStructure(stamp, old.region if old else None, str(error))
        volume += 0 if (region := files[path].region) is None else region.cells.size
    return files


def file_problems(scene: Scene, files: Mapping[Path, LoadedStructure]) -> Iterator[Problem]:
    """Once for each file."""
    not_found = {problem.key: problem for problem in scene.problems if problem.kind == "model"}
    for path, spec in {spec.file: spec for spec in reversed(scene.structures)}.items():
        loaded, key = files[path], (*spec.key, "file")
        if loaded.error:
            problem = scene.problem(key, loaded.error, "model")
            # The reader's message suggests a name.
            yield not_found.get(problem.key, problem) if loaded.stamp is None else problem
        elif loaded.region is not None and (pairs := list(loaded.region.substitutes.items())):
            shown = ", ".join(f"{theirs} is {ours}" for theirs, ours in pairs[:_SUBSTITUTES_SHOWN])
            more = f", and {len(pairs) - _SUBSTITUTES_SHOWN} more that `ecsworld inspect` lists"
            message = f"The nearest blocks stand in: {shown}{more * (len(pairs) > _SUBSTITUTES_SHOWN)}."
            yield scene.problem(key, message, "warning")
