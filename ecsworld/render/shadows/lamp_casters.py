"""Chooses the props that shade a lamp: those in its range, but for its own fixture and what is see-through."""

from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from ecsworld.blocks.solids import Solids
from ecsworld.components import Avatar, Parent
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.gpu.texture import BufferTexture
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.graphics import FIXTURE_RADIUS
from ecsworld.render.props.gpu_model import GpuModels
from ecsworld.render.props.instances import Batch, Batches, PropInstances
from ecsworld.render.props.kernels import CASTS, CASTS_FOR_LAMPS, SOLID

ROOM_SIZE = 1.6
"""A prop round a lamp is its fixture, and no room, if two of its sides are shorter than this."""
PANEL = 0.3
"""But it is a piece of a wall if its shortest side is less than this share of the next."""
SMALL_SIZE = 0.8
"""A primitive is small or thin if two of its sides are shorter than this."""
CHARACTER_SIZE = 3.0
CLEARANCE = 0.05
"""How far a map's origin is moved from the face of a block that its lamp lies on."""
_TOUCHING = 0.03
_MAX_PAIRS = 1 << 16
_STEPS = sorted(product((0, 1, -1), repeat=3), key=np.count_nonzero)


@dataclass(frozen=True, slots=True)
class PropCasters:
    """Rows of the PrimitiveTable, in the order of their sort keys, as they were when they were found."""

    rows: Array
    keys: Array
    boxes: Array
    own: Array
    """Whether each is of the model that the lamp came with."""
    states: Array
    """For each, numbers that differ if its shadow may."""
    batches: tuple[Batch, ...]
    """Held so that no other batch gets the id that the states have for one of these."""

    def missing_from(self, other: "PropCasters") -> Array:
        """The boxes of those that other lacks, or has in another place or shape."""
        if not (len(self.rows) and len(other.rows)):
            return self.boxes
        order = np.argsort(other.rows)
        match = order[np.minimum(other.rows.searchsorted(self.rows, sorter=order), len(order) - 1)]
        boxes: Array = self.boxes[(other.rows[match] != self.rows) | (other.states[match] != self.states).any(axis=1)]
        return boxes


_NONE = np.zeros(0, np.int64)
_NO_CASTERS = PropCasters(_NONE, _NONE, np.zeros((0, 6)), _NONE, _NONE, ())


class CasterList:
    """The rows that one face draws, on the GPU."""

    def __init__(self) -> None:
        self.texture = BufferTexture(ints=True)
        self.runs: list[tuple[int, int, int]] = []
        """As a PropQueue's."""

    def fill(self, rows: Array, keys: Array) -> None:
        self.texture.fill(rows.astype(np.int32))
        starts = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(keys)]
        self.runs = [(keys.item(start), start, stop - start) for start, stop in pairwise(starts)]


def find_casters(world: World, lamp: Entity, origin: Array, reach: float, small: bool) -> PropCasters:
    """Without small, it leaves out characters and loose small things, which a coarse map would show as blotches."""
    table, instances = world.resource(PrimitiveTable), world.resource(PropInstances)
    if not len(table):
        return _NO_CASTERS
    rows = table.within((*(origin - reach).tolist(), *(origin + reach).tolist()))
    rows = rows[rows < instances.end]
    rows = rows[instances.passes[rows] & (SOLID | CASTS) == SOLID | CASTS]
    # What glows all over is a bulb, a shade or a lit window, unless it has the shape of a wall.
    shortest, middle, _ = _sides(table, rows)
    rows = rows[(instances.passes[rows] & CASTS_FOR_LAMPS != 0) | ((shortest < PANEL * middle) & (middle > ROOM_SIZE))]
    boxes, keys = table.boxes[rows], instances.keys[rows]
    gaps = np.square(np.maximum(np.maximum(boxes[:, :3] - origin, origin - boxes[:, 3:]), 0)).sum(axis=1)
    batches, ids = _uploaded_batches(world, keys)
    kept = (gaps < reach * reach) & (table.transform_rows[rows] >= 0) & (ids[keys] > 0)
    near = np.flatnonzero(kept & (gaps < ROOM_SIZE**2))
    kept[near] = ~_is_fixture(world, lamp, origin, rows[near])
    rows = rows[kept]
    if not small:
        rows = rows[~_is_clutter(table, instances, rows)]
    rows = rows[np.argsort(instances.keys[rows], kind="stable")]
    keys, own = instances.keys[rows], table.transform_rows[rows] == _own_model(world, lamp)
    # A clip stamps every part of its model, even those that it leaves still. So only what bends goes by its stamp.
    stamps = table.stamps[rows] * (instances.pose_texels[rows] >= 0).any(axis=1)
    states = np.column_stack([table.bases[rows].reshape(-1, 9), table.origins[rows], ids[keys], stamps])
    return PropCasters(rows, keys, table.boxes[rows], own, states, batches)


