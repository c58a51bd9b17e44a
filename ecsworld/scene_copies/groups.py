"""The state of one table's copies."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ecsworld.components import Name
from ecsworld.core.stash import StashedEntities
from ecsworld.ecs.entity import Entity
from ecsworld.maths import Array
from ecsworld.scene.entities.removed import DetachedChild, RemovedCopies
from ecsworld.scene.entities.spawning import built_in_components
from ecsworld.scene.spec import LightSpec, ObjectSpec, PropSpec
from ecsworld.scene_copies.placing.layouts import CopyLayout

FIELDS = {"position": 3, "rotation": 4, "scale": 3}
"""Those of a Transform, each with its length."""
NOBODY = Entity(0)


@dataclass(slots=True, eq=False)
class AbsentCopy:
    """A copy that an edit has taken out of the scene, kept in case it returns."""

    entity: Entity
    bundle: StashedEntities
    spec: ObjectSpec
    given: dict[str, Array]
    parent: Entity
    detached: list[DetachedChild]
    has_data: bool


@dataclass(slots=True, eq=False)
class CopyGroup:
    """The arrays have a row for each copy that the scene has now, whether or not the game has despawned it."""

    anchor: Entity
    spec: ObjectSpec
    removed: RemovedCopies
    layout: CopyLayout | None = None
    parent_anchor: Entity = NOBODY
    ids: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    entities: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    """NOBODY for one that was never spawned."""
    parents: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    given: dict[str, Array] = field(default_factory=lambda: {name: np.zeros((0, n)) for name, n in FIELDS.items()})
    """What each field of its Transform is unless the game has changed it."""
    version: int = 0
    """Goes up when the rows or the spec change."""
    absent: dict[int, AbsentCopy] = field(default_factory=dict)
    """By id, oldest first."""
    gone_at_start: set[int] = field(default_factory=set)
    """The ids that a handler of Started despawned. It does so at every start, so that is not saved."""
    overridden: dict[Hashable, dict[int, Array]] = field(default_factory=dict)
    """The game's values of a Transform's field that an edit has replaced, by the field and its former keys."""
    _order: Array | None = None

    def set_rows(self, ids: Array, entities: Array, parents: Array, given: dict[str, Array]) -> None:
        self.ids, self.entities, self.parents, self.given = ids, entities, parents, given
        self.rows_changed()

    def keep_rows(self, rows: Array) -> None:
        given = {name: values[rows] for name, values in self.given.items()}
        self.set_rows(self.ids[rows], self.entities[rows], self.parents[rows], given)

    def rows_changed(self) -> None:
        self._order, self.version = None, self.version + 1

    def row_of(self, entity: Entity) -> int | None:
        if self._order is None:
            self._order = self.entities.argsort(kind="stable")
        place = self.entities.searchsorted(entity, sorter=self._order)
        row = self._order.item(place) if place < len(self._order) else None
        return row if row is not None and self.entities.item(row) == entity else None

    def id_of(self, entity: Entity) -> int:
        if (row := self.row_of(entity)) is not None:
            return int(self.ids[row])
        return next(number for number, absent in self.absent.items() if absent.entity == entity)


def as_copy(spec: ObjectSpec) -> ObjectSpec:
    """The spec of one copy, without its place. Its Transform is final, so nothing is left to fit."""
    changes: dict[str, Any] = {"copied": False, "parent": None, "position": (0.0, 0.0, 0.0)}
    if isinstance(spec, LightSpec):
        return replace(spec, direction=spec.direction and (0.0, 0.0, -1.0), **changes)
    changes |= {"height": None} if isinstance(spec, PropSpec) else {}
    return replace(spec, rotation=(0.0, 0.0, 0.0), scale=(1.0, 1.0, 1.0), **changes)


def templates_of(spec: ObjectSpec) -> dict[type, Any]:
    """What each copy starts with, beside its Transform and Parent. Some are the spec's own, so copy them to spawn."""
    name = [] if spec.name is None else [Name(spec.name)]
    return {type(it): it for it in (*name, *built_in_components(as_copy(spec)), *getattr(spec, "components", ()))}
