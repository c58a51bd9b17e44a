"""The save's keys for a scene's props and lights. Each keeps its key through edits to the scene and between runs.

The save holds the tables of the scene as they were last played. On opening, they are matched with the scene's present
ones, just as two versions of the file are during play.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.stash import EntityStash, StashedEntities
from ecsworld.ecs.entity import Entity
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.saves.entities.copy_keys import COPIES, COPY, copies_by_table, is_copy_id
from ecsworld.saves.entities.records import WORLD, Records
from ecsworld.scene.entities.changes import fields_in_table
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.removed import RemovedCopies, RemovedObject
from ecsworld.scene.matching import HasTable, match_objects, same_position
from ecsworld.scene.spec import ObjectSpec

SCENE, UNNAMED = "scene:", "unnamed:"
EXISTS = "Entity"
"""The name of an empty record, for an entity that may have no other."""
TABLES = "Scene"
"""The name of the world's record that holds the scene's tables."""
DESPAWNED = "Despawned"
"""The name of an empty record that marks a prop which the game has despawned."""


def is_scene_key(key: str) -> bool:
    return key.startswith((SCENE, UNNAMED, COPY))


@dataclass(slots=True, eq=False)
class SavedTable:
    identity: str
    """Its key in the save."""
    key: KeyPath
    raw_table: dict[str, Any]
    left: int | None = None
    """The edit that took it out of the scene, if one has."""
    copied: bool = False

    @property
    def name(self) -> str | None:
        return name if isinstance(name := self.raw_table.get("name"), str) else None

    @property
    def is_whole(self) -> bool:
        """False if only its name is known."""
        return self.raw_table.keys() != {"name"}


class SceneKeys:
    """Matches the saved tables with the scene's. It is created before the scene is spawned."""

    def __init__(self, opened: OpenScene, records: Records) -> None:
        self._opened, self._records = opened, records
        self._json_tables: dict[int, tuple[object, Any]] = {}
        """Each table as JSON, by its id. The table is held so that its id is not reused."""
        saved = records.get(WORLD, TABLES)
        self.by_table = saved is None
        """Whether a key may be made from a table. Once keys have passed through edits, that could give a used one."""
        specs = opened.scene.objects if opened.scene else ()
        self._needed = {
            *records.of,
            *records.links_from_arrays(),
            *(key for each in records.of for key in records.links(each)),
        }
        tables = _tables_in(saved or {}, self._needed, specs)
        # Nothing in another scene is an edit of this one.
        same = saved is not None and opened.scene is not None and saved.get("file") == opened.scene.path.name
        present = [table for table in tables if table.left is None and same]
        absent = sorted((table for table in tables if table.left is not None or not same), key=_when_it_left)
        found = match_objects(present, specs, absent)
        tables = [*present, *absent]
        self.at_start = {specs[index].key: tables[was].identity for index, was in found.items()}
        renamed = {tables[was].name: specs[index].name for index, was in found.items() if was < len(present)}
        self.then = {table.identity: _as_renamed(table.raw_table, renamed) for table in tables if table.is_whole}
        """By key, each table as it was last played."""
        claimed = set(self.at_start.values())
        self._missing = [table for table in tables if table.identity not in claimed]
        opened.removed.edit_count = max((table.left or 0 for table in tables), default=0)
        opened.despawned = {
            specs[index].key
            for index, was in found.items()
            if records.get(tables[was].identity, DESPAWNED) is not None and same_position(tables[was], specs[index])
        }
        opened.detached = {key for key, its in self.at_start.items() if records.get(its, "Parent") is not None}
        self.copies = copies_by_table(records.of)
        """By a table's key and then by id, the keys of the copies that had records at the start."""
        self.removed_copies: dict[str, RemovedCopies] = {}

    def note_removals(self, registry: ComponentTypes) -> None:
        """Tells the scene which of the components that it still gives the game had removed."""
        opened, known = self._opened, set(registry)
        for spec in opened.scene.objects if opened.scene else ():
            for name, fields in self._records.of.get(self.at_start.get(spec.key, ""), {}).items():
                kind = registry[name] if "$removed" in fields and name in known else None
                if kind is not None and fields.get("$scene") == as_json(fields_in_table(spec, kind)):
                    opened.stripped.setdefault(spec.key, set()).add(kind)
        specs = {self.at_start.get(spec.key): spec for spec in (opened.scene.objects if opened.scene else ())}
        for table, rows in self._records.of.items():
            if COPIES in rows:
                removed = self.removed_copies[table] = self._read_removed_copies(table, specs.get(table), registry)
                if table in specs:
                    opened.removed_copies[specs[table].key] = removed

    def _read_removed_copies(self, table: str, spec: ObjectSpec | None, registry: ComponentTypes) -> RemovedCopies:
        listed, known = (self._records.get(table, COPIES) or {}).get("despawned"), set(registry)
        removed = RemovedCopies(set(filter(is_copy_id, listed if isinstance(listed, list) else ())))
        for number, key in self.copies.get(table, {}).items():
            for name, fields in self._records.of[key].items():
                kind = registry[name] if "$removed" in fields and name in known else None
                if name == "Parent":
                    removed.detached.add(number)
                elif spec and kind and fields.get("$scene") == as_json(fields_in_table(spec, kind)):
                    removed.stripped.setdefault(number, set()).add(kind)
        return removed

    def reserve_missing(self, stash: EntityStash) -> dict[Entity, str]:
        """Marks as absent the props that have saved data and are no longer in the scene. Returns their keys."""
        removed, keys = self._opened.removed, {}
        missing = [table for table in self._missing if table.identity in self._needed]
        removed.edit_count += any(table.left is None for table in missing)
        for table in sorted(missing, key=_when_it_left):
            entity = stash.reserve(bundle := StashedEntities(saved=True))
            edit, despawned = table.left or removed.edit_count, self._records.get(table.identity, DESPAWNED) is not None
            removed.objects[entity] = RemovedObject(
                table.key, table.name, table.raw_table, entity, bundle, edit, None, despawned, copied=table.copied
            )
            if table.identity in self.removed_copies:
                self._opened.removed_copies[entity] = self.removed_copies[table.identity]
            keys[entity] = table.identity
            if table.identity not in self._records.of:  # Something points at it.
                self._records.put(table.identity, EXISTS, {})
        self._missing, self._needed = [], set()
        return keys

    def record(self, keys: dict[Entity, str]) -> None:
        opened, known, self._json_tables = self._opened, self._json_tables, {}

        def row(entity: Entity, member: HasTable, left: int | None) -> list[Any]:
            plain = known.get(id(member.raw_table)) or (member.raw_table, as_json(member.raw_table))
            self._json_tables[id(member.raw_table)] = plain
            return [keys[entity], member.key[0], plain[1], left, *["copied"] * member.copied]

        rows = [row(entity, spec, None) for entity, spec in opened.specs.items()]
        absent = (each for each in opened.removed.objects.values() if keys.get(each.entity) in self._records.of)
        rows += [row(each.entity, each, each.edit) for each in absent]
        self._records.put(WORLD, TABLES, {"file": opened.scene.path.name if opened.scene else "", "tables": rows})


