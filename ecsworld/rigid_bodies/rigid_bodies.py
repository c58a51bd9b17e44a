"""RigidBodies: follows what the game does to the components, and gives the results of each step back to them."""

import copy

import numpy as np

from ecsworld.components import Body, Parent, Primitive, Prop, RigidBody, Transform
from ecsworld.components.rigid_bodies import Motion, motion_of
from ecsworld.core.faults import Faults
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.packed.table import table_of
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.props.assets import Models
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement
from ecsworld.rigid_bodies.events import Collided
from ecsworld.rigid_bodies.library import import_problem
from ecsworld.rigid_bodies.obstacle_props import is_free
from ecsworld.rigid_bodies.poses import TransformSync
from ecsworld.rigid_bodies.region import RigidRegion
from ecsworld.rigid_bodies.shapes import BodyShape, Outline, Outlines
from ecsworld.rigid_bodies.simulation import Simulation
from ecsworld.rigid_bodies.table import NO_REGION, NO_ROWS, RigidTable

DENSITY = 200.0
"""Kilograms in a block, for a body with no mass of its own: about that of a wooden crate."""
_WATCHED = Parent, Body, Placement, Transform, Prop


class RigidBodies:
    def __init__(self, world: World) -> None:
        self._world, self._store = world, world.resource(Store)
        transforms = self._store.table(Transform)
        assert transforms is not None
        self.table = RigidTable()
        self._poses = TransformSync(self.table, transforms)
        self._outlines = Outlines(world.resource(Models))
        self._simulation: Simulation | None = None
        self._motions: dict[Entity, Motion] = {}
        self._touched: set[Entity] = set()
        """Entities whose shape may have changed, or that may have started or stopped being simulated."""
        self._unplaced: dict[int, None] = {}
        """Rows that have a new shape, and are in no region yet."""
        self._moved = NO_ROWS
        self._shows_blend = False
        self._import_failed = False

    @property
    def is_empty(self) -> bool:
        return not self._motions

    def swept_boxes(self, *, moved_only: bool = False) -> tuple[Array, Array, Array]:
        """The simulated entities, and their bounds at the start and the end of the last fixed step, as (n, 6).

        A teleport is no motion: both are then the new bounds.
        """
        table = self.table
        rows = self._moving() if moved_only else np.flatnonzero(table.transform_rows >= 0)
        return table.motions.entities[rows], table.last_boxes.take(rows, axis=0), table.boxes.take(rows, axis=0)

    def add(self, entity: Entity, rigid: RigidBody) -> None:
        if table_of(motion_of(rigid)) is not None:  # Each needs a velocity of its own.
            self._world.add(entity, copy.copy(rigid))
            return
        if self._simulation is None and not self._import_failed:
            self._start()
        self._motions[entity] = motion_of(rigid)
        self.table.motions.attach(entity, self._motions[entity])  # type: ignore[arg-type]
        self.touch(entity)

    def remove(self, entity: Entity) -> None:
        if (motion := self._motions.pop(entity, None)) is not None:
            self._take_out(self.table.motions.row_of[entity])
            self.table.motions.detach(entity, motion)  # type: ignore[arg-type]
            if not self._motions:
                self._stop()

    def touch(self, entity: Entity) -> None:
        if self._simulation is not None:
            self._touched.add(entity)

    def close(self) -> None:
        for entity in list(self._motions):
            self.remove(entity)

    def measured_row(self, entity: Entity) -> int | None:
        """Its row, up to date. That waits for its model. None if it is not simulated."""
        if self._simulation is None or not is_free(self._world, entity):
            return None
        if self._world.try_get(entity, Prop) is not None:
            self._world.resource(PropBuilder).ensure_built(entity)
        if (row := self.table.motions.row_of.get(entity)) is None:
            return None
        is_edited, self.table.edits.changed[row] = self.table.edits.changed[row], 0
        if is_edited or entity in self._touched or self._poses.is_scaled(row):
            self._touched.discard(entity)
            self._measure([entity])
        elif self._poses.is_moved(row):
            self._teleport(np.array([row]))
        return row if row in self.table.shapes else None

    def step(self, reports: bool) -> list[Collided]:
        if (simulation := self._simulation) is None:
            return []
        self._take_changes(self._poses.flagged())
        self._take_velocities()
        if len(rows := self._moving()):
            if self._shows_blend:
                self._poses.write(rows)
            self.table.forget_motion(rows)
        self._place(only_started=True)
        self._moved, hits = simulation.step(reports)
        self._shows_blend = False
        if len(self._moved):
            self._poses.write(self._moved)
        return hits

    def show(self, blend: float) -> None:
        """Puts the Transforms of moving bodies part of the way through the last step."""
        if len(self._moved) and (blend < 1 - 1e-6 or self._shows_blend):
            self._take_changes(self._poses.flagged())
            self._poses.write(self._moving(), blend)
            self._shows_blend = True

    def end_frame(self, dt: float) -> None:
        """New bodies join only now, when any prop that was spawned with them is known to be built or loading."""
        if self._simulation is not None:
            transforms = self._world.resource(Transforms)
            self._take_changes(transforms.states[: self._poses.transforms.end] if transforms.any_changed else None)
            self._place(only_started=False)
            self._simulation.props_moved(dt)

    def _start(self) -> None:
        if (problem := import_problem()) is not None:
            self._import_failed = True
            self._world.resource(Faults).error(problem)
        else:
            self._simulation = Simulation(self._world, self.table)
            self._store.watch(_WATCHED, self._touched)

    def _stop(self) -> None:
        if self._simulation is not None:
            self._simulation.close()
            self._store.unwatch(_WATCHED, self._touched)
            self._touched.clear()
        self._simulation, self._moved = None, NO_ROWS

    def _moving(self) -> Array:
        return self._moved.compress(self.table.transform_rows[self._moved] >= 0) if len(self._moved) else NO_ROWS

    def _take_changes(self, transform_flags: Array | None) -> None:
        table = self.table
        moved, scaled = (NO_ROWS, NO_ROWS) if transform_flags is None else self._poses.written(transform_flags)
        if len(scaled) or table.has_edits():
            self._touched.update(
                table.motions.entities[np.union1d(scaled, np.flatnonzero(table.edits.changed))].tolist()
            )
            table.edits.changed[:] = 0
        if self._touched:
            entities = sorted(self._touched & self._motions.keys())
            self._touched.clear()
            self._measure(entities)
        if len(moved):
            self._teleport(moved[table.transform_rows[moved] >= 0])

    def _take_velocities(self) -> None:
        table = self.table
        if table.has_new_velocities():
            rows = np.flatnonzero((table.velocities.changed | table.spins.changed) * table.motions.live)
            table.velocities.changed[:] = table.spins.changed[:] = 0
            table.limit_velocities(rows)
            for row in rows[table.regions[rows] != NO_REGION].tolist():
                region = self._region_of(row)
                region.space.send_velocity(row)
                region.wake(row)

    def _teleport(self, rows: Array) -> None:
        placed = rows[self.table.regions[rows] != NO_REGION]
        for row in placed.tolist():
            self._region_of(row).wake_in(self.table.boxes[row])
        self._poses.read(rows, are_new=False)
        for row in placed.tolist():
            self._region_of(row).space.send_pose(row)
            self._region_of(row).wake(row)
        assert self._simulation is not None
        self._simulation.regions.place(placed)

    def _measure(self, entities: list[Entity]) -> None:
        table, rows = self.table, []
        for entity in entities:
            row, rigid = table.motions.row_of[entity], self._world.get(entity, RigidBody)
            if (shape := self._shape_of(entity, rigid)) is None:
                self._take_out(row)
                continue
            mass, surface = rigid.mass or shape.volume * DENSITY, (rigid.friction, rigid.bounce)
            at = self._poses.transforms.row_of[entity]
            last = table.shapes.get(row), table.masses[row], table.surfaces.get(row), table.transform_rows[row]
            if last != (shape, mass, surface, at) or self._poses.is_moved(row) or self._poses.is_scaled(row):
                self._take_out(row)
                table.set_shape(row, shape, mass, at)
                table.surfaces[row], self._unplaced[row] = surface, None
                self._poses.link(row, at)
                rows.append(row)
        if rows:
            self._poses.read(np.array(rows), are_new=True)

    def _shape_of(self, entity: Entity, rigid: RigidBody) -> BodyShape | None:
        at = self._poses.transforms.row_of.get(entity)
        if at is None or not is_free(self._world, entity) or (outline := self._outline_of(entity)) is None:
            return None
        try:
            return outline.shape(rigid.shape, self._poses.scale_of(at))
        except BadValueError as error:
            self._world.resource(Faults).error(f"The RigidBody of entity {entity} stays still: {error}.")
            return None

    def _outline_of(self, entity: Entity) -> Outline | None:
        """None while its model loads."""
        if self._world.try_get(entity, Prop) is None:
            return self._outlines.block
        if (placement := self._world.try_get(entity, Placement)) is None or not placement.built:
            return None
        shown = [part for child, part in placement.primitives.items() if self._world.get(child, Primitive).visible]
        return self._outlines.of(placement.asset, tuple(shown or placement.primitives.values()))

    def _take_out(self, row: int) -> None:
        if self._simulation is not None:
            self._simulation.regions.remove(row)
        self._unplaced.pop(row, None)
        self.table.clear_shape(row)

    def _place(self, *, only_started: bool) -> None:
        if self._unplaced and self._simulation is not None:
            rows = np.array([row for row in self._unplaced if not only_started or self.table.started[row]], np.int64)
            for row in rows.tolist():
                del self._unplaced[row]
            self.table.limit_velocities(rows)
            self._simulation.regions.place(rows)

    def _region_of(self, row: int) -> RigidRegion:
        assert self._simulation is not None
        return self._simulation.regions.all[self.table.regions.item(row)]
