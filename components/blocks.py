from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Chunk:
    """A loaded column of 16 x 256 x 16 blocks, whose corner is at (16 * x, 0, 16 * z)."""

    x: int
    z: int
