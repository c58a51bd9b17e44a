"""The chunks that wait to be lit and meshed."""

import heapq

from ecsworld.voxel.layout import Key


class MeshQueue:
    """Most urgent first, then nearest. Not a component, since a query would visit all that wait on every frame."""

    def __init__(self) -> None:
        self.small_edit: list[Key] = []
        """The chunks of this tick's edit, if it is small enough to mesh on the main thread."""
        self._urgency: dict[Key, int] = {}
        self._heap: list[tuple[int, float, Key]] = []

    def __len__(self) -> int:
        return len(self._urgency)

    def __contains__(self, key: Key) -> bool:
        return key in self._urgency

    def add(self, key: Key, urgency: int, distance: float) -> None:
        """urgency is a Workers priority. A chunk that waits already keeps the more urgent one."""
        if key not in self._urgency or urgency < self._urgency[key]:
            self._urgency[key] = urgency
            heapq.heappush(self._heap, (urgency, distance, key))

    def discard(self, key: Key) -> None:
        self._urgency.pop(key, None)

    def first(self) -> tuple[int, float, Key] | None:
        """It stays until it is discarded."""
        while self._heap:
            urgency, _, key = self._heap[0]
            if self._urgency.get(key) == urgency:
                return self._heap[0]
            heapq.heappop(self._heap)
        return None
