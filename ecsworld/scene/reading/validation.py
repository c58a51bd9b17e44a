"""Validates one table against its pydantic model, reports the invalid keys and keeps the valid ones."""

from functools import lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError

from ecsworld.files.toml.scanner import KeyPath
from ecsworld.scene.problems import MAX_ERRORS, ProblemReport
from ecsworld.scene.reading import tables
from ecsworld.serialization.messages import expected, suggestion

T = TypeVar("T", bound=tables.Table)

_SUB_TABLES: dict[str | int, type[tables.Table]] = {
    "material": tables.MaterialTable,
    "animation": tables.AnimationTable,
    "repeat": tables.RepeatTable,
    "scatter": tables.ScatterTable,
}
_LOCATIONS: dict[type[tables.Table], str] = {
    tables.SceneTable: "at the top of the file, before the first [table]",
    tables.WorldTable: "under [world]",
    tables.PlayerTable: "under [player]",
    tables.PropTable: "under [[props]]",
    tables.MaterialTable: "in a prop's material = { ... }",
    tables.AnimationTable: "in a prop's animation = { ... }",
    tables.LightTable: "under [[lights]]",
    tables.EntityTable: "under [[entities]]",
    tables.BoxTable: "under [[blocks]]",
    tables.StructureTable: "under [[structures]]",
    tables.RepeatTable: "in repeat = { ... }",
    tables.ScatterTable: "in scatter = { ... }",
}
_PLACEHOLDERS = {"from": [0, 0, 0], "to": [0, 0, 0]}
"""For the needed keys that are not text."""
# Words from other tools that are spelled nothing like ours.
_SYNONYMS = {
    "model": ("file", "path", "mesh", "src", "gltf", "glb"),
    "position": ("location", "translation"),
    "rotation": ("yaw",),
    "height": ("size",),
    "sink": ("offset", "depth", "bury"),
    "opacity": ("alpha",),
    "emissive": ("glow",),
    "intensity": ("brightness", "strength"),
    "range": ("radius", "distance"),
    "requires": ("plugins",),
    "props": ("models", "objects"),
    "file": ("model", "path", "src", "schematic"),
    "from": ("min", "start"),
    "to": ("max", "end"),
    "block": ("blocks", "type", "material", "fill"),
    "step": ("spacing", "offset"),
    "spacing": ("distance", "gap"),
    "blocks": ("boxes", "fills"),
    "structures": ("schematics",),
    "player": ("camera",),
}


def validate_table(model: type[T], given: object, key: KeyPath, report: ProblemReport) -> T:
    """Returns the table without its invalid keys, so that the caller can go on checking the others."""
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        if failure.error_count() > MAX_ERRORS:  # Listing them would take a kilobyte each.
            report.abort(key, f"It has {failure.error_count():,} keys that are unknown or wrong.")
        errors = failure.errors(include_url=False)
    unknown = [error["loc"] for error in errors if error["type"] == "extra_forbidden"]
    for error in errors:
        path = error["loc"]
        owner = _SUB_TABLES[path[0]] if len(path) > 1 else model
        if error["type"] == "extra_forbidden":
            report.add((*key, *path), unknown_key_message(str(path[-1]), owner))
        elif error["type"] == "missing":
            siblings = [str(other[-1]) for other in unknown if other[:-1] == path[:-1]]
            if not any(repr(path[-1]) in unknown_key_message(sibling, owner) for sibling in siblings):
                report.add((*key, *path), f"This key is needed. {owner.by_key()[str(path[-1])].description}")
        elif error["type"] == "model_type":
            report.add((*key, *path), str(expected("a table, such as { key = value }", error["input"])))
        else:
            report.add((*key, *path), str(error.get("ctx", {}).get("error", error["msg"])))
    invalid = {error["loc"][0] for error in errors if error["loc"]}
    usable: dict[str, Any] = {k: v for k, v in given.items() if k not in invalid} if isinstance(given, dict) else {}
    fields = dict(zip(model.by_key(), model.model_fields, strict=True))
    missing = [key for key, field in model.by_key().items() if field.is_required() and key not in usable]
    table = model.model_validate(usable | {key: _PLACEHOLDERS.get(key, "?") for key in missing})
    return table.model_copy(update={fields[key]: "" for key in missing if key not in _PLACEHOLDERS})


@lru_cache(maxsize=256)
def unknown_key_message(name: str, model: type[tables.Table]) -> str:
    known = model.by_key()
    meant = next((word for word, others in _SYNONYMS.items() if word in known and name.lower() in others), name)
    locations = [location for other, location in _LOCATIONS.items() if name in other.by_key()]
    if locations and meant == name:
        return f"There is no such key here. It belongs {' or '.join(locations)}."
    return f"There is no such key.{suggestion(meant, known)}"
