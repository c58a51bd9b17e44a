"""What a builder does with the selection and the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ecsworld.build_tools import copying, structure_files
from ecsworld.build_tools.clipboard import flip_clipboard, rotate_clipboard
from ecsworld.build_tools.limits import MAX_STACK_LENGTH, require_editable, require_in_world, require_size
from ecsworld.build_tools.painting import start_edit
from ecsworld.build_tools.patterns import Mix
from ecsworld.build_tools.selecting import select, selected_box
from ecsworld.components.build_tools import BlockClipboard, BlockSelection
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, printable
from ecsworld.history.boxes import BlockBox
from ecsworld.history.jobs import Work
from ecsworld.maths import Cell
from ecsworld.player.local import local_player


class BuildTools:
    """Each method returns the message to show. A mistake, such as an empty clipboard, raises EcsworldError.

    Only the local player's edits can be undone, or show their progress.
    """

    def __init__(self, world: World) -> None:
        self._world = world

    def select_corner(self, player: Entity, which: int, cell: Cell) -> str:
        """which is 0 for the first corner, and 1 for the second."""
        require_in_world(BlockBox(cell, cell))
        old = self._world.try_get(player, BlockSelection) or BlockSelection()
        first, second = (old.first, cell) if which else (cell, old.second)
        text = "{} corner: {}, {}, {}.".format("Second" if which else "First", *cell)
        if first is not None and second is not None:
            return f"{text} {select(self._world, player, first, second)}"
        self._world.add(player, BlockSelection(first, second))
        return text

    def copy(self, player: Entity) -> str:
        box = self._editable(player)
        return self._start(player, "copying", copying.copy(self._world, player, box))

    def cut(self, player: Entity, leave: Mix) -> str:
        box = self._editable(player)
        return self._start(player, "cutting", copying.cut(self._world, player, box, leave, self._is_local(player)), box)

    def rotate(self, player: Entity, quarter_turns: int) -> str:
        """Clockwise from above."""
        way = "anticlockwise" if quarter_turns < 0 else "clockwise"
        answer = f"Turned the clipboard {abs(quarter_turns) * 90} degrees {way}."
        turn = partial(rotate_clipboard, self._world, player, quarter_turns)
        return self._start(player, "turning", _at_once(turn, answer))

    def flip(self, player: Entity, axis: str) -> str:
        if axis not in ("x", "y", "z"):
            raise BadValueError(f"The clipboard is flipped along x, y or z, not {axis!r}.")
        flip = partial(flip_clipboard, self._world, player, axis)
        return self._start(player, "flipping", _at_once(flip, f"Flipped the clipboard along {axis}."))

    def paste(self, player: Entity, low: Cell, skip_air: bool = False) -> str:
        clipboard = self._world.try_get(player, BlockClipboard)
        boxes = [] if clipboard is None else [BlockBox.sized(low, clipboard.region.size)]
        work = copying.paste(self._world, player, low, skip_air, self._is_local(player))
        return self._start(player, "pasting", work, *boxes)

    def stack(self, player: Entity, count: int, way: Cell, skip_air: bool = False) -> str:
        box = self._editable(player)
        step = stride(box, way)
        first, last = box.moved(step), box.moved(step, count)
        target = BlockBox(min(first.low, last.low), max(first.high, last.high))
        require_size(target, side=MAX_STACK_LENGTH)
        require_in_world(target)
        work = copying.stack(self._world, box, target, skip_air, self._is_local(player))
        return self._start(player, "stacking", work, target)

    def move(self, player: Entity, offset: Cell, leave: Mix, skip_air: bool = False) -> str:
        box = self._editable(player)
        require_in_world(target := box.moved(offset))
        work = copying.move(self._world, box, offset, leave, skip_air, self._is_local(player))
        return self._start(player, "moving", work, box, target)

    def import_file(self, player: Entity, path: Path, advice: str = "/paste puts it at your feet.") -> str:
        work = structure_files.import_file(self._world, player, path, advice)
        return self._start(player, f"importing {printable(path.name)}", work)

    def export_file(self, player: Entity, path: Path) -> str:
        work = structure_files.export_file(self._world, player, path)
        return self._start(player, f"exporting {printable(path.name)}", work)

    def _editable(self, player: Entity) -> BlockBox:
        require_editable(box := selected_box(self._world, player))
        return box

    def _is_local(self, player: Entity) -> bool:
        return player == local_player(self._world)

    def _start(self, player: Entity, title: str, work: Work, *boxes: BlockBox) -> str:
        return start_edit(self._world, title, work, *boxes, is_local=self._is_local(player))


def stride(box: BlockBox, way: Cell) -> Cell:
    """From a box to the one beside it."""
    x, y, z = map(int.__mul__, box.size, way)
    return x, y, z


def _at_once(act: Callable[[], None], answer: str) -> Work:
    """It is a job only so that it waits for a large copy or paste."""
    yield 0
    act()
    return answer
