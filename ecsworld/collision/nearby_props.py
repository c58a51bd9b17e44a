"""The props near one body: their shapes, depenetration, and whether one below it is still loading."""

import math

import numpy as np

from ecsworld.collision.colliders import Colliders, PropShape
from ecsworld.collision.open_space import solids_of
from ecsworld.components import Body, Player, Prop
from ecsworld.components.bodies import BodyState
from ecsworld.components.player import FollowsPlayer
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Vec3
from ecsworld.physics.depenetration import MAX_ESCAPE_DISTANCE, nearest_free_position, push_out
from ecsworld.physics.shapes import CollisionShapes
from ecsworld.physics.space import UP, CollisionSpace
from ecsworld.physics.sweep import Box, standing_box
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable

UNKNOWN_REACH = 128.0
"""How far from its origin a prop may reach, before scaling, while its size is not known."""
MAP_DISTANCE = 50_000.0
"""A prop whose origin is this far away may be in map coordinates, and so be drawn anywhere."""
_MAX_LIFT = 0.25
"""How far a creature or a crate may lift what stands on it."""
_STOREY_HEIGHT = 4.0
_RETRY_STEPS = 30
"""Fixed steps before a body that found no way out looks again."""


class NearbyProps:
    def __init__(self, world: World, entity: Entity, body: Body) -> None:
        self._world, self._entity, self._body = world, entity, body
        self._colliders, self._table = world.resource(Colliders), world.resource(PrimitiveTable)
        self._ignored = {entity}
        if world.try_get(entity, Player) is not None:
            self._ignored.update(camera for camera, _ in world.query(FollowsPlayer))

    def ignore(self, entity: Entity) -> None:
        self._ignored.add(entity)

    def near(self, feet: Vec3, motion: Vec3, margin: float) -> list[PropShape]:
        box = standing_box(tuple(feet), self._body.width, self._body.height)
        low = [box[axis] + min(motion[axis], 0.0) - margin for axis in range(3)]
        high = [box[axis + 3] + max(motion[axis], 0.0) + margin for axis in range(3)]
        return self._colliders.within(low + high, self._ignored)

    def space(self, solids: list[PropShape]) -> CollisionSpace:
        shapes = CollisionShapes(solid.shape for solid in solids)
        return CollisionSpace(solids_of(self._world).boxes, shapes, self._body.width, self._body.height)

    def distance_to(self, feet: Vec3, solid: PropShape) -> float:
        """From the feet to a solid's bounds, along the axis where that is greatest."""
        box: Box = self._table.boxes[solid.shape.key].tolist()
        return max(max(box[axis] - feet[axis], feet[axis] - box[axis + 3]) for axis in range(3))

    def is_carried_by(self, solid: PropShape) -> bool:
        """Whether it can carry this body. Two props with bodies that carried each other would fly off together."""
        return not (self._is_prop() and self._has_body(solid))

    def depenetrate(self, feet: Vec3, state: BodyState) -> Vec3:
        """A position at which the body is inside no prop. An overlapping prop with a Body is ignored instead."""
        solids, around, state.around = self.near(feet, Vec3(), 0.0), state.around, {}
        if not solids:
            return feet
        for solid in solids:
            if solid.prop not in self._ignored and self._has_body(solid):
                feet = self._resolve_body_overlap(feet, solid)
        solids = [solid for solid in solids if solid.prop not in self._ignored]
        enclosed = False
        for solid in solids:
            key = solid.prop, solid.shape.key
            box = state.around[key] = self._table.boxes[solid.shape.key].tolist()
            # A body cannot walk into a closed mesh, so only one that is new or has just moved can enclose it.
            if key not in around or math.dist(box, around[key]) > self._body.width / 2:
                enclosed = enclosed or self._encloses(solid, feet)
        overlap = self.space(solids).overlap(feet)
        state.stuck = max(state.stuck - 1, 0)
        if (overlap is None and not enclosed) or state.stuck:
            return feet
        if overlap is not None and not enclosed:
            pushed = push_out(self.space(self.near(feet, Vec3(), 2 * self._body.height)), feet, overlap)
            if pushed is not None:
                return pushed
        blockers = [s for s in solids if self.space([s]).overlap(feet) or self._encloses(s, feet)]
        free = self._find_free_position(feet, blockers)
        state.stuck = _RETRY_STEPS * (free is None)
        return feet if free is None else free

    def may_be_above_loading_prop(self, feet: Vec3) -> bool:
        """Whether a solid prop that is not built yet may turn out to be under the body."""
        world = self._world
        builder, transforms = world.resource(PropBuilder), world.resource(Transforms)
        fresh = (it for it in builder.changed if world.try_get(it, Prop) and not world.try_get(it, Placement))
        for group in (fresh, *builder.waiting.values()):
            for prop in group:
                row = transforms.row_of.get(prop)
                if row is not None and not transforms.dirty[row]:
                    x, _, z = transforms.origins[row].tolist()
                    reach = UNKNOWN_REACH * max(np.abs(transforms.bases[row]).max(), 1.0)
                    if reach < math.hypot(x - feet.x, z - feet.z) < MAP_DISTANCE:
                        continue
                if self._colliders.shape_of(prop) != "none" and self._ignored.isdisjoint(self._colliders.lineage(prop)):
                    return True
        return False

    def _resolve_body_overlap(self, feet: Vec3, solid: PropShape) -> Vec3:
        """A prop with a Body may lift this one a little, but never pushes it sideways, which could put it inside a
        wall.
        """
        alone = self.space([solid])
        if alone.overlap(feet) is None and not self._encloses(solid, feet):
            return feet
        if not self._is_prop():
            raised, _ = self.space(self.near(feet, UP * _MAX_LIFT, 0.0)).cast(feet, UP * _MAX_LIFT)
            if alone.overlap(raised) is None and not self._encloses(solid, raised):
                return alone.cast(raised, feet - raised)[0]
        self.ignore(solid.prop)
        return feet

    def _find_free_position(self, feet: Vec3, blockers: list[PropShape]) -> Vec3 | None:
        solids, keys = self.near(feet, Vec3(), MAX_ESCAPE_DISTANCE), {solid.shape.key for solid in blockers}
        everything = self.space(solids)

        def is_free(place: Vec3) -> bool:
            return everything.overlap(place) is None and not any(self._encloses(solid, place) for solid in blockers)

        return nearest_free_position(
            self.space([solid for solid in solids if solid.shape.key not in keys]), feet, is_free
        )

    def _encloses(self, solid: PropShape, feet: Vec3) -> bool:
        centre = feet + UP * (self._body.height / 2)
        if self.distance_to(centre, solid) >= 0:
            return False
        box = self._table.boxes[solid.shape.key]
        reach = math.dist(box[:3], box[3:])
        if not CollisionShapes([solid.shape]).encloses(centre, reach):
            return False
        # A room looks like the inside of a closed mesh, but has a floor of the same model under it.
        below = [other.shape for other in self.near(feet, UP * -_STOREY_HEIGHT, 0.0) if other.prop == solid.prop]
        floor = CollisionShapes(below).ray(centre, UP * -_STOREY_HEIGHT)
        return floor is None or floor.back_face

    def _is_prop(self) -> bool:
        family = (self._entity, *self._world.children(self._entity))
        shown = any(self._world.try_get(member, Prop) is not None for member in family)
        return shown and self._world.try_get(self._entity, Player) is None

    def _has_body(self, solid: PropShape) -> bool:
        return any(self._world.try_get(member, Body) is not None for member in self._colliders.lineage(solid.prop))