def clear_of_blocks(world: World, position: Array) -> Array:
    """Where to draw a map from. From a block's very face, the lamp would see through that block."""
    if (solids := world.try_resource(Solids)) is None:
        return position
    around = solids.boxes((*(position - 2 * CLEARANCE).tolist(), *(position + 2 * CLEARANCE).tolist()))
    if not around:
        return position
    boxes, places = np.array(around), position + CLEARANCE * np.array(_STEPS)[:, None]
    inside = (places > boxes[:, :3] - CLEARANCE / 2) & (places < boxes[:, 3:] + CLEARANCE / 2)
    # With none that is clear, this gives the first: the lamp is deep in a block, and stays there.
    place: Array = places[inside.all(axis=2).any(axis=1).argmin(), 0]
    return place


def _uploaded_batches(world: World, keys: Array) -> tuple[tuple[Batch, ...], Array]:
    """The batches of these sort keys that can be drawn, and by key, the id of each or 0."""
    batches, models = world.resource(Batches), world.resource(GpuModels)
    found, ids = [], np.zeros(keys.max(initial=0) + 1)
    for key in np.flatnonzero(np.bincount(keys)).tolist():
        if (model := models.get((batch := batches[key >> 1]).asset)) is not None and model.ready:
            found.append(batch)
            ids[key] = id(batch)
    return tuple(found), ids


def _own_model(world: World, lamp: Entity) -> int:
    """The row in the Transforms of the prop whose glTF file has the lamp, or -1."""
    parent = world.try_get(lamp, Parent)
    placement = None if parent is None else world.try_get(parent.entity, Placement)
    if placement is None or lamp not in placement.lights:
        return -1
    return world.resource(Transforms).row_of.get(placement.entity, -1)


def _is_fixture(world: World, lamp: Entity, origin: Array, rows: Array) -> Array:
    """Whether each row, or the prop that it is a part of, holds the lamp."""
    if not len(rows):
        return np.zeros(0, bool)
    table, transforms = world.resource(PrimitiveTable), world.resource(Transforms)
    holders = table.transform_rows[rows]
    assets = [table.owners[row][0].asset for row in rows.tolist()]
    bounds = {asset: asset.prepared.bounds.ravel() for asset in set(assets)}
    boxes = np.concatenate([table.local_boxes[rows], [bounds[asset] for asset in assets]])
    bases = np.concatenate([table.bases[rows], transforms.bases[holders]])
    offsets = origin - np.concatenate([table.origins[rows], transforms.origins[holders]])
    by_part, by_prop = _holds(boxes, bases, offsets).reshape(2, -1)
    fixture: Array = by_part | by_prop | (holders == _carrier(world, lamp))
    return fixture


def _holds(boxes: Array, bases: Array, offsets: Array) -> Array:
    """Whether each turned box is a fixture round a lamp at its offset from the box's origin."""
    scales = np.maximum(np.linalg.norm(bases, axis=1), 1e-12)
    along = np.einsum("ni,nij->nj", offsets, bases) / scales
    low, high = boxes[:, :3] * scales, boxes[:, 3:] * scales
    # A model's origin is often on its underside. But a lamp on the side of a block of a wall is not in it.
    margin = np.array([-0.01, CLEARANCE + 0.01, -0.01])
    inside = ((along > low - margin) & (along < high + margin)).all(axis=1)
    shortest, middle, longest = np.sort(high - low, axis=1).T
    panel = (shortest < PANEL * middle) & (longest > 2 * FIXTURE_RADIUS)
    holds: Array = inside & (middle < ROOM_SIZE) & ~panel
    return holds


def _carrier(world: World, entity: Entity) -> int:
    """The row in the Transforms of the avatar that carries a lamp, or -1."""
    transforms = world.resource(Transforms)
    carriers = {transforms.row_of.get(avatar) for avatar, _ in world.query(Avatar)}
    row = transforms.row_of[entity] if carriers else -1
    while row >= 0 and row not in carriers:
        row = transforms.parents.item(row)
    return row


def _sides(table: PrimitiveTable, rows: Array) -> Array:
    """The shortest, the middle and the longest side of each primitive's turned box."""
    local = table.local_boxes[rows]
    return np.sort((local[:, 3:] - local[:, :3]) * np.linalg.norm(table.bases[rows], axis=1), axis=1).T


def _is_clutter(table: PrimitiveTable, instances: PropInstances, rows: Array) -> Array:
    """Characters, and small primitives that touch at most one other. One that touches more may be part of a wall."""
    (_, middle, longest), boxes = _sides(table, rows), table.boxes[rows]
    clutter: Array = (instances.pose_texels[rows, 0] >= 0) & (longest < CHARACTER_SIZE)
    small, others = np.flatnonzero((middle < SMALL_SIZE) & ~clutter), boxes[~clutter]
    if 0 < len(small) * len(others) <= _MAX_PAIRS:
        low, high = boxes[small, None, :3] - _TOUCHING, boxes[small, None, 3:] + _TOUCHING
        touching = ((low < others[:, 3:]) & (high > others[:, :3])).all(axis=2)
        clutter[small] = touching.sum(axis=1) <= 2  # Each touches itself too.
    return clutter
