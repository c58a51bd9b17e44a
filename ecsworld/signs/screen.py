"""The screen in which a sign's text is typed."""

from ecsworld.block_ticks.block_entities import BlockEntities
from ecsworld.components.signs import MAX_SIGN_LINE_LENGTH, MAX_SIGN_LINES, Sign
from ecsworld.ecs.world import World
from ecsworld.history.history import History
from ecsworld.maths import Cell
from ecsworld.screens.page import Page
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.widgets import Button, Column, TextField

_WIDTH = 190


class SignScreen(Page):
    """Each key changes the sign at once, so the board shows the text and no way of closing loses it."""

    anchor = "bottom"

    def __init__(self, world: World, cell: Cell, is_new: bool = False) -> None:
        """A new sign's text needs no undo step, since it goes with that of its placing."""
        self._cell, self._is_new = cell, is_new
        self._text = self._first_text = sign_text(world, cell)
        lines = self._text.split("\n") + [""] * MAX_SIGN_LINES
        self._fields = [
            TextField(line, self._write, placeholder=f"Line {number}", max_length=MAX_SIGN_LINE_LENGTH)
            for number, line in enumerate(lines[:MAX_SIGN_LINES], 1)
        ]
        super().__init__(world, Column(self._fields, Button("Done"), gap=2, width=_WIDTH), padding=6)

    def update(self) -> bool:
        if not is_sign(self.world, self._cell):
            self.close()
        return super().update()

    def on_close(self) -> None:
        super().on_close()
        before, after = Sign(self._first_text), Sign(self._text)
        if before != after and not self._is_new and (history := self.world.try_resource(History)) is not None:
            history.note_replacement("writing on a sign", self._cell, before, after)

    def _write(self, world: World, _: str) -> None:
        if is_sign(world, self._cell):
            self._text = "\n".join(field.editor.text for field in self._fields)
            world.add(world.resource(BlockEntities).at(self._cell), Sign(self._text))


def is_sign(world: World, cell: Cell) -> bool:
    return world.resource(VoxelStore).state(cell).type.shape == "sign"


def sign_text(world: World, cell: Cell) -> str:
    entity = world.resource(BlockEntities).find(cell)
    sign = None if entity is None else world.try_get(entity, Sign)
    return "" if sign is None else sign.text
