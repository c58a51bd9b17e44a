"""Carries edits made in the game over to a version of the scene that was saved outside it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ecsworld.scene.family import Member
from ecsworld.scene.matching import matches
from ecsworld.scene.rewriting import add_member, remove_member, set_value
from ecsworld.scene.spawning import members
from ecsworld.scene.spec import Scene


def merge(base: Scene, ours: Scene, theirs: Scene) -> tuple[str, bool]:
    """Their text with what ours changed in base, and whether all of that fitted. Where both changed a key, they win."""
    old, mine, other = members(base), members(ours), members(theirs)
    origins = matches(old, mine)
    in_ours = {was: mine[index] for index, was in origins.items()}
    in_theirs = {was: other[index] for index, was in matches(old, other).items()}
    text, complete, removed = theirs.text, True, []
    for index, before in enumerate(old):
        our, their = in_ours.get(index), in_theirs.get(index)
        if our is not None and our.written == before.written:
            continue
        if their is None:
            complete &= our is None
        elif our is None and their.written == before.written:
            removed.append(their)
        elif our is None:
            complete = False
        else:
            for name in dict.fromkeys([*our.written, *before.written]):
                was, wanted, now = (member.written.get(name) for member in (before, our, their))
                if wanted in (was, now):
                    continue
                if now != was or (wanted is None and name not in ("position", "rotation", "scale")):
                    complete = False
                else:
                    text = set_value(text, their.key, name, _default(name, our) if wanted is None else wanted)
    added = [member for index, member in enumerate(mine) if index not in origins]
    text = with_added(theirs, [(str(member.key[0]), member.written) for member in added], text)
    return without(text, removed), complete


def with_added(scene: Scene, tables: Iterable[tuple[str, Mapping[str, Any]]], text: str | None = None) -> str:
    """text is the scene's own, or one with as many props and lights."""
    counts, text = Counter(props=len(scene.props), lights=len(scene.lights)), scene.text if text is None else text
    for kind, table in tables:
        text = add_member(text, kind, counts[kind], table)
        counts[kind] += 1
    return text


def without(text: str, unwanted: Iterable[Member]) -> str:
    # From the last, so that the others keep their numbers.
    for key in sorted((member.key for member in unwanted), reverse=True):
        text = remove_member(text, key)
    return text


def _default(name: str, member: Member) -> object:
    return {"position": [0] * len(member.position), "rotation": 0, "scale": 1}[name]
