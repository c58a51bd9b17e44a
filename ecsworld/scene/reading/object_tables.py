"""Reads the tables that become entities: [[props]], [[entities]] and [[lights]]."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecsworld.components import Door
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.scene.problems import ProblemReport
from ecsworld.scene.reading.block_tables import BlockNames
from ecsworld.scene.reading.components import ComponentBuilder
from ecsworld.scene.reading.file_lookup import FileLookup
from ecsworld.scene.reading.repeats import read_repeat
from ecsworld.scene.reading.tables import EntityTable, LightTable, PropTable
from ecsworld.scene.reading.validation import validate_table
from ecsworld.scene.reading.values import MAX_COPIES
from ecsworld.scene.spec import (
    AnimationSpec,
    EntitySpec,
    LightSpec,
    MaterialSpec,
    ObjectSpec,
    PropSpec,
    ScatterSpec,
    copies_per_parent,
    scatter_of,
)


class ObjectReader:
    def __init__(self, files: FileLookup, builder: ComponentBuilder, blocks: BlockNames, report: ProblemReport) -> None:
        self._files = files
        self._builder = builder
        self._blocks = blocks
        self._report = report

    def read(self, given: dict[str, Any], key: KeyPath) -> ObjectSpec:
        if key[0] == "props":
            return self._prop(given, key)
        if key[0] == "lights":
            return self._light(given, key)
        table = validate_table(EntityTable, given, key, self._report)
        spec = EntitySpec(key=key, raw_table=given, **self._fields(table, given, key))
        if any(isinstance(each, Door) for each in spec.components):
            message = "A Door swings a model, and an entity has none. Give it to a table under [[props]]."
            self._report.add((*key, "components", "Door"), message, "warning")
        return spec

    def _prop(self, given: dict[str, Any], key: KeyPath) -> PropSpec:
        table = validate_table(PropTable, given, key, self._report)
        if "height" in given and "scale" in given:
            self._report.add((*key, "scale"), "Both height and scale set the size. Remove one of them.")
        fields = self._fields(table, given, key)
        fields["model"] = self._files.model(table.model, (*key, "model")) if table.model else Path()
        if isinstance(table.height, tuple):
            fields["height_range"], fields["height"] = table.height, sum(table.height) / 2
            if "scatter" not in given:
                self._report.add((*key, "height"), "Two numbers are a range, which needs scatter. Give one number.")
        if table.material:
            fields["material"] = MaterialSpec(**dict(table.material))
        if table.animation:
            fields["animation"] = AnimationSpec(**dict(table.animation))
        return PropSpec(key=key, raw_table=given, **fields)

    def _fields(self, table: PropTable | EntityTable, given: dict[str, Any], key: KeyPath) -> dict[str, Any]:
        """A key that is not given is left out, and so takes the spec's default."""
        report, fields = self._report, {name: value for name, value in vars(table).items() if value is not None}
        if table.parent:
            if len(fields.setdefault("position", (0.0, 0.0, 0.0))) == 2:
                message = "With a parent there is no ground to rest on. Give [x, y, z], from the parent."
                report.add((*key, "position"), message)
            if table.scatter:
                report.add((*key, "scatter"), "With a parent there is no ground to scatter on. Remove one of the two.")
        if "repeat" in given and "scatter" in given:
            report.add((*key, "scatter"), "Both repeat and scatter make copies. Remove one of them.")
        if table.repeat:
            fields["repeat"] = read_repeat(table.repeat, fields.get("position", (0, 0)), key, report)
        if scatter := table.scatter:
            on = tuple(self._blocks.name(each, (*key, "scatter", "on")) for each in scatter.on)
            fields["scatter"] = ScatterSpec(scatter.count, scatter.radius, scatter.spacing, on)
        fields["components"] = self._builder.build(table.components, (*key, "components")) if table.components else ()
        return fields

    def _light(self, given: dict[str, Any], key: KeyPath) -> LightSpec:
        table = validate_table(LightTable, given, key, self._report)
        if "angle" in given and "direction" not in given:
            self._report.add((*key, "angle"), "Only a spot light has an angle. Add direction = [x, y, z].", "warning")
        fields = dict(table)
        fields["repeat"] = read_repeat(table.repeat, table.position, key, self._report)
        return LightSpec(key=key, raw_table=given, **fields)


def with_copies_marked(objects: Iterable[ObjectSpec], report: ProblemReport) -> list[ObjectSpec]:
    """Sets `copied`, and leaves out the tables whose copies there is no room for. Parents must come first."""
    marked, total = [], 0
    counts: dict[str | None, int | None] = {}
    """By name, for each table that is copied. It is None if that was left out."""
    for spec in objects:
        own = "repeat" if spec.repeat else "scatter" if scatter_of(spec) else None
        inherits = spec.parent is not None and spec.parent in counts
        if own or inherits:
            parents = counts[spec.parent] if inherits else 1
            count = None if parents is None else parents * copies_per_parent(spec)
            if count is not None and total + count > MAX_COPIES:
                message = f"That makes {total + count:,} copies in this scene, and {MAX_COPIES:,} is the most."
                report.add((*spec.key, own or "parent"), message)
                count = None
            counts[spec.name] = count
            if count is None:
                continue
            total += count
        copied = bool(own) or inherits
        marked.append(spec if spec.copied == copied else replace(spec, copied=copied))
    return marked
