"""Holds items back from an encoded collection, so that the rest can load when some cannot be decoded."""

from collections.abc import Collection
from typing import Any

from ecsworld.serialization.value_types import COLLECTIONS, MAPPINGS, Fields, tag_of


def is_held(saved: Any) -> bool:
    """Whether a kept value is a set of held items, and not a whole value."""
    return isinstance(saved, dict) and "$held" in saved


def items_of(saved: Any) -> tuple[str, list[Any]] | None:
    """An encoded collection's tag and items, which for a mapping are pairs. None if it is no collection."""
    if isinstance(saved, list):
        return "list", saved
    if not isinstance(saved, dict):
        return None
    if (tag := tag_of(saved)) is None:
        return "dict", [list(pair) for pair in saved.items()]
    # Removing one of a tuple's items would change the meaning of the others.
    divisible = tag in (*COLLECTIONS, *MAPPINGS) and tag != "tuple" and isinstance(saved[f"${tag}"], list)
    return (tag, saved[f"${tag}"]) if divisible else None


def with_items(saved: Any, tag: str, items: list[Any]) -> Any:
    """The encoded collection with these items in place of its own."""
    return items if tag == "list" else {**(saved if f"${tag}" in saved else {}), f"${tag}": items}


def hold_back(saved: Any, tag: str, items: list[Any], indices: Collection[int]) -> tuple[Any, Fields]:
    """Returns the collection without the items at those indices, and the held items for put_back."""
    rest = [item for index, item in enumerate(items) if index not in indices]
    return with_items(saved, tag, rest), {"$held": [[index, items[index]] for index in sorted(indices)], "of": tag}


def put_back(saved: Any, held: Fields) -> Any:
    """The collection with the held items in it again. None if they came from another type of collection."""
    if (found := items_of(saved)) is None or found[0] != held.get("of"):
        return None
    items = list(found[1])
    for index, item in held["$held"]:
        items.insert(index, item)
    return with_items(saved, found[0], items)
