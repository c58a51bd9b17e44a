"""Chunks, and what keeps them loaded."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.errors import BadValueError
from ecsworld.voxel.layout import MAX_RADIUS


def _to_radius(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= MAX_RADIUS:
        raise BadValueError(
            f"A ChunkLoader's radius is a whole number of chunks from 1 to {MAX_RADIUS}, not {value!r}."
        )
    return int(value)


@dataclass(frozen=True, slots=True)
class Chunk:
    """A loaded column of 16 x 256 x 16 blocks, whose corner is at (16 * x, 0, 16 * z)."""

    x: int
    z: int


@dataclass(frozen=True, slots=True)
class InViewRange:
    """Marks a Chunk that is within Settings.radius of the camera. Only these are meshed."""


@dataclass(slots=True)
class ChunkLoader(Checked):
    """Keeps the chunks around its Transform loaded and simulated, wherever the camera is."""

    radius: int = 2
    """In chunks."""

    _CONVERT: ClassVar[dict[str, Any]] = {"radius": _to_radius}
