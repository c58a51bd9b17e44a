"""Every Transform's world matrix, in arrays."""

from typing import Any, ClassVar

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows
from ecsworld.physics.hierarchy import FIELDS
from ecsworld.voxel.layout import Array


class Transforms(Rows):
    COLUMNS: ClassVar[dict[str, Any]] = {
        "local": (np.float64, (FIELDS,)),
        "parents": (np.int32, ()),
        "dirty": (np.bool_, ()),
        "matrices": (np.float64, (4, 4)),
        "states": (np.uint8, ()),
        "chain": (np.int32, ()),
    }
    local: Array
    parents: Array
    """Rows; -1 for none."""
    dirty: Array
    matrices: Array
    states: Array
    """MOVED where the last TRANSFORM stage changed the matrix."""
    chain: Array

    def __init__(self) -> None:
        super().__init__()
        self.row_of: dict[Entity, int] = {}
        self.polled: Array | None = None
        """The rows of the transforms that have been handed out; None when that must be worked out again."""
