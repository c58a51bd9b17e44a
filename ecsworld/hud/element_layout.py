"""The cached positions of plugins' HUD elements."""

from dataclasses import dataclass, field

import numpy as np

from ecsworld.maths import Array


@dataclass(slots=True)
class ElementLayout:
    """Positions are recomputed only when an element's size, or another layer of the HUD, changes."""

    other_layers: tuple[Array, ...] = ()
    occupied: Array = field(default_factory=lambda: np.empty((0, 4)))
    computed_for: object = None
    positions: tuple[tuple[int, int] | None, ...] = ()
