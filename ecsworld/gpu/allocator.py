"""A best-fit free-list allocator of index ranges. It merges free ranges that touch."""

import bisect


class Allocator:
    def __init__(self) -> None:
        self.capacity = 0
        self.used = 0
        self._by_size: list[tuple[int, int]] = []
        self._size_at: dict[int, int] = {}
        self._start_before: dict[int, int] = {}

    def allocate(self, size: int) -> int | None:
        """The start of a range, or None if no gap is large enough."""
        place = bisect.bisect_left(self._by_size, (size, 0))
        if place == len(self._by_size):
            return None
        gap, start = self._by_size[place]
        self._remove_gap(start)
        if gap > size:
            self._add_gap(start + size, gap - size)
        self.used += size
        return start

    def free(self, start: int, size: int) -> None:
        self.used -= size
        if start + size in self._size_at:
            size += self._remove_gap(start + size)
        if start in self._start_before:
            start = self._start_before[start]
            size += self._remove_gap(start)
        self._add_gap(start, size)

    def grow(self, capacity: int) -> None:
        start, self.capacity = self.capacity, capacity
        self.used += capacity - start
        self.free(start, capacity - start)

    def _add_gap(self, start: int, size: int) -> None:
        bisect.insort(self._by_size, (size, start))
        self._size_at[start] = size
        self._start_before[start + size] = start

    def _remove_gap(self, start: int) -> int:
        size = self._size_at.pop(start)
        del self._start_before[start + size]
        del self._by_size[bisect.bisect_left(self._by_size, (size, start))]
        return size
