"""Gives a saved child's key to the child that a hook has spawned in its place, as the scene was spawned."""

from collections.abc import Iterable

from ecsworld.core.hook_children import HookChild
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.saves.entities.keys import EntityKeys
from ecsworld.saves.entities.records import Records
from ecsworld.serialization.value_types import Fields

HOOK_CHILD = HookChild.__name__


def hook_parent(records: Records, key: str) -> Fields | None:
    """The saved reference to its parent, if a hook made it."""
    link = (records.get(key, "Parent") or {}).get("entity") if HOOK_CHILD in records.of.get(key, ()) else None
    return link if isinstance(link, dict) and isinstance(link.get("$entity"), str) else None


def adopt_hook_children(world: World, records: Records, entity_keys: EntityKeys, keys: Iterable[str]) -> set[str]:
    """Returns the keys that it has given. They must be ones that have not been loaded."""
    links = {key: link for key in keys if (link := hook_parent(records, key)) is not None}
    by_parent: dict[str, list[str]] = {}
    for key in reversed(links):  # Of those with one slot the newest, as in HookChildren.by_slot.
        by_parent.setdefault(links[key]["$entity"], []).append(key)
    parents, adopted = [key for key in by_parent if key not in links], set[str]()
    for parent in parents:
        found: dict[Entity, dict[str, Entity]] = {}
        for key in by_parent.get(parent, ()) if world.alive(entity_keys.entities.get(parent, Entity(-1))) else ():
            if not isinstance(above := entity_keys.resolve(links[key]), int):
                continue
            if above not in found:
                found[above] = world.resource(EntityStash).hook_children.by_slot(above)
            child = found[above].get(str((records.get(key, HOOK_CHILD) or {}).get("slot")))
            if child is not None and child not in entity_keys.keys:
                entity_keys.move_key(key, child)
                adopted.add(key)
                parents.append(key)
    return adopted
