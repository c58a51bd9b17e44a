"""Reads the tables that become blocks: [[blocks]] and [[structures]]."""

import math
import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.block_names import typed_block
from ecsworld.build_tools.patterns import Mix
from ecsworld.errors import BadValueError
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.scene.problems import ProblemKind, ProblemReport
from ecsworld.scene.reading.file_lookup import FileLookup
from ecsworld.scene.reading.repeats import read_repeat
from ecsworld.scene.reading.tables import BoxTable, RepeatTable, StructureTable
from ecsworld.scene.reading.validation import validate_table
from ecsworld.scene.spec import BlocksSpec, BoxSpec, Coordinates, ObjectSpec, PropSpec, RepeatSpec, StructureSpec
from ecsworld.voxel.layout import HEIGHT
from ecsworld.voxel.region import MAX_CELLS

MAX_BOX_SIDE = 4096
MAX_BOXES, MAX_STRUCTURES = 100_000, 10_000
"""In one scene, counting each copy."""
_COLOR = re.compile(r"\bcolor_[0-9a-f]{6}\b", re.IGNORECASE)
"""Looking a colour up would add it to the world's blocks, and a scene is read on a worker."""


class BlockNames:
    """Checks the blocks that a scene names, each once."""

    def __init__(self, blocks: BlockIds, report: ProblemReport, may_be_missing: bool) -> None:
        self._blocks = blocks
        self._report = report
        # A disabled plugin has already been reported, and the game runs without its blocks.
        self._kind: ProblemKind = "warning" if may_be_missing else "error"
        self._errors: dict[str, str] = {}

    def name(self, written: str, key: KeyPath) -> str:
        """The block's full name."""
        if _COLOR.fullmatch(written):
            return written.lower()
        try:
            return self._blocks.states[typed_block(self._blocks, written.strip())[0]].type.name
        except BadValueError as error:
            self._report.add(key, str(error), self._kind)
            return written

    def check_mix(self, written: str, key: KeyPath) -> None:
        if written not in self._errors:
            try:
                Mix.parse(self._blocks, _COLOR.sub("air", written))
                self._errors[written] = ""
            except BadValueError as error:
                self._errors[written] = str(error)
        if self._errors[written]:
            self._report.add(key, self._errors[written], self._kind)


def read_blocks(
    tables: Sequence[tuple[KeyPath, dict[str, Any]]], files: FileLookup, names: BlockNames, report: ProblemReport
) -> tuple[BlocksSpec, ...]:
    """The usable ones, in the file's order."""
    specs: list[BlocksSpec] = []
    counts = {"blocks": 0, "structures": 0}
    for key, given in tables:
        errors, kind = report.errors, str(key[0])
        spec = _box(given, key, names, report) if kind == "blocks" else _structure(given, key, files, report)
        if report.errors > errors:
            continue
        copies, most = spec.repeat.total if spec.repeat else 1, MAX_BOXES if kind == "blocks" else MAX_STRUCTURES
        if counts[kind] + copies > most:
            report.add(key, f"That makes {counts[kind] + copies:,} [[{kind}]] with copies, and {most:,} is the most.")
        else:
            counts[kind] += copies
            specs.append(spec)
    # TOML keeps no order between two lists.
    return tuple(sorted(specs, key=lambda spec: report.line_of(spec.key)) if all(counts.values()) else specs)


def with_later_tables(
    objects: Sequence[ObjectSpec], blocks: Sequence[BlocksSpec], report: ProblemReport
) -> list[ObjectSpec]:
    """Tells each prop that carves where it is among the boxes and structures."""

    def placed(spec: PropSpec) -> PropSpec:
        earlier = bisect(blocks, report.line_of(spec.key), key=lambda each: report.line_of(each.key)) if blocks else 0
        return spec if spec.later_tables == len(blocks) - earlier else replace(spec, later_tables=len(blocks) - earlier)

    return [placed(spec) if isinstance(spec, PropSpec) and spec.carve else spec for spec in objects]


def _box(given: dict[str, Any], key: KeyPath, names: BlockNames, report: ProblemReport) -> BoxSpec:
    errors, table = report.errors, validate_table(BoxTable, given, key, report)
    x, y, z = (sorted(pair) for pair in zip(table.from_, table.to, strict=True))
    repeat = _repeat(table.repeat, table.from_, key, report)
    spec = BoxSpec(key, (x[0], y[0], z[0]), (x[1], y[1], z[1]), table.block.strip(), repeat)
    if report.errors == errors:
        rise = int(repeat.step[1]) * (repeat.count[1] - 1) if repeat else 0
        heights = {"from": [table.from_[1]], "to": [table.to[1]], "repeat": [y[0] + rise, y[1] + rise]}
        if outside := next(((name, y) for name, ys in heights.items() for y in ys if not 0 <= y < HEIGHT), None):
            message = f"Blocks lie from y = 0 to y = {HEIGHT - 1}, so y = {outside[1]:,} is out of range."
            report.add((*key, outside[0]), message)
        elif max(spec.size) > MAX_BOX_SIDE or math.prod(spec.size) > MAX_CELLS:
            size = " x ".join(f"{side:,}" for side in spec.size)
            limit = f"{MAX_BOX_SIDE:,} blocks a side, and {MAX_CELLS:,} in all"
            report.add((*key, "to"), f"This box is {size}, and the most is {limit}. Check its corners.")
    if table.block:
        names.check_mix(spec.block, (*key, "block"))
    return spec


def _structure(given: dict[str, Any], key: KeyPath, files: FileLookup, report: ProblemReport) -> StructureSpec:
    table = validate_table(StructureTable, given, key, report)
    if table.sink and len(table.position) == 3 and not table.level_ground:
        report.add((*key, "sink"), "It counts only at [x, z] or with level_ground. Lower y instead.", "warning")
    file = files.structure(table.file, (*key, "file")) if table.file else Path()
    if file.suffix.lower() in (".glb", ".gltf"):
        report.add((*key, "file"), "A glTF model is not made of blocks. Put it under [[props]], as `model`.")
    repeat = _repeat(table.repeat, table.position, key, report)
    return StructureSpec(key, file, table.position, table.rotation, table.sink, table.level_ground, table.carve, repeat)


def _repeat(table: RepeatTable | None, position: Coordinates, key: KeyPath, report: ProblemReport) -> RepeatSpec | None:
    if table is not None and any(step % 1 for step in table.step):
        report.add((*key, "repeat", "step"), "Blocks repeat by whole numbers of blocks.")
    return read_repeat(table, position, key, report)
