"""Slows dropped items to rest, floats them, and brings back those that are buried or have fallen out of the world."""

import numpy as np

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.teleport import teleport
from ecsworld.bodies.unburying import ground_is_ready, unbury_rows
from ecsworld.collision.physics import Physics
from ecsworld.components import Body, Transform
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.drops.table import DropTable
from ecsworld.ecs.packed.field_arrays import FieldArray
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Vec3
from ecsworld.player.start import RESCUE_DEPTH, spawn_point
from ecsworld.voxel.storage.store import VoxelStore

GROUND_GRIP, LIQUID_GRIP = 0.16, 0.06
"""The share of its speed that it loses in a step."""
STOPPED = 0.08
RISE = 1.6
"""Blocks a second, in a liquid."""
REVIEW_EVERY = 15
"""Steps between looks at all the items, if any block has changed or loaded."""
RESCUES = 8
"""In one step."""
_BESIDE = [(x, z) for far in range(3) for x, z in ((far, 0), (-far, 0), (0, far), (0, -far))][3:]


class MoveDrops:
    def __init__(self) -> None:
        self._blocks_seen = -1

    def __call__(self, world: World, dt: float) -> None:
        table = world.resource(DropTable)
        if not table.update():
            return
        bodies, rows = table.bodies, table.rows
        if world.resource(Time).step % REVIEW_EVERY == 0 and bodies.space.blocks.changes != self._blocks_seen:
            self._blocks_seen = bodies.space.blocks.changes
            table.unchecked[rows] = True
            _set_afloat(table, rows[table.afloat[rows]], False)  # The water may have risen or gone.
        if len(awake := rows[~bodies.asleep[rows]]):
            table.unmerged[awake] = True
            _slow_and_float(table, awake[table.pulled_by[awake] == 0])
            for row in awake[bodies.feet[awake, 1] < RESCUE_DEPTH][:RESCUES].tolist():
                _rescue(world, table, row)
        if len(unchecked := rows[table.unchecked[rows]]):
            _unbury(world, table, unchecked)


def _slow_and_float(table: DropTable, rows: Array) -> None:
    bodies, fields = table.bodies, table.bodies.table.by_name
    velocity, wet, rose = (
        fields["velocity"].gather(rows),
        fields["in_liquid"].values[rows],
        fields["moved"].values[rows, 1],
    )
    weightless = fields["floats"].values[rows] | (fields["gravity"].values[rows] == 0)
    grip = np.where(fields["on_ground"].values[rows], GROUND_GRIP, LIQUID_GRIP * (wet | weightless))
    velocity[:, ::2] *= 1 - grip[:, None]
    velocity[weightless, 1] *= 1 - LIQUID_GRIP
    velocity[(grip > 0) & (np.abs(velocity).max(axis=1) < STOPPED)] = 0
    wet_height = table.wet_height[rows]
    if wet.any() or table.afloat[rows].any() or not np.isnan(wet_height).all():
        rising = wet & ~weightless
        velocity[rising, 1] += (RISE - velocity[rising, 1]) * 2 * LIQUID_GRIP
        # It sleeps at the last height where it was wet, since bobbing would keep it awake for good.
        surfaced = ~wet & ~weightless & (wet_height < bodies.feet[rows, 1] - rose)
        surfaced &= bodies.feet[rows, 1] - wet_height < 0.2
        under_roof = rising & (rose == 0) & (wet_height == bodies.feet[rows, 1]) & ~fields["on_ground"].values[rows]
        velocity[surfaced | under_roof, 1] = 0
        places = bodies.feet[rows[surfaced]]
        places[:, 1] = wet_height[surfaced]
        _write(bodies.transforms.by_name["position"], bodies.transform_rows[rows[surfaced]], places)
        _set_afloat(table, rows[table.afloat[rows] & ~wet], False)
        _set_afloat(table, rows[surfaced | under_roof], True)
        table.wet_height[rows] = np.where(rising, bodies.feet[rows, 1] - rose, np.nan)
    _write(fields["velocity"], rows, velocity)


def _set_afloat(table: DropTable, rows: Array, afloat: bool) -> None:
    table.afloat[rows] = afloat
    _write(table.bodies.table.by_name["floats"], rows, np.full(len(rows), afloat))


def _write(array: FieldArray, rows: Array, values: Array) -> None:
    """Only what differs, since a write wakes its body."""
    differs = array.values[rows] != values
    if (differs := differs.any(axis=1) if differs.ndim > 1 else differs).any():
        array.scatter(rows[differs], values[differs], differs[differs])


def _unbury(world: World, table: DropTable, rows: Array) -> None:
    if world.try_resource(VoxelStore) is None:
        table.unchecked[rows] = False
    elif ground_is_ready(world):
        table.unchecked[rows] = False
        table.bodies.update()
        # Land that is not loaded would have to be generated. Its items are looked at when it loads.
        chunks = np.floor(table.bodies.feet[rows, ::2] / 16).astype(np.int64)
        _, first, which = np.unique(chunks[:, 0] << 32 ^ chunks[:, 1], return_index=True, return_inverse=True)
        loaded = world.resource(VoxelStore).loaded
        unbury_rows(world, rows[np.array([(x, z) in loaded for x, z in chunks[first].tolist()])[which]])


def _rescue(world: World, table: DropTable, row: int) -> None:
    entity = table.bodies.entity(row)
    transform, body, solids = world.get(entity, Transform), world.get(entity, Body), world.try_resource(Solids)
    table.unchecked[row] = True
    for dx, dz in _BESIDE:
        x, z = transform.position.x + dx, transform.position.z + dz
        if solids is not None and (ground := solids.surface(x, z, body.width)) is not None:
            teleport(transform, body, (x, ground, z))
            return
    given = world.resource(StartOptions).position or (0, 0, 0)
    start = Vec3(*spawn_point(world).position if solids else given if len(given) == 3 else (given[0], 0, given[1]))
    teleport(transform, body, start + Vec3(0, 0.5, 0))
    if world.resource(Physics).raycast(transform.position, (0, -1, 0), 8) is None:
        body.gravity = 0  # It might only fall again.
