"""Turns a scene's boxes and structures into stamps and pads, each on the ground that those before it leave."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.patterns import Mix
from ecsworld.errors import BadValueError, EcsworldError
from ecsworld.maths import Cell
from ecsworld.props.fitting import LARGEST_PAD
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import BlocksSpec, BoxSpec, RepeatSpec, Scene, StructureSpec
from ecsworld.scene_blocks.structure_files import MAX_VOLUME, LoadedStructure
from ecsworld.voxel.cells import plus
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, HEIGHT, Key
from ecsworld.voxel.overlay.index import StampList, chunks_covered
from ecsworld.voxel.overlay.stamps import BoxStamp, StructureStamp
from ecsworld.voxel.region import palette_ids
from ecsworld.voxel.terrain.landscape import Landscape
from ecsworld.voxel.terrain.levelling import Pad

MAX_CHUNKS = 500_000
"""That a scene's boxes and structures cover, each counted apart."""


@dataclass(slots=True)
class Plan:
    pads: int = 0
    """How many it has set. Their owners are (Plan, 0) and up."""
    changed_chunks: set[Key] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)


def lay_blocks(
    scene: Scene, files: Mapping[Path, LoadedStructure], blocks: BlockIds, landscape: Landscape, earlier: Plan
) -> Plan:
    """Replaces what the earlier plan has put in the landscape. A table with a problem is left out."""
    planner = _Planner(scene, files, blocks, landscape)
    plan, usable = planner.plan, [spec for spec in scene.blocks if planner.admit(spec)]
    # Pads first: the structures that do not level stand on all of them, as props do.
    boxes, pads = StampList(), list[Pad]()
    for spec in usable if any(spec.level_ground for spec in scene.structures) else ():
        if isinstance(spec, BoxSpec):
            boxes.extend(planner.boxes(spec))
        elif spec.level_ground:
            pads += [_pad_under(stamp, spec.sink) for stamp in planner.structures(spec, boxes)]
    plan.pads = len(pads)
    for index in range(max(plan.pads, earlier.pads)):
        plan.changed_chunks |= landscape.set_pad((Plan, index), pads[index] if index < plan.pads else None)
    stamps = StampList()
    for spec in usable:
        stamps.extend(planner.boxes(spec) if isinstance(spec, BoxSpec) else planner.structures(spec, stamps))
    plan.changed_chunks |= landscape.overlay.set_stamps(stamps)
    plan.problems = list(dict.fromkeys(plan.problems))
    return plan


class _Planner:
    def __init__(
        self, scene: Scene, files: Mapping[Path, LoadedStructure], blocks: BlockIds, landscape: Landscape
    ) -> None:
        self._scene, self._files, self._blocks, self._landscape = scene, files, blocks, landscape
        self._mixes: dict[str, Mix] = {}
        self._later = {spec.key: count for count, spec in enumerate(reversed(scene.blocks))}
        self._volume = self._chunks = 0
        self.plan = Plan()

    def admit(self, spec: BlocksSpec) -> bool:
        """Whether its blocks are known, and there is room for it."""
        if isinstance(spec, BoxSpec):
            try:
                self._mixes[spec.block] = self._mixes.get(spec.block) or Mix.parse(self._blocks, spec.block)
            except BadValueError:
                return False  # The reader has reported it, or else the plugin that has gone was reported.
            size = spec.size
        elif (region := self._files[spec.file].region) is None:
            return False
        else:
            size = region.size
            if spec.level_ground and max(size[0], size[2]) > LARGEST_PAD:
                return self._refuse(spec, f"Ground is levelled up to {LARGEST_PAD} blocks across.", "level_ground")
        copies = spec.repeat.total if spec.repeat else 1
        volume, chunks = self._volume + copies * math.prod(size), self._chunks + copies * chunks_covered(size)
        together = "With this, the scene's boxes and structures would"
        if volume > MAX_VOLUME:
            return self._refuse(spec, f"{together} hold {volume:,} blocks, and {MAX_VOLUME:,} is the most.")
        if chunks > MAX_CHUNKS:
            return self._refuse(spec, f"{together} cover {chunks:,} chunks, and {MAX_CHUNKS:,} is the most.")
        self._volume, self._chunks = volume, chunks
        return True

    def boxes(self, spec: BoxSpec) -> list[BoxStamp]:
        mix = self._mixes[spec.block]
        source, later = (mix.text, *mix.typed), self._later[spec.key]
        corners = ((plus(spec.low, by), plus(spec.high, by)) for by in _offsets(spec.repeat))
        return [BoxStamp(low, high, source, mix.draws, later) for low, high in corners]

    def structures(self, spec: StructureSpec, under: StampList) -> list[StructureStamp]:
        loaded = self._files[spec.file]
        region = loaded.turned(spec.quarter_turns)
        try:
            ids, cells = palette_ids(region, self._blocks.id), region.cells
        except EcsworldError as error:
            self._refuse(spec, f"{spec.file.name}: {error}", "file")
            return []
        if not spec.carve:
            ids[ids == AIR] = UNEDITED
        source, stamps = (loaded.region, spec.quarter_turns, ids.tobytes()), []
        last = cells.shape[0] - 1, cells.shape[1] - 1, cells.shape[2] - 1
        for by in _offsets(spec.repeat):
            low = self._low_corner(spec, by, cells.shape, under)
            if not 0 <= low[1] < HEIGHT - last[1]:
                reach = f"It would reach from y = {low[1]:,} to y = {low[1] + last[1]:,}"
                self._refuse(spec, f"{reach}, and blocks lie from y = 0 to y = {HEIGHT - 1}.", "position")
                return []
            stamps.append(StructureStamp(low, plus(low, last), source, ids, cells, self._later[spec.key]))
        return stamps

    def _low_corner(self, spec: StructureSpec, by: Cell, size: tuple[int, ...], under: StampList) -> Cell:
        x, z = spec.position[0] + by[0], spec.position[-1] + by[2]
        if len(spec.position) == 3:
            return math.floor(x), math.floor(spec.position[1]) + by[1], math.floor(z)
        ground = self._landscape.surface(x, z, levelled=not spec.level_ground, stamps=under)
        y = math.ceil(self._landscape.terrain.spawn().position[1] if ground is None else ground)
        return math.floor(x) - size[0] // 2, y + by[1] - spec.sink, math.floor(z) - size[2] // 2

    def _refuse(self, spec: BlocksSpec, message: str, *key: str) -> bool:
        self.plan.problems.append(self._scene.problem((*spec.key, *key), message))
        return False


def _offsets(repeat: RepeatSpec | None) -> Iterator[Cell]:
    if repeat is None:
        return iter([(0, 0, 0)])
    x, y, z = ([int(step) * n for n in range(count)] for count, step in zip(repeat.count, repeat.step, strict=True))
    return product(x, y, z)


def _pad_under(stamp: StructureStamp, sink: int) -> Pad:
    (x0, y, z0), (x1, _, z1) = stamp.low, plus(stamp.high, (1, 1, 1))
    return Pad(min(max(y + sink - 1, 0), HEIGHT - 2), (x0 + x1) / 2, (z0 + z1) / 2, (x1 - x0) / 2, (z1 - z0) / 2, 0.0)
