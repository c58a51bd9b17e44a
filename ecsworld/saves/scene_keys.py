"""The keys of a scene's props and lights, which follow each through edits to the scene and from run to run.

The save holds the tables of the scene as they were last played. On opening, they are matched with the scene's present
ones, just as two versions of the file are during play.
"""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from ecsworld.ecs.entity import Entity
from ecsworld.resources.component_types import ComponentTypes
from ecsworld.resources.stash import Bundle, Stash
from ecsworld.saves.records import WORLD, Records
from ecsworld.scene.absence import Absent
from ecsworld.scene.matching import Written, matches, reads_the_same
from ecsworld.scene.places import Key
from ecsworld.scene.spawning import OpenScene, members
from ecsworld.scene.updating import keys_given

SCENE, UNNAMED = "scene:", "unnamed:"
TABLES = "Scene"
"""The name of the world's record that holds them."""
DESPAWNED = "Despawned"
"""The name of an empty record, which is all that such a prop has."""


def is_scenes(key: str) -> bool:
    return key.startswith((SCENE, UNNAMED))


@dataclass(slots=True, eq=False)
class SavedTable:
    identity: str
    """Its key in the save."""
    key: Key
    written: dict[str, Any]
    left: int | None = None
    """The edit that took it out of the scene, if one has."""

    @property
    def name(self) -> str | None:
        return name if isinstance(name := self.written.get("name"), str) else None


class SceneKeys:
    """Made before the scene is spawned."""

    def __init__(self, opened: OpenScene, records: Records) -> None:
        self._opened, self._records = opened, records
        self._plain: dict[int, tuple[object, Any]] = {}
        """Each table as JSON, by its id. The table is held so that its id is not reused."""
        saved = records.get(WORLD, TABLES)
        self.by_table = saved is None
        """Whether a key may be made from a table. Once keys have passed through edits, that could give a used one."""
        tables = _tables_in(saved or {}, records)
        self.then = {table.identity: table for table in tables}
        # Nothing in another scene is an edit of this one.
        same = saved is not None and opened.scene is not None and saved.get("file") == opened.scene.path.name
        present = [table for table in tables if table.left is None and same]
        absent = sorted((table for table in tables if table.left is not None or not same), key=_when_it_left)
        specs = members(opened.scene) if opened.scene else ()
        found = matches(present, specs, absent)
        tables = [*present, *absent]
        self.at_start = {specs[index].key: tables[was].identity for index, was in found.items()}
        claimed = set(self.at_start.values())
        self._missing = [table for table in tables if table.identity not in claimed]
        opened.absences.edit = max((table.left or 0 for table in tables), default=0)
        opened.despawned = {
            specs[index].key
            for index, was in found.items()
            if records.get(tables[was].identity, DESPAWNED) is not None and reads_the_same(tables[was], specs[index])
        }

    def note_removals(self, registry: ComponentTypes) -> None:
        """Tells the scene which of the components that it still gives the game had removed."""
        opened, known = self._opened, set(registry)
        for spec in members(opened.scene) if opened.scene else ():
            for name, fields in self._records.of.get(self.at_start.get(spec.key, ""), {}).items():
                kind = registry[name] if "$removed" in fields and name in known else None
                if kind is not None and fields.get("$scene") == as_json(keys_given(spec, kind)):
                    opened.stripped.setdefault(spec.key, set()).add(kind)

    def reserve_missing(self, stash: Stash) -> dict[Entity, str]:
        """Lists as absent those that the scene no longer has, if anything is saved of them. Returns their keys."""
        absences, keys = self._opened.absences, {}
        missing = [table for table in self._missing if table.identity in self._records.of]
        absences.edit += any(table.left is None for table in missing)
        for table in sorted(missing, key=_when_it_left):
            entity = stash.reserve(bundle := Bundle(saved=True))
            edit, despawned = table.left or absences.edit, DESPAWNED in self._records.of[table.identity]
            absences.members[entity] = Absent(
                table.key, table.name, table.written, entity, bundle, edit, None, despawned
            )
            keys[entity] = table.identity
        absences.forget_oldest(stash)
        self._missing = []
        return keys

    def record(self, keys: dict[Entity, str]) -> None:
        opened, known, self._plain = self._opened, self._plain, {}

        def row(entity: Entity, member: Written, left: int | None) -> list[Any]:
            plain = known.get(id(member.written)) or (member.written, as_json(member.written))
            self._plain[id(member.written)] = plain
            return [keys[entity], member.key[0], plain[1], left]

        rows = [row(entity, spec, None) for entity, spec in opened.specs.items()]
        absent = (each for each in opened.absences.members.values() if keys.get(each.entity) in self._records.of)
        rows += [row(each.entity, each, each.edit) for each in absent]
        self._records.put(WORLD, TABLES, {"file": opened.scene.path.name if opened.scene else "", "tables": rows})


def as_json(table: object) -> Any:
    return json.loads(json.dumps(table, default=str))


def key_from_table(member: Written) -> str:
    if member.name is not None:
        return SCENE + member.name
    return UNNAMED + hashlib.sha256(json.dumps(member.written, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _when_it_left(table: SavedTable) -> float:
    return float("inf") if table.left is None else table.left


def _tables_in(saved: dict[str, Any], records: Records) -> list[SavedTable]:
    """A prop that has records and no table is known by the name in its key."""
    tables: dict[str, SavedTable] = {}
    for row in saved["tables"] if isinstance(saved.get("tables"), list) else ():
        match row:
            case [str(key), "props" | "lights" as kind, dict(written), int() | None as left] if is_scenes(key):
                tables[key] = SavedTable(key, (kind, 0), written, left)
    linked = {key for each in records.of for key in records.links(each)} if not tables else ()
    for key in sorted(key for key in {*records.of, *linked} if key.startswith(SCENE) and key not in tables):
        tables[key] = SavedTable(key, ("props", 0), {"name": key.removeprefix(SCENE)})
    return list(tables.values())
