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
}
_LOCATIONS: dict[type[tables.Table], str] = {
    tables.SceneTable: "at the top of the file, before the first [table]",
    tables.WorldTable: "under [world]",
    tables.PlayerTable: "under [player]",
    tables.PropTable: "under [[props]]",
    tables.MaterialTable: "in a prop's material = { ... }",
    tables.AnimationTable: "in a prop's animation = { ... }",
    tables.LightTable: "under [[lights]]",
}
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
    "props": ("models", "objects", "entities"),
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
                report.add((*key, *path), f"This key is needed. {owner.model_fields[str(path[-1])].description}")
        elif error["type"] == "model_type":
            report.add((*key, *path), str(expected("a table, such as { key = value }", error["input"])))
        else:
            report.add((*key, *path), str(error.get("ctx", {}).get("error", error["msg"])))
    invalid = {error["loc"][0] for error in errors if error["loc"]}
    usable: dict[str, Any] = {k: v for k, v in given.items() if k not in invalid} if isinstance(given, dict) else {}
    placeholders = {
        name: "?" for name, field in model.model_fields.items() if field.is_required() and name not in usable
    }
    return model.model_validate(usable | placeholders).model_copy(update=dict.fromkeys(placeholders, ""))


@lru_cache(maxsize=256)
def unknown_key_message(name: str, model: type[tables.Table]) -> str:
    known = model.model_fields
    locations = [location for other, location in _LOCATIONS.items() if name in other.model_fields]
    if locations:
        return f"There is no such key here. It belongs {' or '.join(locations)}."
    meant = next((word for word, others in _SYNONYMS.items() if word in known and name.lower() in others), name)
    return f"There is no such key.{suggestion(meant, known)}"
