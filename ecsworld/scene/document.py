"""The open scene's text: what its file holds, the edits on top of that, and their history."""

from dataclasses import dataclass
from pathlib import Path

from ecsworld.errors import EcsworldError
from ecsworld.files.storing import create_file, replace_file
from ecsworld.files.text import SceneError, encode_text
from ecsworld.paths import data_folder
from ecsworld.scene import demo
from ecsworld.scene.merging import merge
from ecsworld.scene.scene_file import read_bytes, to_text
from ecsworld.scene.spawning import Reader
from ecsworld.scene.spec import Scene

MOST_STEPS = 200
_MOST_HISTORY = 200_000_000
"""Characters."""
_ERRORS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class DocumentEdit:
    label: str
    before: str
    after: str


class Document:
    """It knows nothing of the world, which follows `scene`. A method that raises EcsworldError has changed nothing."""

    def __init__(self, scene: Scene, read: Reader) -> None:
        self._read = read
        self._done: list[DocumentEdit] = []
        self._undone: list[DocumentEdit] = []
        self._aside: tuple[str, Path] | None = None
        self.scene = scene
        self.saved = scene
        """The last good version of the file."""

    @property
    def path(self) -> Path:
        return self.saved.path

    @property
    def unsaved(self) -> bool:
        return self.scene.text != self.saved.text

    def edit(self, label: str, text: str, continues: bool = False) -> None:
        """An edit that continues the last one is undone with it."""
        before = self.scene.text
        if text == before:
            return
        self.scene = self._sound(text)
        if continues and self._done and self._done[-1].after == before:
            before = self._done.pop().before
        steps = min(MOST_STEPS, max(_MOST_HISTORY // (len(text) + 1), 1))
        self._done, self._undone = [*self._done, DocumentEdit(label, before, text)][-steps:], []

    def undo(self) -> str:
        return self._retrace("undo", self._done, self._undone)

    def redo(self) -> str:
        return self._retrace("redo", self._undone, self._done)

    def read_file(self) -> Scene:
        """What the file holds now. It changes nothing, so a worker may call it."""
        return self._scene_in(read_bytes(self.path))

    def take(self, scene: Scene) -> str | None:
        """Puts the unsaved edits on top of a new version of the file. Returns what the user must be told."""
        if scene.text == self.saved.text:
            return None
        merged, note = scene, None
        if self.unsaved:
            text, complete = merge(self.saved, self.scene, scene)
            try:
                merged = self._sound(text, scene)
            except EcsworldError:
                complete = False
            if not complete:
                note = f"{self.path.name} was changed where you had unsaved edits, and it wins. {self.set_aside()}"
        self.saved, self.scene = scene, merged
        return note

    def save(self) -> str:
        """Returns what to tell the user. If it raises, the edits are still here, and have been set aside too."""
        if not self.unsaved:
            return "There is nothing to save."
        try:
            data = read_bytes(self.path)
            note = self.take(self._scene_in(data))
            if demo.is_bundled(self.path):
                return self._save_own_copy(data)
            replace_file(self.path, encode_text(self.scene.text, data), data)
        except (EcsworldError, OSError) as error:
            cause = f"{self.path}: {error.strerror or error}." if isinstance(error, OSError) else error
            raise EcsworldError(f"Not saved: {cause} {self.set_aside()}") from error
        self.saved = self.scene
        return note or f"Saved {self.path.name}"

    def set_aside(self) -> str:
        """Writes the scene as the game has it to a file of its own, and says where."""
        text, name = self.scene.text, f"{self.path.stem}.unsaved.toml"
        if self._aside is None or self._aside[0] != text or not self._aside[1].exists():
            home = demo.copy_of(self.path).parent if demo.is_bundled(self.path) else self.path.parent
            try:
                self._aside = text, create_file(home / name, text.encode())
            except OSError:
                try:
                    self._aside = text, create_file(data_folder() / name, text.encode())
                except OSError as error:
                    raise EcsworldError(f"Your edits cannot be written anywhere: {error.strerror}.") from error
        return f"Your version is in {self._aside[1]}"

    def _save_own_copy(self, like: bytes) -> str:
        demo.copy_models(self.path, [*(prop.model for prop in self.scene.props), *(self.scene.world.skybox or ())])
        path = create_file(demo.copy_of(self.path), encode_text(self.scene.text, like))
        self.saved = self.scene = self._read(self.scene.text, path, None)
        opens = ", which plain ecsworld opens from now on" if path == demo.default_scene() else ""
        return f"Saved your own copy as {path}{opens}."

    def _retrace(self, verb: str, source: list[DocumentEdit], target: list[DocumentEdit]) -> str:
        if not source:
            return f"There is nothing to {verb}."
        step, now = source.pop(), self.scene.text
        try:
            text, complete = step.before, True
            if now != step.after:
                # The file has been saved outside since, and that must not be undone too.
                text, complete = merge(self._sound(step.after), self._sound(step.before), self.scene)
            if complete:
                self.scene = self._sound(text)
        except EcsworldError:
            complete = False
        if not complete:
            return f"Cannot {verb} {step.label}: the file has changed it since."
        target.append(DocumentEdit(step.label, now, text))
        return f"{verb.capitalize()} {step.label}"

    def _scene_in(self, data: bytes) -> Scene:
        saved = self.saved
        text = to_text(data, saved.source.file)
        if text == saved.text:
            return saved
        if not text.strip():
            raise SceneError(saved.source.file, "The file is empty. To clear the scene, leave a # comment in it.")
        return self._sound(text)

    def _sound(self, text: str, like: Scene | None = None) -> Scene:
        scene = self._read(text, self.saved.source.file, like or self.scene)
        if errors := [str(problem) for problem in scene.problems if problem.kind == "error"]:
            more = len(errors) - _ERRORS_SHOWN
            raise EcsworldError(
                "\n".join(errors[:_ERRORS_SHOWN] + [f"ecsworld check lists {more:,} more."] * (more > 0))
            )
        return scene
