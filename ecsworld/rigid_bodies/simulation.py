"""Steps the bodies that have a shape, among the blocks and the props."""

import logging
from collections.abc import Sequence

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.solids import Solids
from ecsworld.core.time import STEP
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT, Array, Cell, Vec3
from ecsworld.rigid_bodies.block_mesh import SOLID
from ecsworld.rigid_bodies.events import Collided
from ecsworld.rigid_bodies.land import BlockReader
from ecsworld.rigid_bodies.library import is_panic
from ecsworld.rigid_bodies.obstacle_props import ObstacleProps
from ecsworld.rigid_bodies.region import RigidRegion
from ecsworld.rigid_bodies.regions import Regions
from ecsworld.rigid_bodies.table import NO_REGION, NO_ROWS, RigidTable
from ecsworld.rigid_bodies.waiting import awaits_prop, is_lost
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.storage.store import VoxelStore

log = logging.getLogger(__name__)
_BURIAL_CHECKS = 16
_FAR = 2 * WORLD_LIMIT


class Simulation:
    """It exists only while there are rigid bodies, so a game with none pays nothing for watching the world."""

    def __init__(self, world: World, table: RigidTable) -> None:
        self._world, self._table = world, table
        self._props = ObstacleProps(world)
        store = world.try_resource(VoxelStore)
        self._reader = None if store is None else BlockReader(store, world.resource(BlockIds))
        self.regions = Regions(table, lambda origin: RigidRegion(table, origin, self._reader, self._props))
        self._held = NO_ROWS
        """The bodies that wait for a prop. Nothing reports the end of that, so they are looked at on each step."""
        self._steps = 0
        self._lag = 0.0
        """Seconds by which the obstacles are behind their props."""
        if store is not None:
            store.after_write.append(self._blocks_written)
            store.after_load.append(self._chunk_loaded)

    def close(self) -> None:
        self._props.close()
        if self._reader is not None:
            self._reader.store.after_write.remove(self._blocks_written)
            self._reader.store.after_load.remove(self._chunk_loaded)

    def props_moved(self, dt: float) -> None:
        """Props have been placed for a frame of that length."""
        self._lag = min(self._lag + dt, max(dt, STEP) + STEP / 2)

    def step(self, reports: bool) -> tuple[Array, list[Collided]]:
        """Returns the bodies that have moved, and if it reports, what they hit."""
        self._steps += 1
        self._take_changes()
        moved, hits = [NO_ROWS], []
        for number, region in list(self.regions.all.items()):
            if region.is_idle:
                continue
            rows = self._prepare(region)
            try:
                rows, found = region.step(rows, self._lag, reports)
            except BaseException as error:
                if not is_panic(error):
                    raise
                # The Rapier world is unusable, but the table has all that is needed for a new one.
                log.warning("Rapier failed in a step, so the rigid bodies there were set up again: %s", error)
                self.regions.place(self.regions.discard(number))
            else:
                moved.append(rows)
                hits += found
        self._lag = max(self._lag - STEP, 0.0)
        rows = np.concatenate(moved) if len(moved) > 1 else NO_ROWS
        if len(rows):
            self._table.started[rows] = True
            self.regions.place(rows)
        return rows, hits

    def _take_changes(self) -> None:
        if self._reader is not None and self._reader.refresh():
            self._blocks_changed((-_FAR,) * 3 + (_FAR,) * 3)
        prop_rows = self._props.take_changes()
        for region in self.regions.all.values():
            region.take_changes(prop_rows, self._lag)
        if len(held := self._held):
            held = held[self._table.regions[held] != NO_REGION]
            waits = self._awaits_loading(held)
            for row in held[~waits].tolist():
                self.regions.all[self._table.regions.item(row)].wake(row)
            self._held = held[waits]

    def _prepare(self, region: RigidRegion) -> Array:
        rows, any_woken = region.take_active()
        if not len(rows):
            return rows
        if (held := self._awaits_loading(rows)).any():
            self._held = np.union1d(self._held, rows[held])
        rows = region.prepare(rows, held | is_lost(self._world, self._table, rows), self._lag)
        # A body is buried by what wakes it. Now and then all are looked at, in case one has been squeezed in.
        if self._reader is not None and len(rows) and (any_woken or not self._steps % _BURIAL_CHECKS):
            buried = rows[region.land.fills_at(self._table.middles.take(rows, axis=0)) == SOLID]
            if len(buried):
                self._unbury(region, buried)
                region.prepare(buried, np.zeros(len(buried), np.bool_), self._lag)
                rows = rows[~self._table.waiting[rows]]
        return rows

    def _awaits_loading(self, rows: Array) -> Array:
        waits = awaits_prop(self._world, self._table, rows)
        if self._reader is not None and self._reader.store.is_reshaping:
            waits |= ~self._table.started[rows]
        return waits

    def _unbury(self, region: RigidRegion, rows: Array) -> None:
        """Only the surface of the land is solid, so a body inside it would fall through the world."""
        table = self._table
        for row in rows.tolist():
            (x, _, z), size = table.middles[row].tolist(), table.boxes[row, 3:] - table.boxes[row, :3]
            feet = Vec3(x, table.boxes.item(row, 1), z)
            free = self._world.resource(Solids).free_place(feet, max(size.item(0), size.item(2)), size.item(1))
            table.middles[row] += tuple(free - feet)
            region.space.send_pose(row)
        table.set_poses(rows, table.middles[rows], table.rotations[rows])
        table.forget_motion(rows)

    def _blocks_written(self, low: Cell, high: Cell) -> None:
        self._blocks_changed((*low, high[0] + 1, high[1] + 1, high[2] + 1))

    def _blocks_changed(self, box: Sequence[float]) -> None:
        for region in self.regions.all.values():
            region.blocks_changed(box)

    def _chunk_loaded(self, key: Key) -> None:
        x, z = key[0] * SIZE, key[1] * SIZE
        for region in self.regions.all.values():
            region.chunk_changed((x, -_FAR, z, x + SIZE, _FAR, z + SIZE))
