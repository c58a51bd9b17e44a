"""What a builder does with the selection and the clipboard. Each method returns the message to show."""

import math

from ecsworld.blocks.voxels import Voxels
from ecsworld.components.build_tools import BlockClipboard, BlockSelection
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.history.history import History, block_count_text
from ecsworld.maths import Cell


class BuildTools:
    """A mistake, such as an empty clipboard, raises EcsworldError."""

    def __init__(self, world: World) -> None:
        self._world = world

    def select_corner(self, player: Entity, which: int, cell: Cell) -> str:
        """which is 0 for the first corner, and 1 for the second."""
        old = self._world.try_get(player, BlockSelection) or BlockSelection()
        new = BlockSelection(old.first, cell) if which else BlockSelection(cell, old.second)
        self._world.add(player, new)
        text = "{} corner: {}, {}, {}.".format("Second" if which else "First", *cell)
        if new.first is None or new.second is None:
            return text
        count = math.prod(abs(a - b) + 1 for a, b in zip(new.first, new.second, strict=True))
        return f"{text} Selected {block_count_text(count)}."

    def rotate(self, player: Entity, quarter_turns: int) -> str:
        """Clockwise from above."""
        self._world.add(player, BlockClipboard(self._clipboard(player).region.rotated(quarter_turns)))
        return f"Turned the clipboard by {quarter_turns * 90} degrees."

    def flip(self, player: Entity, axis: str) -> str:
        self._world.add(player, BlockClipboard(self._clipboard(player).region.flipped(axis)))
        return f"Flipped the clipboard along {axis}."

    def paste(self, player: Entity, low: Cell, skip_air: bool = False) -> str:
        region = self._clipboard(player).region
        with self._world.resource(History).step("pasting"):
            self._world.resource(Voxels).write(low, region, where=~region.mask("air") if skip_air else None)
        return f"Pasted {block_count_text(region.cells.size)}."

    def _clipboard(self, player: Entity) -> BlockClipboard:
        if (clipboard := self._world.try_get(player, BlockClipboard)) is None:
            raise BadValueError("The clipboard is empty. Select a box, and /copy it.")
        return clipboard
