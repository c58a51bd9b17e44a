"""The state of Python's cycle collector, which the garbage system steers."""

import gc
from dataclasses import dataclass


@dataclass(slots=True)
class CollectorState:
    loading: bool = True
    """Whether a large load is under way."""
    frozen: bool = False

    def close(self) -> None:
        if self.frozen:
            gc.unfreeze()
