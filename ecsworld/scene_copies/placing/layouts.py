"""The transforms of a table's copies, as arrays. A table that is not copied has one row."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ecsworld.errors import BadValueError
from ecsworld.maths import Array, affine_matrix, linear_part
from ecsworld.props.fitting import ground_under, scale_for_height
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.scene.entities.spawning import transform_of
from ecsworld.scene.spec import ObjectSpec, PropSpec, RepeatSpec
from ecsworld.scene_copies.placing.hashing import identities
from ecsworld.scene_copies.placing.scattering import Places, ScatterRequest, turns_of
from ecsworld.scene_copies.placing.scene_land import SceneLand

_CELL_BITS = 20
"""Of an id, for each axis of a repeat."""


@dataclass(eq=False)
class CopyLayout:
    """The arrays have a row for each copy, and are never changed."""

    ids: Array
    """Each stays the same for as long as its copy stays in place. Saves hold them."""
    position: Array
    rotation: Array
    scale: Array
    """As in their Transforms."""
    turn: Array
    """The table's rotation as a matrix."""
    yaws: Array | None = None
    """Radians that each is then turned by."""
    parent: "CopyLayout | None" = None
    parent_rows: Array | None = None
    grounded: bool = False
    """Whether they, or their first ancestors, stand on the surface."""
    error: str = ""
    """Why the table's height cannot be met."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def bases(self) -> Array:
        """(n, 3, 3): rotation and scale, to the world."""
        bases = self.turn * self.scale[:, None]
        if self.yaws is not None:
            cos, sin, (x, y, z) = np.cos(self.yaws)[:, None], np.sin(self.yaws)[:, None], bases.transpose(1, 0, 2)
            bases = np.stack([cos * x + sin * z, y, cos * z - sin * x], axis=1)
        return np.asarray(bases if self.parent is None else self.parent.bases[self.parent_rows] @ bases)

    @cached_property
    def origins(self) -> Array:
        if self.parent is None:
            return self.position
        offsets = np.einsum("nij,nj->ni", self.parent.bases[self.parent_rows], self.position)
        return np.asarray(self.parent.origins[self.parent_rows] + offsets)

    def matrices(self) -> list[Array]:
        return list(map(affine_matrix, self.bases, self.origins))


def base_scale(spec: ObjectSpec, prepared: PreparedModel | None, parent_basis: Array) -> tuple[Array, str]:
    """The scale that a table asks for, and any error in that."""
    given = transform_of(spec)
    if prepared is not None and isinstance(spec, PropSpec) and spec.height is not None:
        try:
            basis = parent_basis @ linear_part(given.rotation, given.scale)
            return np.full(3, scale_for_height(prepared, basis, spec.height)), ""
        except BadValueError as error:
            return np.ones(3), str(error)
    return np.array(given.scale), ""


def in_rows(
    spec: ObjectSpec, prepared: PreparedModel | None, parent: CopyLayout | None, land: SceneLand
) -> Generator[None, None, CopyLayout]:
    """For a table without scatter: its one place or those of its repeat, under each of its parent's."""
    given, repeat = transform_of(spec), spec.repeat or RepeatSpec((1, 1, 1), (0, 0, 0))
    cells = np.indices(repeat.count[::-1]).reshape(3, -1).T[:, ::-1]
    ids = cells @ (1 << _CELL_BITS * np.arange(3))
    position, turn = (
        np.array(given.position) + cells * repeat.step,
        linear_part(given.rotation, given.scale / given.scale),
    )
    parent_rows, sizes = None, np.ones(len(ids))
    scale, error = base_scale(spec, prepared, parent.bases[0] if parent else np.identity(3))
    if parent is not None:
        parent_rows = np.arange(len(parent)).repeat(len(ids))
        position, ids = np.tile(position, (len(parent), 1)), identities(parent.ids[:, None], ids).ravel()
        sizes = np.ones(len(ids))
        if getattr(spec, "height", None) is not None and len(parent):
            # A height is in blocks, and a parent's copies differ only in size and in their turn about y.
            ups = np.linalg.norm(parent.bases[:, 1], axis=1)
            sizes = (ups[0] / ups)[parent_rows]
    elif len(spec.position) == 2:
        position[:, 1] += (yield from _ground(spec, position, land)) - _depth(spec, prepared, turn * scale, sizes)
    rotation, grounded = np.tile(tuple(given.rotation), (len(ids), 1)), len(spec.position) == 2
    grounded |= parent is not None and parent.grounded
    return CopyLayout(ids, position, rotation, sizes[:, None] * scale, turn, None, parent, parent_rows, grounded, error)


def at_places(
    spec: ObjectSpec, prepared: PreparedModel | None, request: ScatterRequest, places: Places, land: SceneLand
) -> Generator[None, None, CopyLayout]:
    given, yaws = transform_of(spec), turns_of(request, places)
    turn, (scale, error) = linear_part(given.rotation, given.scale / given.scale), base_scale(spec, prepared, np.eye(3))
    position = np.stack([places.x, places.ground, places.z], axis=1)
    if getattr(spec, "level_ground", False) and len(spec.position) == 2:
        position[:, 1] = yield from _ground(spec, position, land)
    position[:, 1] -= _depth(spec, prepared, turn * scale, places.sizes)
    cos, sin, (w, x, y, z) = np.cos(yaws / 2), np.sin(yaws / 2), tuple(given.rotation)
    rotation = np.stack([cos * w - sin * y, cos * x + sin * z, cos * y + sin * w, cos * z - sin * x], axis=1)
    ids, scales = identities(request.pattern, places.numbers), places.sizes[:, None] * scale
    return CopyLayout(ids, position, rotation, scales, turn, yaws, grounded=len(spec.position) == 2, error=error)


def _depth(spec: ObjectSpec, prepared: PreparedModel | None, basis: Array, sizes: Array) -> Array:
    """How far below the ground each one's origin is."""
    return (0.0 if prepared is None else prepared.span(basis[1])[0]) * sizes + getattr(spec, "sink", 0.0)


def _ground(spec: ObjectSpec, position: Array, land: SceneLand) -> Generator[None, None, Array]:
    levels, carves = getattr(spec, "level_ground", False), getattr(spec, "carve", False)
    if levels or carves:
        heights = []
        for x, _, z in position.tolist():
            heights.append(ground_under(land.landscape, x, z, levels, carves))
            yield
        return np.array(heights, float)
    whole = np.floor(position).astype(np.int64)
    tops = (yield from land.sampler(None).pillars(whole[:, 0], whole[:, 2]))["top"].astype(float)
    return np.where(np.isnan(tops), land.landscape.terrain.spawn().position[1], tops) if np.isnan(tops).any() else tops
