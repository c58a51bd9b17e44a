"""What is kept about each dropped item, in arrays by the row of its Body."""

import numpy as np

from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, DroppedItem, Prop, Transform
from ecsworld.components.items import Stack
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows, column
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.items.api import Items
from ecsworld.maths import Array
from ecsworld.physics.sweep import Box
from ecsworld.scene.entities.open_scene import OpenScene

_WATCHED = DroppedItem, Body, Transform, Prop


class DropTable(Rows):
    kinds = column(np.int64)
    """Indices into `samples`."""
    counts = column(np.int64)
    limits = column(np.int64)
    """The most that a stack holds, or 0 while the item's plugin is missing."""
    ready_at = column(np.float64)
    retry_at = column(np.float64)
    """When it is next offered to the players near it."""
    pulled_by = column(np.int64)
    pulled_at = column(np.float64)
    unmerged = column(np.bool_)
    """Whether it has moved or changed since it last looked for others of its kind."""
    unchecked = column(np.bool_)
    """Whether it may be inside a block."""
    afloat = column(np.bool_)
    wet_height = column(np.float64)
    """Where it began its last step, if that was in a liquid, or else NaN."""
    is_prop = column(np.bool_)
    is_apart = column(np.bool_)
    """Whether it never merges."""

    def __init__(self, world: World, bodies: Bodies, items: Items, store: Store) -> None:
        super().__init__()
        self._world, self.bodies, self._items, self._store = world, bodies, items, store
        self.rows: Array = np.zeros(0, np.int64)
        """Those that are dropped items."""
        self.plain_rows = self.rows
        """Those of them that have no Prop."""
        self.samples: list[Stack] = []
        """One item of each kind. Stacks of a kind may merge."""
        self.version = 0
        """Differs whenever an item has come, gone or changed."""
        self._kind_of: dict[tuple[str, int], tuple[int, int]] = {}
        self._row_of: dict[Entity, int] = {}
        self._items_version: object = None
        self.assigned: dict[Entity, None] = {}
        self._touched = set(store.holders.get(DroppedItem, ()))
        store.watch(_WATCHED, self._touched)

    def update(self) -> bool:
        """Takes in what has changed. Returns whether there are any dropped items."""
        if self._row_of and (version := self._items.version) != self._items_version:
            self._items_version, self._kind_of, self.samples = version, {}, []
            self._touched.update(self._row_of)
        if self._touched or self.assigned:
            self._touched.update(self.assigned)
            self.assigned.clear()
            self._link()
        return bool(self._row_of)

    def within(self, region: Box) -> Array:
        rows = self.bodies.within(region)
        rows = rows[rows < len(self.live)]
        found: Array = rows[self.live[rows]]
        return found

    def item(self, row: int) -> DroppedItem:
        return self._world.get(self.bodies.entity(row), DroppedItem)

    def set_count(self, row: int, count: int) -> None:
        """With 0, it is despawned."""
        dropped = self.item(row)
        self.counts[row] = count
        if (stack := dropped.stack.with_count(count)) is None:
            self.live[row] = False
            self._world.despawn(self.bodies.entity(row))
        else:
            dropped.stack = stack

    def close(self) -> None:
        self._store.unwatch(_WATCHED, self._touched)

    def _link(self) -> None:
        before = {entity: self._row_of.pop(entity) for entity in self._touched & self._row_of.keys()}
        entities = self._store.matching([DroppedItem, Body, Transform], [], self._touched)
        self._touched.clear()
        if not before and not entities:
            return
        if not self._kind_of:
            self._items_version = self._items.version
        self.reserve(len(self.bodies.table.live))
        self.live[list(before.values())] = False
        for entity in entities:
            row = self._row_of[entity] = self.bodies.table.row_of[entity]
            dropped = self._world.get(entity, DroppedItem)
            self.kinds[row], self.limits[row] = self._kind(dropped.stack)
            self.counts[row], self.ready_at[row] = dropped.stack.count, dropped.ready_at
            self.live[row], self.unmerged[row], self.retry_at[row] = True, True, 0
            self.is_prop[row] = self._world.try_get(entity, Prop) is not None
            self.is_apart[row] = self.is_prop[row] or self._is_placed(entity)
            if before.get(entity) != row:
                body = self._world.get(entity, Body)
                self.afloat[row], self.wet_height[row] = body.floats and body.in_liquid, np.nan
                self.pulled_by[row], self.unchecked[row] = 0, True
        self.rows = np.flatnonzero(self.live)
        self.plain_rows = self.rows[~self.is_prop[self.rows]]
        self.version += 1

    def _is_placed(self, entity: Entity) -> bool:
        """A scene or a plugin's setup makes it again or takes it away, and would take what had merged into it."""
        scene = self._world.try_resource(OpenScene)
        in_scene = scene is not None and scene.anchor_of(entity) in scene.specs
        return in_scene or entity in self._world.resource(PluginRegistry).respawned

    def _kind(self, stack: Stack) -> tuple[int, int]:
        if (known := (stack.key or stack.item, stack.wear)) not in self._kind_of:
            sample = self._items.renamed(stack)
            name = sample.key or sample.item
            if (name, stack.wear) not in self._kind_of:
                limit = self._items[name].max_stack if name in self._items else 0
                self._kind_of[name, stack.wear] = len(self.samples), limit
                self.samples.append(sample.with_count(1) or sample)
            self._kind_of[known] = self._kind_of[name, stack.wear]
        return self._kind_of[known]
