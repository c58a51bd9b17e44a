"""Keeps the bodies' Transforms in step with the table, and finds those that the game has written to."""

import numpy as np

from ecsworld.ecs.packed.field_arrays import FieldArray
from ecsworld.ecs.packed.table import PackedTable
from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.rigid_bodies.table import NO_ROWS, RigidTable, normalised, rotated, rotation_matrices


class TransformSync:
    def __init__(self, table: RigidTable, transforms: PackedTable) -> None:
        self._table, self.transforms = table, transforms
        self._positions, self._rotations, self._scales = transforms.arrays
        self._row_of = np.full(2, -1)
        """By Transform row. An entry counts only while the table agrees with it."""

    def scale_of(self, transform_row: int) -> tuple[float, ...]:
        self._scales.collect()
        return tuple(self._scales.values[transform_row].tolist())

    def link(self, row: int, transform_row: int) -> None:
        if (missing := len(self.transforms.live) - len(self._row_of)) > 0:
            self._row_of = np.append(self._row_of, np.full(missing, -1))
        self._row_of[transform_row] = row

    def is_moved(self, row: int) -> bool:
        """Whether the game has moved or turned one body."""
        shown = self._table.shown_positions, self._table.shown_rotations
        return self._differs(row, self._positions, shown[0]) or self._differs(row, self._rotations, shown[1])

    def is_scaled(self, row: int) -> bool:
        return self._differs(row, self._scales, self._table.shown_scales)

    def flagged(self) -> Array | None:
        """A mask of the Transforms that anything has written to since the last TRANSFORM stage. None for none."""
        flags = None
        for array in self.transforms.arrays:
            array.collect()
            if np.count_nonzero(array.changed):
                flags = array.changed if flags is None else flags | array.changed
        return flags

    def written(self, flags: Array) -> tuple[Array, Array]:
        """Of the flagged Transforms, the bodies that the game has moved or turned, and those that it has scaled."""
        table, at = self._table, np.flatnonzero(flags[: len(self._row_of)] != 0)
        if not len(at):
            return NO_ROWS, NO_ROWS
        rows = self._row_of[at]
        linked = (rows >= 0) & (table.transform_rows[rows] == at)
        rows, at = rows[linked], at[linked]
        found = []
        shown = table.shown_positions, table.shown_rotations, table.shown_scales
        for array, last in zip(self.transforms.arrays, shown, strict=True):
            differs = array.gather(at) != last.take(rows, axis=0)
            found.append(rows[differs.any(axis=1)] if differs.any() else NO_ROWS)
        return np.union1d(found[0], found[1]) if len(found[0]) or len(found[1]) else NO_ROWS, found[2]

    def read(self, rows: Array, *, are_new: bool) -> None:
        """Takes bodies' poses from their Transforms.

        A Transform may be between two steps, so a field that the game has not written is not taken from it.
        """
        table, at = self._table, self._table.transform_rows[rows]
        positions, rotations = self._positions.gather(at), self._rotations.gather(at)
        origins, turns = positions.copy(), normalised(rotations)
        if not are_new:
            in_place = (positions == table.shown_positions[rows]).all(axis=1)
            unturned = (rotations == table.shown_rotations[rows]).all(axis=1)
            origins[in_place] = self._origins(rows, table.middles[rows], table.rotations[rows])[in_place]
            turns[unturned] = table.rotations[rows[unturned]]
        middles = origins + rotated(rotation_matrices(turns), table.offsets[rows])
        table.set_poses(rows, middles.clip(-WORLD_LIMIT, WORLD_LIMIT), turns)
        table.forget_motion(rows)
        table.shown_positions[rows], table.shown_rotations[rows] = positions, rotations
        table.shown_scales[rows] = self._scales.gather(at)

    def write(self, rows: Array, blend: float = 1.0) -> None:
        """Gives Transforms the pose that lies so far through the last step."""
        table = self._table
        middles, rotations = table.middles.take(rows, axis=0), table.rotations.take(rows, axis=0)
        if blend < 1:
            middles += (table.last_middles.take(rows, axis=0) - middles) * (1 - blend)
            last = table.last_rotations.take(rows, axis=0)
            nearer_way = np.copysign(1 - blend, np.einsum("ni,ni->n", last, rotations))
            rotations = normalised(rotations * blend + last * nearer_way[:, None])
        positions = self._origins(rows, middles, rotations)
        at, every = table.transform_rows[rows], np.ones(len(rows), np.bool_)
        self._positions.scatter(at, positions, every)
        self._rotations.scatter(at, rotations, every)
        table.shown_positions[rows], table.shown_rotations[rows] = positions, rotations

    def _differs(self, row: int, array: FieldArray, shown: Array) -> bool:
        array.collect()
        at = self._table.transform_rows.item(row)
        return bool(at >= 0 and array.values[at].tolist() != shown[row].tolist())

    def _origins(self, rows: Array, middles: Array, rotations: Array) -> Array:
        offsets = self._table.offsets.take(rows, axis=0)
        return middles - rotated(rotation_matrices(rotations), offsets) if offsets.any() else middles
