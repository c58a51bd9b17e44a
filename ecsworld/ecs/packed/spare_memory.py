"""Memory for the copies that columns makes on every tick."""

import weakref
from collections.abc import Callable

import numpy as np

from ecsworld.maths import Array


class SpareMemory:
    """The allocator gives large arrays back to the system, which then has to clear new pages for the next."""

    def __init__(self) -> None:
        self._bytes: Array = np.empty(0, np.uint8)
        self._user: Callable[[], object] = lambda: None

    def rows_like(self, array: Array, count: int) -> Array:
        """An array that holds anything. It has the memory of the last one, if that and all views of it have gone."""
        size = count * array.strides[0]
        if self._user() is not None or len(self._bytes) < size:
            self._bytes = np.empty(size + size // 8, np.uint8)
        # Through a memoryview, so that any view keeps this array alive, and not just the bytes.
        flat = np.frombuffer(self._bytes.data[:size], array.dtype)
        self._user = weakref.ref(flat)
        return flat.reshape(count, *array.shape[1:])
