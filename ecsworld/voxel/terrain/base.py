"""The interface of a terrain generator, and seeds."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from ecsworld.errors import BadValueError
from ecsworld.maths import Array
from ecsworld.voxel.column import ChunkColumn

TREE_REACH = 6
"""No tree spreads further than this from its trunk."""

BlockIds: TypeAlias = Callable[[str], int]


@dataclass(frozen=True, slots=True)
class Spawn:
    position: tuple[float, float, float]
    flying: bool = False


class Terrain(Protocol):
    below: int
    """The block that lies under the world: a solid one hides the world's underside."""

    def column(self, x: int, z: int, tree_limits: Array | None = None) -> ChunkColumn:
        """The blocks of a chunk. Called on worker threads; the same seed always gives the same blocks.

        tree_limits is indexed [low or high, z, x], over the chunk and TREE_REACH around it. A tree is left
        out, whole, unless the top block of its ground is within them.
        """

    def spawn(self) -> Spawn: ...


TerrainFactory: TypeAlias = Callable[[int, BlockIds], Terrain]


def seed_number(seed: int | str) -> int:
    """A signed 64-bit seed. Text is hashed, unless it spells a whole number."""
    if isinstance(seed, str):
        if re.fullmatch(r"\s*[+-]?[0-9]{1,100}\s*", seed):
            seed = int(seed)
        else:
            seed = int.from_bytes(hashlib.sha256(seed.encode(errors="surrogatepass")).digest()[:8])
    elif not hasattr(seed, "__index__"):
        raise BadValueError(f"A seed is a whole number or text, not {seed!r}.")
    return (int(seed) + 2**63) % 2**64 - 2**63
