"""The props near one region's bodies, as Rapier bodies that follow them and that nothing can push."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from pyglm import glm

from ecsworld.core.time import STEP
from ecsworld.maths import Array, Quat, Vec3
from ecsworld.rigid_bodies.boxes import bounds_of, touching, touching_any
from ecsworld.rigid_bodies.land import BlockTiles
from ecsworld.rigid_bodies.library import rapier
from ecsworld.rigid_bodies.obstacle_props import ObstacleProp, ObstacleProps
from ecsworld.rigid_bodies.space import RapierSpace
from ecsworld.rigid_bodies.table import NO_ROWS

_MAX_SPEED, _MIN_TELEPORT = 60.0, 1.5
"""A prop that exceeds both this speed and this distance has teleported, and carries nothing along."""
_LAST_BIT = 1e-5


@dataclass(slots=True)
class Obstacle:
    handle: rapier.RigidBodyHandle
    body: rapier.RigidBody
    identity: Hashable
    box: Array
    position: Vec3
    rotation: Quat
    goal: tuple[Vec3, Quat]


class Obstacles:
    """Each is known by its key in ObstacleProps."""

    def __init__(self, space: RapierSpace, land: BlockTiles, props: ObstacleProps) -> None:
        self._space, self._land, self._props = space, land, props
        self._all: dict[int, Obstacle] = {}
        self._keys: dict[int, int] = {}
        """By row in the PrimitiveTable."""
        self.moving: dict[int, Obstacle] = {}
        self._postponed = NO_ROWS
        """Rows that move or deform, and that no body reaches. Following them would cost Python on every frame."""
        self.disturbed: list[Array] = []
        """The bounds of those that have come, gone or started to move. The region wakes the bodies there."""

    def add_within(self, box: list[float]) -> None:
        """For a new tile."""
        if len(rows := self._props.within(box)):
            rows = np.setdiff1d(rows, np.append(self._postponed, list(self._keys)).astype(np.int64))
            deforms = np.array([self._props.deforms(row) for row in rows.tolist()], np.bool_)
            self._postponed = np.append(self._postponed, rows[deforms])
            self._refresh(rows[~deforms].tolist(), [], 0.0)

    def add_reached(self, reaches: Array, lag: float) -> None:
        if len(self._postponed) and len(rows := touching_any(self._props.table.boxes, self._postponed, reaches)):
            self._postponed = np.setdiff1d(self._postponed, rows)
            self._refresh(rows.tolist(), [], lag)

    def concerned(self, rows: Array, bounds: Array) -> Array:
        """Those of some changed rows that are obstacles here, or are within the bounds of the region's tiles."""
        if len(self._postponed):
            self._postponed = np.setdiff1d(self._postponed, rows, assume_unique=True)
        near = touching(self._props.table.boxes[rows], bounds)
        return rows.compress(near | np.isin(rows, list(self._keys)) if self._keys else near)

    def update(self, rows: Array, reaches: Array, lag: float) -> None:
        """Follows changes to some rows. lag is how many seconds the moves are spread over."""
        reached = touching_any(self._props.table.boxes, rows, reaches)
        distant = np.setdiff1d(rows, reached, assume_unique=True)
        self._postponed = np.append(self._postponed, distant)
        self._refresh(reached.tolist(), sorted(self._keys.keys() & distant.tolist()), lag)

    def drop_distant(self) -> None:
        for key in [key for key, obstacle in self._all.items() if not self._is_near(obstacle.box)]:
            self._remove(key)
        self._keys = {row: key for row, key in self._keys.items() if key in self._all}

    def advance(self, lag: float) -> None:
        """Props move once a frame, and steps come at another rate. Each step takes its share, for an even speed."""
        part = min(STEP / max(lag, STEP) + _LAST_BIT, 1.0)
        for key, obstacle in list(self.moving.items()):
            position, rotation = obstacle.goal
            if (obstacle.position, obstacle.rotation) == obstacle.goal:
                del self.moving[key]  # After this step, which stops it.
            elif part < 1 and not _is_close(obstacle, _LAST_BIT):
                position = Vec3(glm.mix(obstacle.position, position, part))
                rotation = Quat(glm.slerp(obstacle.rotation, rotation, part))
            obstacle.position, obstacle.rotation = position, rotation
            obstacle.body.set_next_kinematic_position(self._pose(position, rotation))

    def _refresh(self, rows: list[int], distant: list[int], lag: float) -> None:
        left, wanted = [self._keys.pop(row) for row in (*rows, *distant) if row in self._keys], dict[int, list[int]]()
        for row in rows:
            if (key := self._props.key_of(row)) is not None:
                wanted.setdefault(key, []).append(row)
        for key in left:
            if key not in wanted:
                self._remove(key)
        for key, members in wanted.items():
            self._follow(key, self._props.describe(key), bounds_of(self._props.table.boxes[members]), lag)
            self._keys.update(dict.fromkeys(members, key))

    def _follow(self, key: int, solid: ObstacleProp | None, box: Array, lag: float) -> None:
        obstacle = self._all.get(key)
        if solid is not None and obstacle is not None and _can_follow(obstacle, solid, lag):
            obstacle.goal, obstacle.box = (solid.position, solid.rotation), box
            if key not in self.moving and not _is_close(obstacle, 1e-9):
                obstacle.body.body_type = rapier.RigidBodyType.KINEMATIC_POSITION_BASED
                self.moving[key] = obstacle
                self.disturbed.append(box)
            return
        self._remove(key)
        if solid is not None and (shape := solid.make_shape()) is not None:
            pose = solid.position, solid.rotation
            handle, body = self._space.add_obstacle(solid.prop, shape, self._pose(*pose))
            self._all[key] = Obstacle(handle, body, (solid.prop, solid.form), box, *pose, pose)
            self.disturbed.append(box)

    def _remove(self, key: int) -> None:
        if (obstacle := self._all.pop(key, None)) is not None:
            self.moving.pop(key, None)
            self._space.remove_obstacle(obstacle.handle)
            self.disturbed.append(obstacle.box)

    def _is_near(self, box: Array) -> bool:
        return bool(np.isfinite(box).all()) and next(self._land.tiles_in(box.tolist()), None) is not None

    def _pose(self, position: Vec3, rotation: Quat) -> rapier.Isometry3:
        return rapier.Isometry3(self._space.local(np.array(position)), (rotation.x, rotation.y, rotation.z, rotation.w))


def _can_follow(obstacle: Obstacle, solid: ObstacleProp, lag: float) -> bool:
    is_near = glm.distance(obstacle.position, solid.position) <= max(_MAX_SPEED * lag, _MIN_TELEPORT)
    return is_near and obstacle.identity == (solid.prop, solid.form)


def _is_close(obstacle: Obstacle, tolerance: float) -> bool:
    position, rotation = obstacle.goal
    turn = math.hypot(*tuple(rotation * glm.conjugate(obstacle.rotation))[1:])
    return glm.distance(position, obstacle.position) + turn < tolerance