def as_json(table: object) -> Any:
    return json.loads(json.dumps(table, default=str))


def key_from_table(member: HasTable) -> str:
    if member.name is not None:
        return SCENE + member.name
    return UNNAMED + hashlib.sha256(json.dumps(member.raw_table, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _when_it_left(table: SavedTable) -> float:
    return float("inf") if table.left is None else table.left


def _as_renamed(raw_table: dict[str, Any], names: dict[str | None, str | None]) -> dict[str, Any]:
    parent = raw_table.get("parent")
    return raw_table | {"parent": names[parent]} if isinstance(parent, str) and parent in names else raw_table


def _tables_in(saved: dict[str, Any], needed: set[str], specs: Sequence[HasTable]) -> list[SavedTable]:
    """The saved tables. For a needed prop that has none, one is made from its key."""
    tables: dict[str, SavedTable] = {}
    for row in saved["tables"] if isinstance(saved.get("tables"), list) else ():
        match row:
            case [str(key), "props" | "lights" | "entities" as kind, dict(written), int() | None as left, *marks]:
                if key.startswith((SCENE, UNNAMED)):
                    tables[key] = SavedTable(key, (kind, 0), written, left, "copied" in marks)
    lacking = sorted(key for key in needed - tables.keys() if key.startswith((SCENE, UNNAMED)))
    known = {key_from_table(spec): spec for spec in specs} if lacking else {}
    for key in lacking:
        spec = known.get(key) or known.get(key.rpartition("#")[0])
        if key.startswith(SCENE):
            name = spec.name if spec else key.removeprefix(SCENE)
            tables[key] = SavedTable(
                key, spec.key if spec else ("props", 0), {"name": name}, None, bool(spec and spec.copied)
            )
        elif spec is not None:
            tables[key] = SavedTable(key, spec.key, as_json(spec.raw_table), None, spec.copied)
    return list(tables.values())
