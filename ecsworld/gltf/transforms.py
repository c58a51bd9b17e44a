"""Vector, quaternion and matrix maths on arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gltf.model import Bounds, Doubles, Indices

NO_ROTATION = (0.0, 0.0, 0.0, 1.0)
_EPSILON = 1e-15


def lengths(vectors: NDArray[Any]) -> NDArray[Any]:
    result: NDArray[Any] = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return result


def normalized(vectors: NDArray[Any], fallback: Any) -> NDArray[Any]:
    """Each row at length 1, or `fallback` (one row, or one for each) where it has no direction."""
    size = lengths(vectors)[..., None]
    good = (size > _EPSILON) & (size < np.inf)
    if good.all():
        return np.asarray(vectors / size)
    return np.asarray(np.where(good, vectors / np.where(good, size, 1), fallback), vectors.dtype)


def perpendicular(directions: NDArray[Any]) -> NDArray[Any]:
    """Some unit vector at right angles to each unit direction."""
    least = np.eye(3, dtype=directions.dtype)[np.abs(directions).argmin(axis=-1)]
    return normalized(np.cross(directions, least), (1, 0, 0))


def used_positions(positions: NDArray[Any], indices: Indices) -> NDArray[Any]:
    """The positions that the indices use, once each."""
    used = np.zeros(len(positions), bool)
    used[indices] = True
    return positions if used.all() else positions[used]


def bounds_of(points: NDArray[Any]) -> Bounds:
    columns = np.ascontiguousarray(points.T)  # numpy reduces along a row many times faster
    return Bounds(columns.min(axis=1).astype(np.float64), columns.max(axis=1).astype(np.float64))


def compose(translations: Doubles, rotations: Doubles, scales: Doubles) -> Doubles:
    """(n, 4, 4) matrices that scale, then rotate by a unit xyzw quaternion, then translate."""
    x, y, z, w = rotations.T
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    matrices = np.zeros((len(translations), 4, 4))
    matrices[:, :3, :3] = np.array(rows).transpose(2, 0, 1) * scales[:, None, :]
    matrices[:, :3, 3] = translations
    matrices[:, 3, 3] = 1
    return matrices


def decompose(matrices: Doubles) -> tuple[Doubles, Doubles, Doubles]:
    """The translations, rotations and scales of affine matrices. A mirror becomes a negative x scale."""
    linear = matrices[:, :3, :3]
    scales = lengths(linear.transpose(0, 2, 1))
    scales[np.linalg.det(linear) < 0, 0] *= -1
    axes = linear / np.where(np.abs(scales) > _EPSILON, scales, 1)[:, None, :]
    return matrices[:, :3, 3].copy(), _nearest_rotation(axes), scales


def _nearest_rotation(m: Doubles) -> Doubles:
    """Bar-Itzhack's method (2000), which also copes with shear and with an axis scaled to nothing."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = m.transpose(1, 2, 0)
    rows = [
        [xx - yy - zz, xy + yx, xz + zx, zy - yz],
        [xy + yx, yy - xx - zz, yz + zy, xz - zx],
        [xz + zx, yz + zy, zz - xx - yy, yx - xy],
        [zy - yz, xz - zx, yx - xy, xx + yy + zz],
    ]
    quaternions = np.linalg.eigh(np.array(rows).transpose(2, 0, 1)).eigenvectors[:, :, -1]
    result: Doubles = quaternions * np.where(quaternions[:, 3:] < 0, -1.0, 1.0)
    return result
