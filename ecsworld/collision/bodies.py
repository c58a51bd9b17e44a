"""Where each Body is, and what physics keeps about it, in arrays beside its packed fields."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ecsworld.collision.block_grid import ChangedRegions
from ecsworld.collision.kernels.crowd import CROWD, GHOSTS, GRID_SCALE, PROPS, PUSH, SOUND, STATE, BodyColumns, Crowd
from ecsworld.collision.kernels.waking import find_awake
from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Body, Collider, DroppedItem, NavAgent, Player, Prop, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.packed.table import PackedTable
from ecsworld.ecs.rows import Rows, column
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.jit_calls import with_fixed_types
from ecsworld.maths import Array, Vec3
from ecsworld.physics.spatial_hash import ENTRY_FIELDS, LAYER, SpatialHash, empty_grid, query_region, update_entries
from ecsworld.physics.sweep import Box

_WATCHED = Body, Transform, Player, NavAgent, Prop, DroppedItem
_INPUTS = "width", "height", "velocity", "gravity", "step_height", "floats", "on_ground"
"""The fields that wake a body when they are written."""
_BLOCK_REACH = np.array([-1.01] * 3 + [1.01] * 3)
"""A liquid's surface depends on the cells around it."""
_PROP_REACH = _BLOCK_REACH / 100
_REGIONS_PER_SLEEPER = 8
"""With more changes than this, stepping every sleeper is cheaper than finding those near them."""
_NO_REGIONS = np.zeros((0, 6)), np.zeros(0, np.bool_)
_find_awake = with_fixed_types(find_awake)


@dataclass(frozen=True, slots=True)
class Foothold:
    """The triangle that a rider stands on, in a part that is skinned or morphed and so has no single motion."""

    platform: int
    """Its row in the PrimitiveTable."""
    vertices: tuple[int, ...]
    corners: tuple[Vec3, ...]
    """Where they were drawn in the last frame."""


