"""Holds items back from an encoded collection, so that one which cannot be read does not cost the rest."""

from collections.abc import Collection
from typing import Any

from ecsworld.serialization.kinds import COLLECTIONS, MAPPINGS

HELD = "$held"


def is_held(saved: Any) -> bool:
    return isinstance(saved, dict) and HELD in saved


def items_of(saved: Any) -> tuple[str, list[Any]] | None:
    """Its class's name and its items, which for a mapping are pairs. None if it is no collection."""
    if isinstance(saved, list):
        return "list", saved
    if not isinstance(saved, dict):
        return None
    tag = next((key[1:] for key in saved if key[:1] == "$"), None)
    if tag is None:
        return "dict", [list(pair) for pair in saved.items()]
    # A tuple's items have their meaning from their places.
    sound = tag in (*COLLECTIONS, *MAPPINGS) and tag != "tuple" and isinstance(saved[f"${tag}"], list)
    return (tag, saved[f"${tag}"]) if sound else None


def with_items(saved: Any, tag: str, items: list[Any]) -> Any:
    """A collection like saved."""
    return items if tag == "list" else {**(saved if f"${tag}" in saved else {}), f"${tag}": items}


def hold_back(saved: Any, tag: str, items: list[Any], places: Collection[int]) -> tuple[Any, dict[str, Any]]:
    """The collection without the items at those places, and what put_back needs."""
    rest = [item for place, item in enumerate(items) if place not in places]
    return with_items(saved, tag, rest), {HELD: [[place, items[place]] for place in sorted(places)], "of": tag}


def put_back(saved: Any, held: dict[str, Any]) -> Any:
    """None if they came from another kind of collection."""
    if (found := items_of(saved)) is None or found[0] != held.get("of"):
        return None
    items = list(found[1])
    for place, item in held[HELD]:
        items.insert(place, item)
    return with_items(saved, found[0], items)
