"""The convex shape of a rigid body, from its model and its scale."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from ecsworld.collision.meshes import CollisionMeshes
from ecsworld.errors import BadValueError
from ecsworld.maths import Array
from ecsworld.physics.shapes import CollisionShape
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.poses import REST
from ecsworld.rigid_bodies.flat_faces import with_paved_faces
from ecsworld.rigid_bodies.library import rapier

THINNEST, LARGEST = 0.04, 64.0
"""Blocks. A flat model is given this much thickness, since a hull needs a volume."""
_MAX_CORNERS, _ROUND_CORNERS = 100, 24
_OFF_AXIS = 0.01
_CACHED_SHAPES = 256
_CORNERS = np.array(list(np.ndindex(2, 2, 2))) * 2.0 - 1
_AXES = np.identity(3).tolist()
_FROM_Y = (0.0, 0.0, math.pi / 2), (0.0, 0.0, 0.0), (math.pi / 2, 0.0, 0.0)
"""The turns that lay a cylinder along each axis."""

Scale: TypeAlias = tuple[float, ...]


@dataclass(frozen=True, eq=False)
class BodyShape:
    kind: str
    solid: rapier.SharedShape
    """About the middle."""
    turn: tuple[float, float, float]
    """Of the solid, as an axis times an angle."""
    middle: Array
    half: Array
    rolls: bool
    volume: float
    centre_of_mass: Array
    """From the middle."""
    inverse_inertia: Array
    """3 x 3, for a mass of 1."""
    at_unit_density: rapier.MassProperties
    """In the solid's own axes. Rapier would count the overlapping parts of a compound twice."""

    def mass_properties(self, mass: float) -> rapier.MassProperties:
        unit = self.at_unit_density
        inertia = [each * mass / self.volume for each in unit.principal_inertia.to_tuple()]
        return rapier.MassProperties(unit.local_com.to_tuple(), mass, inertia, unit.principal_inertia_local_frame)


class Outline:
    """A model's outermost points, and the shapes that have been made of them."""

    def __init__(self, points: Array) -> None:
        self.shape = functools.lru_cache(_CACHED_SHAPES)(functools.partial(_shape, _outermost(points)))


class Outlines:
    def __init__(self, models: Models) -> None:
        self._models = models
        self._by_asset = WeakKeyDictionary[ModelAsset, dict[tuple[int, ...], Outline]]()
        self.block = Outline(_CORNERS / 2)
        """For an entity with no prop."""

    def of(self, asset: ModelAsset, parts: tuple[int, ...]) -> Outline:
        """Of those parts of a model, in its rest pose."""
        known = self._by_asset.setdefault(asset, {})
        if parts not in known:
            points = self._points(asset, parts)
            known[parts] = Outline(points) if len(points) else self.block
        return known[parts]

    def _points(self, asset: ModelAsset, parts: tuple[int, ...]) -> Array:
        prepared, found = asset.prepared, [np.zeros((0, 3))]
        meshes = CollisionMeshes(self._models, asset) if parts else None
        for number in parts:
            matrix, geometry = asset.poses.offsets[REST, number], prepared.geometries[prepared.parts[number].geometry]
            points = geometry.positions
            if meshes is not None and geometry.mode == "triangles":
                shape = meshes.shape(0, REST, number, matrix, 1.0)
                points, matrix = mesh_of(shape)[0], shape.matrix
            found.append(points @ matrix[:3, :3].T + matrix[:3, 3])
        joined = np.concatenate(found)
        finite: Array = joined[np.isfinite(joined).all(axis=1)]
        return finite


def mesh_of(shape: CollisionShape) -> tuple[Array, Array]:
    """The points and the triangles of one tree of a forest. Its triangles lie together, in the order of its leaves."""
    if shape.root < 0:
        return np.zeros((0, 3)), np.zeros((0, 3), np.uint32)
    links, first, last = shape.forest.links, shape.root, shape.root
    while not links[first, 1]:
        first = links[first, 0]
    while not links[last, 1]:
        last = links[last, 0] + 1
    used, corners = np.unique(shape.forest.triangles[links[first, 0] : links[last].sum()], return_inverse=True)
    return shape.forest.points[used].astype(np.float64), corners.reshape(-1, 3).astype(np.uint32)


