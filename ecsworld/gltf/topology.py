"""Converts the seven primitive modes to plain lists of points, lines or triangles."""

import numpy as np
import pygltflib as gltf

from ecsworld.gltf.model import Indices, Mode

CORNERS: dict[Mode, int] = {"points": 1, "lines": 2, "triangles": 3}


def expand(mode: int, indices: Indices) -> tuple[Mode, Indices]:
    """Degenerate elements are kept; indices left over after the last whole element are not."""
    count = len(indices)
    match mode:
        case gltf.POINTS:
            return "points", indices
        case gltf.LINES:
            return "lines", indices[: count - count % 2]
        case gltf.LINE_STRIP:
            return "lines", _interleave(indices[:-1], indices[1:])
        case gltf.LINE_LOOP:
            return "lines", _interleave(indices, np.roll(indices, -1)) if count > 1 else indices[:0]
        case gltf.TRIANGLE_STRIP:
            corners = _interleave(indices[:-2], indices[1:-1], indices[2:]).reshape(-1, 3)
            corners[1::2] = corners[1::2, [0, 2, 1]]  # every other triangle would face backwards
            return "triangles", corners.reshape(-1)
        case gltf.TRIANGLE_FAN:
            hub = np.repeat(indices[:1], max(count - 2, 0))
            return "triangles", _interleave(indices[1:-1], indices[2:], hub)
        case _:
            return "triangles", indices[: count - count % 3]


def _interleave(*columns: Indices) -> Indices:
    return np.stack(columns, axis=1).reshape(-1)
