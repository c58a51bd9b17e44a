"""Three-way merge of the game's edits with a version of the scene that another program has saved."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ecsworld.scene.editing.rewriting import add_object, remove_object, set_value
from ecsworld.scene.matching import match_objects
from ecsworld.scene.spec import ObjectSpec, Scene


def merge(base: Scene, ours: Scene, theirs: Scene) -> tuple[str, bool]:
    """Applies the changes from base to ours to their text, and says whether all applied. In a conflict they win."""
    old, mine, other = base.objects, ours.objects, theirs.objects
    origins = match_objects(old, mine)
    in_ours = {was: mine[index] for index, was in origins.items()}
    in_theirs = {was: other[index] for index, was in match_objects(old, other).items()}
    text, complete, removed = theirs.text, True, []
    for index, before in enumerate(old):
        our, their = in_ours.get(index), in_theirs.get(index)
        if our is not None and our.raw_table == before.raw_table:
            continue
        if their is None:
            complete &= our is None
        elif our is None and their.raw_table == before.raw_table:
            removed.append(their)
        elif our is None:
            complete = False
        else:
            for name in dict.fromkeys([*our.raw_table, *before.raw_table]):
                was, wanted, now = (spec.raw_table.get(name) for spec in (before, our, their))
                if wanted in (was, now):
                    continue
                if now != was or (wanted is None and name not in ("position", "rotation", "scale")):
                    complete = False
                else:
                    text = set_value(text, their.key, name, _default(name, our) if wanted is None else wanted)
    added = [spec for index, spec in enumerate(mine) if index not in origins]
    text = add_objects(theirs, [(str(spec.key[0]), spec.raw_table) for spec in added], text)
    return remove_objects(text, removed), complete


def add_objects(scene: Scene, tables: Iterable[tuple[str, Mapping[str, Any]]], text: str | None = None) -> str:
    """Appends props, entities or lights to the scene's text, or to another text with as many of each."""
    counts, text = Counter(spec.key[0] for spec in scene.objects), scene.text if text is None else text
    for kind, table in tables:
        text = add_object(text, kind, counts[kind], table)
        counts[kind] += 1
    return text


def remove_objects(text: str, unwanted: Iterable[ObjectSpec]) -> str:
    # Last first, so that the others keep their indices.
    for key in sorted((spec.key for spec in unwanted), reverse=True):
        text = remove_object(text, key)
    return text


def _default(name: str, spec: ObjectSpec) -> object:
    return {"position": [0] * len(spec.position), "rotation": 0, "scale": 1}[name]
