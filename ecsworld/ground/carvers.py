"""The props that clear the blocks inside their boxes."""

from dataclasses import dataclass, field

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Array


@dataclass(slots=True)
class Carvers:
    changed: set[Entity] = field(default_factory=set)
    """Those whose box must be measured again, or whose model is still loading. They may be despawned."""
    transform_rows: dict[Entity, int] = field(default_factory=dict)
    """Of those that have a box."""
    table: Array = field(default_factory=lambda: np.zeros((0, 2), np.int64))
    """The same as an array, in which the few that have moved are found at once."""
