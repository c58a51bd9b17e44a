"""Draws the dropped items near the eye, and those in avatars' hands."""

from operator import is_not

import numpy as np

from ecsworld.core.time import Time
from ecsworld.drops.api import SIZE
from ecsworld.drops.table import DropTable
from ecsworld.ecs.rows import grown
from ecsworld.ecs.world import World
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_state
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.item_view.batch import UNLIT, ItemBatch, light_at
from ecsworld.item_view.meshes import ItemMeshes
from ecsworld.maths import Array, Vec3
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.programs import Programs
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore

RANGE, DETAIL_RANGE = 48.0, 14.0
"""Blocks. Beyond the latter, an icon has no thickness and a stack shows as one."""
_RECHOOSE_AFTER = 4.0
"""Blocks that the eye moves before those at rest are chosen again."""
_MORE_COPIES = 2, 16
"""A stack is drawn once more from each of these counts."""
_IDENTITY = np.identity(4)


class ItemPass:
    def __init__(self, world: World, table: DropTable, meshes: ItemMeshes) -> None:
        self._world, self._table, self._meshes = world, table, meshes
        self._resting, self._moving, self._held = ItemBatch(), ItemBatch(), ItemBatch()
        self._made_for: object = None
        self._eye = Vec3()
        self._lights: dict[Key, object] = {}
        """The light of each chunk with items at rest, as it was when they were uploaded."""
        self._last_light: Array = np.zeros(0, np.int64)
        self._lit_entities: Array = np.zeros(0, np.int64)
        """Both by row."""

    def draw_dropped(self, eye: Vec3) -> None:
        table, bodies, store = self._table, self._table.bodies, self._world.try_resource(VoxelStore)
        self._meshes.refresh()
        bodies.follow_entities()
        rows = table.plain_rows
        places = self._world.resource(Transforms).origins.take(bodies.transform_rows.take(rows), axis=0)
        asleep = bodies.asleep.take(rows)
        any_move = np.count_nonzero(asleep) < len(rows)
        resting, still = (rows[asleep], places.compress(asleep, axis=0)) if any_move else (rows, places)
        wanted = self._meshes.version, resting.tobytes(), still.tobytes(), table.version
        relit = store is not None and any(map(is_not, map(store.light.get, self._lights), self._lights.values()))
        if wanted != self._made_for or relit or max(map(abs, eye - self._eye)) > _RECHOOSE_AFTER:
            self._made_for, self._eye = wanted, Vec3(eye)
            chunks = np.floor(self._fill(self._resting, resting, still, eye)[:, ::2] / 16).astype(np.int64)
            _, first = np.unique(chunks[:, 0] << 32 ^ chunks[:, 1], return_index=True)
            self._lights = {(x, z): store.light.get((x, z)) for x, z in chunks[first].tolist()} if store else {}
        self._moving.runs = []
        if any_move:
            moving = rows[~asleep]
            ahead = bodies.table.by_name["moved"].values[moving] * (1 - self._world.resource(Time).blend)
            self._fill(self._moving, moving, places[~asleep] - ahead, eye)
        if self._resting.runs or self._moving.runs:
            program = self._begin(_IDENTITY, lying=True)
            self._resting.draw(program, eye)
            self._moving.draw(program, eye)

    def draw_held(self, item: str, hand: Array, eye: Vec3) -> None:
        """hand is a world matrix."""
        self._meshes.refresh()
        mesh, place, zero = self._meshes.get(item, in_hand=True), hand[None, :3, 3], np.zeros(1, np.int64)
        light = light_at(self._world, place, zero + UNLIT)
        self._held.fill(place, zero, light, zero + 1, zero, np.array([mesh[:2]]))
        self._held.draw(self._begin(hand, lying=False), eye)

    def close(self) -> None:
        for batch in (self._resting, self._moving, self._held):
            batch.delete()

    def _fill(self, batch: ItemBatch, rows: Array, places: Array, eye: Vec3) -> Array:
        """Returns the places of those that are in range."""
        table, distances = self._table, np.sqrt(((places - tuple(eye)) ** 2).sum(axis=1))
        near = distances < RANGE + 2 * _RECHOOSE_AFTER
        rows, places, is_close = rows[near], places.compress(near, axis=0), distances[near] < DETAIL_RANGE
        if len(self._last_light) < (size := len(table.live)):
            self._last_light, self._lit_entities = grown(self._last_light, size), grown(self._lit_entities, size)
        entities = table.bodies.table.entities[rows]
        last = np.where(self._lit_entities[rows] == entities, self._last_light[rows], UNLIT)
        light = light_at(self._world, places + np.array((0, SIZE / 2, 0)), last)
        self._last_light[rows], self._lit_entities[rows] = light, entities
        kinds, which = np.unique(table.kinds[rows], return_inverse=True)
        samples = [table.samples[kind] for kind in kinds.tolist()]
        meshes = np.array([self._meshes.get(it.key or it.item) for it in samples], np.int64).reshape(-1, 3)[which]
        meshes[:, 1] = np.where(is_close, meshes[:, 1], meshes[:, 2])
        copies = 1 + np.searchsorted(_MORE_COPIES, table.counts[rows], "right") * is_close
        batch.fill(places, entities * 0.618034 % 1, light, copies, table.afloat[rows], meshes[:, :2])
        return places

    def _begin(self, pose: Array, lying: bool) -> Program:
        set_state(depth="write", cull=True)
        if self._world.try_resource(VoxelStore) is not None:
            self._world.resource(VoxelPass).bind_textures()
        self._meshes.bind()
        program = self._world.resource(Programs).use("item")
        program.set_matrix("pose", pose)
        program.set("lying", lying)
        program.set("item_range", RANGE)
        return program
