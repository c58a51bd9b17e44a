"""Shapes that each have an owner, listed under the chunks that they reach."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from ecsworld.voxel.layout import Key

T = TypeVar("T")


class ShapesByChunk(Generic[T]):
    def __init__(self, chunks_of: Callable[[T], Iterable[Key]]) -> None:
        """chunks_of must give the same for a shape for as long as that is listed."""
        self._chunks_of = chunks_of
        self.shapes: dict[Hashable, T] = {}
        self.at: dict[Key, dict[Hashable, T]] = {}

    def put(self, owner: Hashable, shape: T | None) -> set[Key]:
        """Replaces an owner's shape. Returns the chunks that may have changed."""
        touched: set[Key] = set()
        if shape == self.shapes.get(owner):
            return touched
        if (old := self.shapes.pop(owner, None)) is not None:
            for key in self._chunks_of(old):
                touched.add(key)
                del self.at[key][owner]
                if not self.at[key]:
                    del self.at[key]
        if shape is not None:
            self.shapes[owner] = shape
            for key in self._chunks_of(shape):
                touched.add(key)
                self.at.setdefault(key, {})[owner] = shape
        return touched
