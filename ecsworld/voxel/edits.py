"""The cells that have been written, by chunk."""

from ecsworld.voxel.column import Column
from ecsworld.voxel.layout import Key


class Edits:
    """A column holds UNEDITED wherever nothing was written."""

    def __init__(self) -> None:
        self._columns: dict[Key, Column] = {}

    def get(self, key: Key) -> Column | None:
        return self._columns.get(key)

    def put(self, key: Key, column: Column) -> None:
        self._columns[key] = column
