"""The screens that rename and copy a world."""

import itertools
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from pathlib import Path

from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.files.names import folded
from ecsworld.menus.world_switch import WorldSwitch
from ecsworld.saves.catalogue import WorldInfo, list_worlds
from ecsworld.saves.renaming import copy_world, path_for_copy, rename_world
from ecsworld.saves.saver import Saver
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.screens.dialog import Dialog
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Bar, Button, Row, Text, TextField

LONGEST_NAME = 60


class _NameDialog(Dialog):
    """Asks for a name, and stays open with the reason if it cannot be used."""

    def __init__(
        self, world: World, verb: str, name: str, info: WorldInfo, playing: bool, done: Callable[[], object]
    ) -> None:
        self._info, self._done, self._error = info, done, ""
        self._saver = world.try_resource(Saver) if playing else None
        longest = max(LONGEST_NAME, len(name))
        self.name = TextField(name, self._edited, on_submit=self._submit, placeholder="A name", max_length=longest)
        self.name.editor.select_all()
        self._button = Button(verb, self._submit, color="accent")
        rows = [Text(info.name, color="muted", wrap=False), Row(Text("Name", width=34), self.name)]
        super().__init__(world, f"{verb} world", rows, [Button("Cancel"), self._button], width=270)
        self.has_tooltips = True

    def error(self) -> str:
        return self._error

    def use(self, name: str) -> None:
        raise NotImplementedError

    def _edited(self, world: World, text: str) -> None:
        self._error = ""

    def _submit(self, world: World, text: str = "") -> None:
        try:
            self.use(self.name.value)
        except EcsworldError as error:
            self._refuse(error)

    def _refuse(self, error: EcsworldError) -> None:
        self._error = str(error)
        self.focus_on(self.name)

    def _finish(self, path: Path) -> None:
        # A world outside the user's folder is listed only while it is among these.
        self.world.resource(WorldSwitch).visited.append(path)
        self.close()
        self._done()


class RenameDialog(_NameDialog):
    def __init__(self, world: World, info: WorldInfo, playing: bool, done: Callable[[], object]) -> None:
        super().__init__(world, "Rename", info.name, info, playing, done)

    def use(self, name: str) -> None:
        old, visited = self._info.path, self.world.resource(WorldSwitch).visited
        new = old if name == self._info.name else rename_world(old, name, self._saver)
        visited[:] = [path for path in visited if path not in (old, old.parent.resolve() / old.name)]
        self._finish(new)


class CopyDialog(_NameDialog):
    """The copy is made on another thread. Closing this gives it up."""

    def __init__(self, world: World, info: WorldInfo, playing: bool, done: Callable[[], object]) -> None:
        self._job: tuple[Path, Future[None]] | None = None
        self._share, self._cancelled = 0.0, False
        taken = {folded(each.name) for each in list_worlds()}
        names = (f"{info.name[:45]} copy {number}".removesuffix(" 1") for number in itertools.count(1))
        super().__init__(world, "Copy", next(it for it in names if folded(it) not in taken), info, playing, done)
        self._bar = Bar(lambda _: self._share, lambda _: "Stopping" if self._cancelled else "Copying", visible=False)
        self.list.set_children(*self.list.children, self._bar)

    def use(self, name: str) -> None:
        new, edited_scene = path_for_copy(self._info.path, name), None
        if self._saver is not None:
            self._saver.save()
            opened = self.world.try_resource(OpenScene)
            edited_scene = opened.scene.text if opened and opened.scene else None
        thread = ThreadPoolExecutor(1, "ecsworld-copy")
        self._job = new, thread.submit(copy_world, self._info.path, new, self._note_progress, edited_scene)
        thread.shutdown(wait=self.world.resource(Time).lockstep)
        self._show_copying(True)

    def refresh(self) -> bool:
        if self._job is not None and self._job[1].done():
            (path, job), self._job = self._job, None
            self._show_copying(False)
            try:
                job.result()
            except CancelledError:
                self.close()
            except EcsworldError as error:
                self._refuse(error)
            else:
                self._finish(path)
        return super().refresh()

    def close(self) -> None:
        """A copy under way stops at its next step, and this closes then. One that is whole by then is kept."""
        self._cancelled = self._job is not None
        if not self._cancelled:
            super().close()

    def on_key(self, key: KeyPress) -> None:
        """Enter, pressed once too often, must not cancel the copy."""
        if self._job is None or key.name == "escape":
            super().on_key(key)

    def _note_progress(self, share: float) -> None:
        if self._cancelled:
            raise CancelledError
        self._share = share

    def _show_copying(self, copying: bool) -> None:
        self._error, self._share, self._bar.visible = "", 0.0, copying
        self._cancelled &= copying
        self.name.enabled = self._button.enabled = not copying
