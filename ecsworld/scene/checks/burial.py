"""Finds a scene's props that are buried in the ground, for the game and for `ecsworld check`."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.maths import WORLD_LIMIT, Array, Point, to_cell
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import PropSpec, Scene
from ecsworld.voxel.layout import ALL_FACES
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.levelling import surface_of

_SAMPLES = 7
"""Along each side of a prop's box."""
_MAX_OPEN_SHARE = 0.1
"""The share of a buried prop that may lie in caves."""
_MARGIN = 0.01
"""The box is this much larger, so that a prop that is flush with the ground counts as showing."""


class PendingBurialChecks(set[Entity]):
    """The scene's props that have been built but not yet checked."""


class PlacedProp(NamedTuple):
    spec: PropSpec
    prepared: PreparedModel
    matrix: Array
    """From the model to the world."""


def may_be_buried(spec: PropSpec) -> bool:
    return not spec.carve and (spec.sink > 0 or not (len(spec.position) == 2 or spec.level_ground))


def is_in_ground(store: VoxelStore, point: Point) -> bool:
    x, y, z = to_cell(point)
    return store.landscape.states[store.terrain.below if y < 0 else store.block(x, y, z)].closed == ALL_FACES


def burial_problems(scene: Scene, props: Sequence[PlacedProp], store: VoxelStore) -> Iterator[Problem]:
    """Parents must come first. The children of a buried prop are not reported."""
    buried: set[str | None] = set()
    for spec, prepared, matrix in props:
        if spec.parent is not None and spec.parent in buried:
            buried.add(spec.name)
        elif may_be_buried(spec) and (ground := _surface_above(store, prepared, matrix)) is not None:
            buried.add(spec.name)
            key, advice = "position", "[x, z] would stand it there."
            if spec.sink > 0:
                key, advice = "sink", "It sinks by more than its height."
            elif spec.parent is not None:
                advice = "Its position is measured from its parent."
            message = f"This prop is underground: the surface here is at y = {ground:g}. {advice}"
            yield scene.problem((*spec.key, key), message, "warning")


def _surface_above(store: VoxelStore, prepared: PreparedModel, matrix: Array) -> float | None:
    """The height of the surface over a prop, or None if it shows: above ground, under water, or in a cave or a room."""
    if not prepared.parts:
        return None
    box = np.array([prepared.span(axis) for axis in matrix[:3, :3]]) + matrix[:3, 3:] + (-_MARGIN, _MARGIN)
    if not (np.abs(box) < WORLD_LIMIT).all() or not is_in_ground(store, (box[0].mean(), box[1, 1], box[2].mean())):
        return None
    xs, ys, zs = np.linspace(box[:, 0], box[:, 1], _SAMPLES).T.tolist()
    surfaces = []
    for x, _, z in map(to_cell, product(xs, [0], zs)):
        surface = surface_of(store.column((x >> 4, z >> 4)), x, z, store.landscape.states)
        if surface is None or surface < ys[-1]:
            return None
        surfaces.append(surface)
    in_the_open = sum(not is_in_ground(store, point) for point in product(xs, ys, zs))
    return None if in_the_open > _MAX_OPEN_SHARE * _SAMPLES**3 else surfaces[len(surfaces) // 2]
