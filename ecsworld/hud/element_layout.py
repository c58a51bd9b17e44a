"""The cached positions of plugins' HUD elements."""

from dataclasses import dataclass, field

import numpy as np

from ecsworld.maths import Array


@dataclass(slots=True)
class ElementLayout:
    """The places are worked out again only when an element's size changes, or something else on screen does."""

    beneath: tuple[Array, ...] = ()
    covered: Array = field(default_factory=lambda: np.empty((0, 4)))
    shapes: object = None
    places: tuple[tuple[int, int] | None, ...] = ()
