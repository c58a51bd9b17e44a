"""Gives ids to the blocks that saved edits name."""

from ecsworld.blocks.ids import BlockIds
from ecsworld.errors import BadValueError
from ecsworld.voxel.block_types.colors import COLOR_KEY, color_in
from ecsworld.voxel.storage.edits import SavedEdits
from ecsworld.voxel.storage.store import VoxelStore

EXACT_COLORS = 256
"""Further new colours are rounded. Each takes an id and a texture layer, which the near world must not run out of."""
_COLOR_STEP = 255 / 7


class SavedBlockNames:
    def __init__(self, store: VoxelStore, blocks: BlockIds) -> None:
        self._state_edits = store.edits.states
        self._blocks = blocks
        self._new_colors = 0
        self.ids: dict[str, int] = {}
        """It only grows, so a worker may read it."""

    def learn(self, edits: SavedEdits) -> bool:
        """Adds their names to ids. False if one is damaged: the player is told when the chunk is loaded."""
        try:
            for name in edits.palette:
                if name is not None and name not in self.ids:
                    self.ids[name] = self._state_edits.from_saved(name, self._id_of)
        except BadValueError:
            return False
        return True

    def _id_of(self, name: str) -> int:
        if name.startswith(COLOR_KEY) and (color := color_in(name)) and color not in self._blocks.layers:
            self._new_colors += 1
            if self._new_colors > EXACT_COLORS:
                rounded = (round(round(part / _COLOR_STEP) * _COLOR_STEP) for part in bytes.fromhex(color[1:]))
                name = COLOR_KEY + bytes(rounded).hex()
        return self._blocks.id_or_placeholder(name)