class Bodies(Rows):
    """Extra columns for the packed Bodies: an entity has the same row in both. Crowd describes most of them."""

    transform_rows = column(np.int64, fill=-1)
    feet = column(np.float64, 3)
    trails = column(np.float64, 2, 3)
    asleep = column(np.bool_)
    grounds = column(np.int64)
    rides = column(np.int64, fill=-1)
    states = column(STATE)
    boxes = column(np.float64, 6)
    waits = column(np.uint8)
    is_item = column(np.bool_)
    """A dropped item makes no sound, enters no zone, and is in no creature's way."""
    sounds = column(SOUND)
    push_list = column(PUSH)
    _links = column(np.int64, ENTRY_FIELDS)
    _found = column(np.int64)
    _awake = column(np.int64)

    def __init__(self, world: World) -> None:
        super().__init__()
        self._world, self._store, self.space = world, world.resource(Store), world.resource(CollisionSpace)
        self.table, self.transforms = _table(self._store, Body), _table(self._store, Transform)
        self.table.extension = self
        self.reserve(len(self.table.live))
        self.sound_count = self.push_count = 0
        """How many of each the last step listed."""
        self.footholds: dict[Entity, Foothold] = {}
        self._grid = empty_grid()
        self._touched = set(self.table.row_of)
        self._store.watch(_WATCHED, self._touched)
        self._changed_blocks = ChangedRegions()
        self.space.blocks.readers.append(self._changed_blocks)
        self._props_seen = self.space.table.version

    def __len__(self) -> int:
        return len(self.table)

    def crowd(self) -> Crowd:
        grid = SpatialHash(*self._grid, self._links, self.boxes, GRID_SCALE)
        width, height = self.table.arrays[:2]
        return Crowd(
            grid, self.transform_rows, self.feet, self.trails, width.values, height.values, self.asleep, self.grounds,
            self.rides, self.states, self._found,
        )  # fmt: skip

    def columns(self) -> BodyColumns:
        return BodyColumns(*[array.values for array in self.table.arrays])

    def follow_entities(self) -> None:
        """Takes in the components that have come and gone."""
        self.space.update()
        if self._touched or self.space.props.changed_owners:
            self._link_entities()

    def update(self) -> tuple[Array, Entity | None]:
        """Takes in all that has changed. Returns the rows that are awake, and any body that is outside the world."""
        self.follow_entities()
        position, fields = self.transforms.by_name["position"], self.table.by_name
        position.collect()
        fields["velocity"].collect()
        awake, written = self._awake[: self.table.end], tuple([fields[name].changed for name in _INPUTS])
        count, outside = _find_awake(self.crowd(), position.values, written, *self._changed_regions(), awake)
        return awake[:count], None if outside < 0 else self.entity(outside)

    def entity(self, row: int) -> Entity:
        return Entity(self.table.entities.item(row))

    def set_noclip(self, entity: Entity, noclip: bool) -> None:
        """Whether a player's Body passes through everything."""
        row, flags = self.table.row_of[entity], self.states["noclip"]
        if flags[row] != noclip:
            flags[row], self.asleep[row] = noclip, False

    def within(self, region: Box) -> Array:
        """The rows of the bodies that touched a region in the last step."""
        count = query_region(
            *self._grid, self._links, self.boxes, np.array(region, np.float64), self._found, GRID_SCALE
        )
        return self._found[:count].copy()

    def in_ball(self, centre: Vec3, radius: float) -> dict[Entity, float]:
        """With the distance from the centre to each one's box."""
        self.update()
        width, height = (array.values for array in self.table.arrays[:2])
        rows = self.within([*(centre - radius), *(centre + radius)])
        half = np.column_stack([width[rows], height[rows], width[rows]]) / 2
        offsets = np.abs(self.feet[rows] + half * (0, 1, 0) - tuple(centre))
        distances = np.linalg.norm(np.maximum(offsets - half, 0), axis=1)
        inside = distances <= radius
        return dict(zip(self.table.entities[rows[inside]].tolist(), distances[inside].tolist(), strict=True))

    def pushes(self) -> list[tuple[Entity, Entity, Vec3, Vec3]]:
        """For each body that a prop stopped in the last step: it, the prop, about where, and the velocity taken."""
        found, shapes = [], self.space.props.shapes
        for row, wall, x, z in self.push_list[: self.push_count].tolist():
            if self.transform_rows[row] >= 0 and (speed := (x * x + z * z) ** 0.5):
                width, height = (array.values.item(row) for array in self.table.arrays[:2])
                point, box = Vec3(*self.feet[row]) + Vec3(x, 0, z) * (width / 2 / speed), self.space.table.boxes[wall]
                point.y = (max(point.y, box[1]) + min(point.y + height, box[4])) / 2
                found.append((self.entity(row), Entity(shapes["prop"].item(wall)), point, Vec3(x, 0, z)))
        return found

    def release(self, row: int) -> None:
        self._unlink(row)
        self.states[row], self.waits[row] = 0, 0

    def close(self) -> None:
        self.table.extension = None
        self._store.unwatch(_WATCHED, self._touched)
        self.space.blocks.remove_reader(self._changed_blocks)

    def _unlink(self, row: int) -> None:
        self.transform_rows[row], self.boxes[row], self.asleep[row], self.rides[row] = -1, np.nan, False, -1
        update_entries(*self._grid, self._links, self.boxes, np.array([row], np.int64), GRID_SCALE)

    def _link_entities(self) -> None:
        changed, row_of = self.space.props.changed_owners, self.table.row_of
        entities = sorted(self._store.matching([Body], [], self._touched | changed))
        self._touched.clear()
        changed.clear()
        linked = []
        for entity in entities:
            row, transform = row_of[entity], self.transforms.row_of.get(entity, -1)
            if transform < 0:
                self._unlink(row)
            else:
                linked.append((row, transform, *self._nature(entity)))
        if not linked:
            return
        rows, transforms, is_player, is_agent, is_prop, is_solid, is_item = np.array(linked, np.int64).T.copy()
        new = rows[self.transform_rows[rows] < 0]
        # Feet that match no position make the next search place it.
        self.feet[new], self.boxes[new], self.grounds[new], self.rides[new] = np.nan, np.nan, -1, -1
        self.transform_rows[rows], self.asleep[rows], self.is_item[rows] = transforms, False, is_item
        # Like an agent, a dropped item passes through agents. In the layer of props, no passing creature wakes it.
        flags = {"is_player": is_player, "is_agent": is_agent | is_item, "is_prop": is_prop, "is_solid": is_solid}
        for name, values in flags.items():
            self.states[name][rows] = values
        self.states["noclip"][rows] &= is_player > 0
        self.states["spreading"][rows] *= (is_solid > is_agent) & (is_prop > 0)
        others = np.where(is_prop | is_item, PROPS, GHOSTS)
        self._links[rows, LAYER] = np.where((is_player | is_agent | is_solid) > is_item, CROWD, others)
        update_entries(*self._grid, self._links, self.boxes, rows, GRID_SCALE)

    def _nature(self, entity: Entity) -> tuple[bool, bool, bool, bool, bool]:
        """Whether it is a player, an agent, a prop or a prop's parent, a solid one, and a dropped item."""
        components = self._store.components
        own, children = components[entity], self._world.children(entity)
        props = [held for held in (own, *map(components.__getitem__, children)) if Prop in held]
        is_solid = any(Collider not in held or held[Collider].shape != "none" for held in props)
        return Player in own, NavAgent in own, bool(props) and Player not in own, is_solid, DroppedItem in own

    def _changed_regions(self) -> tuple[Array, Array]:
        """Where blocks and props have changed, and for each whether only a creature has, which pushes no prop."""
        props, seen, self._props_seen = self.space.table, self._props_seen, self.space.table.version
        if not self._changed_blocks and props.version == seen:
            return _NO_REGIONS
        blocks, asleep = self._changed_blocks.take(), self.asleep[: self.table.end]
        if not (sleepers := np.count_nonzero(asleep)):
            return _NO_REGIONS
        rows = props.changed_since(seen).nonzero()[0]
        if len(rows) + len(blocks) > _REGIONS_PER_SLEEPER * sleepers + 64:
            asleep[:] = False
            return _NO_REGIONS
        if len(on_props := (self.grounds[: self.table.end] >= 0).nonzero()[0] if len(rows) else rows):
            asleep[on_props] &= props.stamps[self.grounds[on_props]] <= seen
        rows = rows[props.transform_rows.take(rows) >= 0]
        regions, for_ghosts = props.boxes.take(rows, 0) + _PROP_REACH, self.space.props.shapes["owner"][rows] != 0
        if np.count_nonzero(for_ghosts):
            # A creature may lift a player too.
            for player in self.table.row_of.keys() & self._store.holders.get(Player, ()):
                asleep[self.table.row_of[player]] = False
        if len(blocks):
            regions = np.concatenate([blocks + _BLOCK_REACH, regions])
            for_ghosts = np.concatenate([np.zeros(len(blocks), np.bool_), for_ghosts])
        return regions, for_ghosts


def _table(store: Store, kind: Any) -> PackedTable:
    table = store.table(kind)
    assert table is not None
    return table
