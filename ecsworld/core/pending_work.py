"""How much background work is left."""


class PendingWork(dict[str, int]):
    """Each system that loads things keeps its count here. The view is complete when all are zero."""

    @property
    def total(self) -> int:
        return sum(self.values())
