"""The ground that props cover, and which of many circles touch it."""

from collections.abc import Iterator

import numpy as np

from ecsworld.maths import Array

FOOTPRINT = np.dtype(
    [(name, float) for name in ("x", "z", "cos", "sin", "half_length", "half_width", "margin", "bottom", "top")]
    + [("grounded", bool)]
)
"""A rectangle with a round margin, between two heights. cos and sin give the direction of its length."""
_JOINT = 0.03
"""What is not level counts as this much lower, so that the sides of a floor's stones are not in the way."""
_MIN_CELL_POWER = -10
_ROW_STRIDE = 0x9E3779B1
_MAX_PAIRS = 1 << 21


def circles(x: Array, z: Array, radii: Array | float, bottoms: Array | float, tops: Array | float) -> Array:
    made = np.zeros(len(x), FOOTPRINT)
    made["x"], made["z"], made["cos"], made["margin"], made["bottom"], made["top"] = x, z, 1, radii, bottoms, tops
    return made


def of_boxes(boxes: Array) -> Array:
    """boxes is (n, 2, 3): the low and high corners, along the world's axes."""
    middles, halves = boxes.mean(axis=1), (boxes[:, 1] - boxes[:, 0]) / 2
    made = circles(middles[:, 0], middles[:, 2], 0, boxes[:, 0, 1], boxes[:, 1, 1])
    made["half_length"], made["half_width"] = halves[:, 0], halves[:, 2]
    return made


def of_models(bounds: Array, bases: Array, origins: Array) -> Array:
    """Of a model's box, at each of some placements. The length lies along its most nearly level axis."""
    middles, edges = origins + bases @ bounds.mean(axis=0), bases * (bounds[1] - bounds[0]) / 2
    slopes = np.abs(bases[:, 1]) / np.maximum(np.linalg.norm(bases, axis=1), 1e-30)
    x, _, z = bases[np.arange(len(bases)), :, slopes.argmin(axis=1)].T
    length, half_height = np.maximum(np.hypot(x, z), 1e-30), np.abs(edges[:, 1]).sum(axis=1)
    made = circles(middles[:, 0], middles[:, 2], 0, middles[:, 1] - half_height, middles[:, 1] + half_height)
    made["cos"], made["sin"] = cos, sin = x / length, z / length
    made["half_length"] = np.abs(edges[:, 0] * cos[:, None] + edges[:, 2] * sin[:, None]).sum(axis=1)
    made["half_width"] = np.abs(edges[:, 2] * cos[:, None] - edges[:, 0] * sin[:, None]).sum(axis=1)
    return made


def of_rooms(triangles: Array, bases: Array, origins: Array) -> Array:
    """Of each triangle of a model, at each of some placements, so that the space between them is free."""
    corners = (triangles @ bases.transpose(0, 2, 1)[:, None] + origins[:, None, None]).reshape(-1, 3, 3)
    made = of_boxes(np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1))
    made["top"] -= _JOINT * (made["top"] - made["bottom"] > _JOINT)
    return made


def reach_of(footprints: Array) -> Array:
    """How far each extends from its middle."""
    return np.asarray(np.hypot(footprints["half_length"], footprints["half_width"]) + footprints["margin"])


class FootprintGrid:
    """Finds the footprints that circles of up to some radius touch. Each size class has a grid of its own."""

    def __init__(self, footprints: Array, max_radius: float) -> None:
        self.footprints = footprints
        self._columns = {name: np.ascontiguousarray(footprints[name]) for name in FOOTPRINT.names or ()}
        self._all_round = not (footprints["half_length"].any() or footprints["half_width"].any())
        self._grids: list[tuple[float, Array, Array]] = []
        reach = reach_of(footprints) + max_radius
        powers = np.maximum(np.frexp(2 * reach)[1], _MIN_CELL_POWER)
        for power in np.unique(powers).tolist():
            rows, size = np.flatnonzero(powers == power), 2.0**power
            x, z, around = self._columns["x"][rows], self._columns["z"][rows], reach[rows]
            low, high = _cells(x - around, z - around, size), _cells(x + around, z + around, size)
            wide, deep = high[0] > low[0], high[1] > low[1]
            corners = (low[0], low[1], slice(None)), (high[0], low[1], wide), (low[0], high[1], deep)
            listed = (*corners, (high[0], high[1], wide & deep))
            keys = np.concatenate([(across * _ROW_STRIDE + down)[used] for across, down, used in listed])
            order = keys.argsort()
            self._grids.append((size, keys[order], np.concatenate([rows[used] for *_, used in listed])[order]))

    def touching(self, x: Array, z: Array, radii: Array) -> tuple[Array, Array]:
        """Pairs: the rows of circles, and of footprints that they overlap. Heights are not compared."""
        found = [(np.zeros(0, np.int64), np.zeros(0, np.int64))]
        for points, rows in self._nearby(x, z):
            column = self._columns
            dx, dz = x[points] - column["x"][rows], z[points] - column["z"][rows]
            if not self._all_round:
                cos, sin = column["cos"][rows], column["sin"][rows]
                along, across = np.abs(dx * cos + dz * sin), np.abs(dz * cos - dx * sin)
                dx = np.maximum(along - column["half_length"][rows], 0)
                dz = np.maximum(across - column["half_width"][rows], 0)
            squared, limit = dx * dx + dz * dz, radii[points] + column["margin"][rows]
            hit = (squared < limit * limit) | (squared == 0)
            found.append((points[hit], rows[hit]))
        return np.concatenate([pair[0] for pair in found]), np.concatenate([pair[1] for pair in found])

    def _nearby(self, x: Array, z: Array) -> Iterator[tuple[Array, Array]]:
        for size, keys, rows in self._grids:
            across, down = _cells(x, z, size)
            wanted = across * _ROW_STRIDE + down
            order = wanted.argsort()  # Searching in order is several times as fast.
            starts = keys.searchsorted(wanted[order])
            counts = keys.searchsorted(wanted[order], "right") - starts
            for part in np.array_split(np.arange(len(x)), int(counts.sum()) // _MAX_PAIRS + 1):
                repeats = counts[part]
                places = np.arange(repeats.sum()) + np.repeat(starts[part] - (np.cumsum(repeats) - repeats), repeats)
                yield np.repeat(order[part], repeats), rows[places]


def _cells(x: Array, z: Array, size: float) -> tuple[Array, Array]:
    return np.floor(x / size).astype(np.int64), np.floor(z / size).astype(np.int64)
