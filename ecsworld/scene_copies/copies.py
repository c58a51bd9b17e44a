"""The resource that holds a scene's copies, and applies a plan to them."""

from collections import deque
from collections.abc import Collection, Container
from time import perf_counter
from typing import Any

import numpy as np

from ecsworld.components import Transform
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.scene.entities.changes import update_object
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.removed import RemovedCopies
from ecsworld.scene.spec import ObjectSpec
from ecsworld.scene_copies.absence import bring_back, looks_differ, put_away
from ecsworld.scene_copies.events import CopiesChanged, CopiesChanging
from ecsworld.scene_copies.groups import FIELDS, NOBODY, CopyGroup, as_copy
from ecsworld.scene_copies.placing.layouts import CopyLayout
from ecsworld.scene_copies.placing.planner import CopyPlan
from ecsworld.scene_copies.spawning import spawn_rows
from ecsworld.scene_copies.transforms import give_field


class SceneCopies:
    def __init__(self, world: World, opened: OpenScene, store: Store) -> None:
        self._world, self._opened, self._store = world, opened, store
        self.groups: dict[Entity, CopyGroup] = {}
        """By anchor. One stays while its table may return to the scene."""
        self.owners: dict[Any, CopyGroup] = {}
        """By copy, including those that are despawned or put away."""
        self.linked: set[Entity] = set()
        """The copies that have saved data, or that saved data refers to. The save fills it."""
        self.outdated: deque[tuple[Entity, ObjectSpec, ObjectSpec]] = deque()
        """Copies whose components have yet to follow an edit, each with its old and its new spec."""
        self._touched: set[Entity] = set()
        self._watching = False
        opened.anchor_of = lambda entity: group.anchor if (group := self.owners.get(entity)) else entity

    def close(self) -> None:
        self._store.unwatch([Transform], self._touched)

    def living(self, anchor: Entity) -> list[Entity]:
        group = self.groups.get(anchor)
        return [] if group is None else list(filter(self._world.alive, group.entities.tolist()))

    def nearest(self, group: CopyGroup, place: Array) -> Entity | None:
        """The living copy that the scene puts nearest to a place in their parent's space."""
        order = np.linalg.norm(group.given["position"] - place, axis=1).argsort()
        return next(filter(self._world.alive, group.entities[order].tolist()), None)

    def apply(self, plan: CopyPlan) -> None:
        """The plan must be of the scene that the anchors match."""
        specs, world = self._opened.specs, self._world
        anchors = {spec.key: entity for entity, spec in specs.items()}
        named = {spec.name: entity for entity, spec in specs.items() if spec.name is not None}
        changes = []
        for spec in self._opened.scene.objects if self._opened.scene else ():
            if spec.copied and (anchor := anchors.get(spec.key)) is not None and world.alive(anchor):
                group, layout = self._group_for(anchor, spec), plan.layouts[spec.key]
                parent = NOBODY if spec.parent is None else named[spec.parent]
                changes.append((group, spec, layout, parent))
        self._begin_changes()
        # Children first, so that each is put away by itself, and may return by itself.
        for group, _, layout, parent in reversed(changes):
            if group.layout is not layout or group.parent_anchor != parent:
                stays = np.isin(group.ids, layout.ids) & (group.parent_anchor == parent)
                self._put_away(group, np.flatnonzero(~stays))
        for group, spec, layout, parent in changes:
            old, group.spec = group.spec, spec
            if looks_differ(old, spec):
                before, after = as_copy(old), as_copy(spec)
                self.outdated.extend((entity, before, after) for entity in self.living(group.anchor))
                group.rows_changed()
            if group.layout is not layout or group.parent_anchor != parent:
                self._lay_out(group, old, layout, parent)
        for anchor in self.groups.keys() - specs.keys() - self._opened.removed.objects.keys():
            self._forget(self.groups.pop(anchor))
        if not self.outdated:
            world.emit(CopiesChanged())

    def update_outdated(self, deadline: float) -> None:
        while self.outdated and perf_counter() < deadline:
            entity, old, new = self.outdated.popleft()
            if self._world.alive(entity):
                update_object(self._world, entity, old, new)
            if not self.outdated:
                self._world.emit(CopiesChanged())

    def remove_tables(self, leaving: Container[Entity]) -> None:
        """Puts away the copies of tables that are leaving the scene, or whose parents are."""
        groups = [it for it in self.groups.values() if it.anchor in leaving or it.parent_anchor in leaving]
        if groups:
            self._begin_changes()
        # A group is made after its parent's, unless an edit has given it another.
        for group in sorted(groups, key=self._depth, reverse=True):
            self._put_away(group, np.arange(len(group.ids)))
            group.layout = None

    def note_despawned(self, at_start: bool = False) -> None:
        """A copy that has gone with its parent is not noted, since it comes back if that does."""
        world = self._world
        for entity in self.owners.keys() & self._touched:
            group = self.owners[entity]
            if (row := group.row_of(entity)) is None:
                continue
            number, parent = group.ids.item(row), group.parents.item(row)
            if world.alive(entity):
                group.removed.despawned.discard(number)
            elif parent == NOBODY or world.alive(parent):
                (group.gone_at_start if at_start else group.removed.despawned).add(number)
        self._touched.clear()

    def shift(self, group: CopyGroup, rows: Array, offsets: Array) -> None:
        """Moves copies from their planned places, other than those that the game has moved."""
        if group.layout is not None:
            give_field(self._world, group, rows, "position", group.layout.position[rows] + offsets, group.spec)

    def _group_for(self, anchor: Entity, spec: ObjectSpec) -> CopyGroup:
        if anchor not in self.groups:
            saved = self._opened.removed_copies
            removed = saved.pop(anchor, None) or saved.pop(spec.key, None) or RemovedCopies()
            self.groups[anchor] = CopyGroup(anchor, spec, removed)
        if not self._watching:
            self._store.watch([Transform], self._touched)
            self._watching = True
        return self.groups[anchor]

    def _begin_changes(self) -> None:
        self.update_outdated(np.inf)
        self.note_despawned()
        self._world.emit(CopiesChanging())

    def _depth(self, group: CopyGroup) -> int:
        depth = 0
        while group.parent_anchor in self.groups and depth < len(self.groups):
            group, depth = self.groups[group.parent_anchor], depth + 1
        return depth

    def _put_away(self, group: CopyGroup, rows: Array) -> None:
        def is_scenes(entity: Entity) -> bool:
            return entity in self.owners or entity in self._opened.specs

        if len(rows):
            self._disown(put_away(self._world, group, rows, is_scenes, self.linked))

    def _lay_out(self, group: CopyGroup, old: ObjectSpec, layout: CopyLayout, parent_anchor: Entity) -> None:
        """Every row of the group must be in the layout."""
        world, order = self._world, layout.ids.argsort()
        staying = order[layout.ids.searchsorted(group.ids, sorter=order)]
        for name in FIELDS:
            give_field(world, group, np.arange(len(staying)), name, getattr(layout, name)[staying], old)
        entities, parents = np.full(len(layout), NOBODY), np.full(len(layout), parent_anchor)
        entities[staying] = group.entities
        wanted = ~np.isin(layout.ids, [*group.removed.despawned, *group.gone_at_start])
        if parent_anchor in self.groups:
            parents = self.groups[parent_anchor].entities[layout.parent_rows]
        if parent_anchor != NOBODY:
            alive = np.array([world.alive(parent) for parent in parents.tolist()], bool)
            wanted &= alive | np.isin(layout.ids, list(group.removed.detached))
        wanted[staying] = False
        returning = np.flatnonzero(wanted & np.isin(layout.ids, list(group.absent))).tolist()
        absent = [group.absent.pop(layout.ids.item(row)) for row in returning]
        entities[returning], wanted[returning] = [each.entity for each in absent], False
        group.set_rows(layout.ids, entities, parents, {name: getattr(layout, name).copy() for name in FIELDS})
        group.layout, group.parent_anchor = layout, parent_anchor
        for row, each in zip(returning, absent, strict=True):
            bring_back(world, group, row, each)
        # Spawning is no reason to look at them in note_despawned, unless a hook despawns one at once.
        spawn_rows(world, group, np.flatnonzero(wanted), self.owners)
        self._touched -= self._store.holders.get(Transform, set())

    def _forget(self, group: CopyGroup) -> None:
        self._disown([*group.entities.tolist(), *(absent.entity for absent in group.absent.values())])
        for absent in group.absent.values():
            self._world.resource(EntityStash).discard(absent.bundle)

    def _disown(self, entities: Collection[Entity]) -> None:
        for entity in entities:
            self.owners.pop(entity, None)
