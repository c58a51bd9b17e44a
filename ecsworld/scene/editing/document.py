"""The open scene's text: the saved version, the unsaved edits, and their undo history."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from ecsworld.errors import EcsworldError
from ecsworld.files.storing import create_file, replace_file
from ecsworld.files.text import TextFileError, encode_text
from ecsworld.paths import data_folder
from ecsworld.scene import demo
from ecsworld.scene.editing.merging import merge
from ecsworld.scene.reading.scene_file import read_bytes, to_text
from ecsworld.scene.spec import Scene

MAX_UNDO_STEPS = 200
_MAX_HISTORY = 200_000_000
"""Characters."""
_ERRORS_SHOWN = 3

SceneReader: TypeAlias = Callable[[str, Path, Scene | None], Scene]
"""Takes the text, its file, and the previous version."""


@dataclass(frozen=True, slots=True)
class DocumentEdit:
    label: str
    before: str
    after: str


class SceneDocument:
    """Edits the text only: LiveScene applies `scene` to the world. A method that raises has changed nothing."""

    def __init__(self, scene: Scene, read: SceneReader) -> None:
        self._read = read
        self._undo_stack: list[DocumentEdit] = []
        self._redo_stack: list[DocumentEdit] = []
        self._backup: tuple[str, Path] | None = None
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
        self.scene = self._parse_valid(text)
        if continues and self._undo_stack and self._undo_stack[-1].after == before:
            before = self._undo_stack.pop().before
        steps = min(MAX_UNDO_STEPS, max(_MAX_HISTORY // (len(text) + 1), 1))
        self._undo_stack, self._redo_stack = [*self._undo_stack, DocumentEdit(label, before, text)][-steps:], []

    def undo(self) -> str:
        return self._undo_or_redo("undo", self._undo_stack, self._redo_stack)

    def redo(self) -> str:
        return self._undo_or_redo("redo", self._redo_stack, self._undo_stack)

    def read_file(self) -> Scene:
        """Reads the file again. It changes nothing, so a worker may call it."""
        return self._parse_bytes(read_bytes(self.path))

    def merge_file(self, scene: Scene) -> str | None:
        """Merges the unsaved edits into a new version of the file. Returns a message if they conflict."""
        if scene.text == self.saved.text:
            return None
        merged, note = scene, None
        if self.unsaved:
            text, complete = merge(self.saved, self.scene, scene)
            try:
                merged = self._parse_valid(text, scene)
            except EcsworldError:
                complete = False
            if not complete:
                note = f"{self.path.name} was changed where you had unsaved edits, and it wins. {self.set_aside()}"
        self.saved, self.scene = scene, merged
        return note

    def save(self) -> str:
        """Returns a message for the user. If it raises, the edits are kept, and are also in a backup file."""
        if not self.unsaved:
            return "There is nothing to save."
        try:
            data = read_bytes(self.path)
            note = self.merge_file(self._parse_bytes(data))
            if demo.is_bundled(self.path):
                return self._save_demo_copy(data)
            replace_file(self.path, encode_text(self.scene.text, data), data)
        except (EcsworldError, OSError) as error:
            cause = f"{self.path}: {error.strerror or error}." if isinstance(error, OSError) else error
            raise EcsworldError(f"Not saved: {cause} {self.set_aside()}") from error
        self.saved = self.scene
        return note or f"Saved {self.path.name}"

    def set_aside(self) -> str:
        """Writes the edited scene to a separate file, and returns a message that names it."""
        text, name = self.scene.text, f"{self.path.stem}.unsaved.toml"
        if self._backup is None or self._backup[0] != text or not self._backup[1].exists():
            folder = demo.copy_of(self.path).parent if demo.is_bundled(self.path) else self.path.parent
            try:
                self._backup = text, create_file(folder / name, text.encode())
            except OSError:
                try:
                    self._backup = text, create_file(data_folder() / name, text.encode())
                except OSError as error:
                    raise EcsworldError(f"Your edits cannot be written anywhere: {error.strerror}.") from error
        return f"Your version is in {self._backup[1]}"

    def _save_demo_copy(self, previous: bytes) -> str:
        files = [*(prop.model for prop in self.scene.props), *(each.file for each in self.scene.structures)]
        demo.copy_models(self.path, [*files, *(self.scene.world.skybox or ())])
        path = create_file(demo.copy_of(self.path), encode_text(self.scene.text, previous))
        self.saved = self.scene = self._read(self.scene.text, path, None)
        opens = ", which plain ecsworld opens from now on" if path == demo.default_scene() else ""
        return f"Saved your own copy as {path}{opens}."

    def _undo_or_redo(self, verb: str, source: list[DocumentEdit], target: list[DocumentEdit]) -> str:
        if not source:
            return f"There is nothing to {verb}."
        step, now = source.pop(), self.scene.text
        try:
            text, complete = step.before, True
            if now != step.after:
                # Another program has saved the file since, and its changes must not be undone.
                text, complete = merge(self._parse_valid(step.after), self._parse_valid(step.before), self.scene)
            if complete:
                self.scene = self._parse_valid(text)
        except EcsworldError:
            complete = False
        if not complete:
            return f"Cannot {verb} {step.label}: the file has changed it since."
        target.append(DocumentEdit(step.label, now, text))
        return f"{verb.capitalize()} {step.label}"

    def _parse_bytes(self, data: bytes) -> Scene:
        saved = self.saved
        text = to_text(data, saved.source.file)
        if text == saved.text:
            return saved
        if not text.strip():
            raise TextFileError(saved.source.file, "The file is empty. To clear the scene, leave a # comment in it.")
        return self._parse_valid(text)

    def _parse_valid(self, text: str, previous: Scene | None = None) -> Scene:
        scene = self._read(text, self.saved.source.file, previous or self.scene)
        if errors := [str(problem) for problem in scene.problems if problem.kind == "error"]:
            more = len(errors) - _ERRORS_SHOWN
            raise EcsworldError(
                "\n".join(errors[:_ERRORS_SHOWN] + [f"ecsworld check lists {more:,} more."] * (more > 0))
            )
        return scene