def _outermost(points: Array) -> Array:
    """The furthest point in each of many directions. A hull's cost grows with its corners."""
    if len(points) <= _MAX_CORNERS:
        return np.unique(points, axis=0)
    grid = np.array(list(np.ndindex(5, 5, 5))) - 2.0
    directions = grid[np.abs(grid).max(axis=1) == 2]
    # Those just off an axis find the rim of a flat base, however narrow. On a curve they all find one point.
    near = grid[(np.abs(grid) == 2).sum(axis=1) == 1]
    directions = np.concatenate([directions, np.where(np.abs(near) == 2, near, near * _OFF_AXIS)])
    # In a cube, so that a long model keeps as many points round its sides as a short one.
    in_cube = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-30)
    return np.unique(points[[np.argmax(in_cube @ direction) for direction in directions]], axis=0)


def _shape(points: Array, kind: str, scale: Scale) -> BodyShape:
    with np.errstate(all="ignore"):
        points = points * scale
        size = np.ptp(points, axis=0).max()
    if not size <= LARGEST:
        raise BadValueError(f"it is {size:g} blocks across, and a rigid body may be {LARGEST:g}")
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    points = _thickened(points - middle) if kind == "hull" else points - middle
    half, axis = np.maximum(np.abs(points).max(axis=0), THINNEST / 2), 1
    if kind == "sphere":
        half = np.full(3, half.max())
        solid = rapier.SharedShape.ball(half[0])
    elif kind == "cylinder":
        axis = _cylinder_axis(half)
        half = np.where(np.arange(3) == axis, half, np.delete(half, axis).max())
        solid = rapier.SharedShape.cylinder(half[axis], half[axis - 1])
    else:
        solid = (kind == "hull" and _hull(points, half)) or rapier.SharedShape.cuboid(*half)
    unit = solid.mass_properties(1.0)
    properties = unit.transform_by(rapier.Isometry3.from_rotation(_FROM_Y[axis]))
    frame = np.array([properties.principal_inertia_local_frame.transform_vector(axis).to_tuple() for axis in _AXES]).T
    inverse = frame * (properties.mass / np.array(properties.principal_inertia.to_tuple())) @ frame.T
    rolls = kind in ("sphere", "cylinder") or (solid.as_cuboid() is None and len(points) >= _ROUND_CORNERS)
    centre = np.array(properties.local_com.to_tuple())
    return BodyShape(
        kind, with_paved_faces(solid), _FROM_Y[axis], middle, half, rolls, unit.mass, centre, inverse, unit
    )


def _thickened(points: Array) -> Array:
    """It works along the points' own axes, since a flat model may lie at any angle."""
    spread = points - points.mean(axis=0)
    for axis in np.linalg.eigh(spread.T @ spread)[1].T:
        if (missing := THINNEST - np.ptp(points @ axis)) > 0:
            points = np.concatenate([points - axis * missing / 2, points + axis * missing / 2])
    return points


def _hull(points: Array, half: Array) -> rapier.SharedShape | None:
    """None if a box does as well, which is faster, or if there is no hull."""
    if (np.abs(points / half - _CORNERS[:, None]).max(axis=2).min(axis=1) < 1e-3).all():
        return None
    try:
        hull = rapier.SharedShape.convex_hull(points.astype(np.float32))
    except (rapier.RapierError, ValueError):
        return None
    return hull if min(hull.mass_properties(1.0).principal_inertia) > 0 else None


def _cylinder_axis(half: Array) -> int:
    """The one about which the model is roundest. It is y unless another is clearly better."""
    ovalness = [abs(math.log(half[axis - 1] / half[axis - 2])) - 0.15 * (axis == 1) for axis in range(3)]
    return int(np.argmin(ovalness))
