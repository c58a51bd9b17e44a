"""The player's own settings and keys, and the file that keeps them."""

import os
from pathlib import Path
from typing import Any

from ecsworld.controls.settings_file.document import Choices, apply_changes, parse
from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.input import Input
from ecsworld.core.keys import binding_for
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.errors import EcsworldError
from ecsworld.files.storing import replace_file
from ecsworld.paths import config_folder

WRITE_AFTER = 0.5
"""Seconds from the last change, so that dragging a slider is one write."""
RETRY_AFTER = 5.0
_MAX_BYTES = 2**20


class Preferences:
    """Writes only what is set through this class: not command-line flags, nor what a plugin or `auto` quality sets.

    Until open is called there is no file, and choices last for the run.
    """

    def __init__(
        self, settings: Settings, actions: Input, faults: Faults, screen: Screen, watcher: FileWatcher
    ) -> None:
        self._settings, self._actions, self._faults, self._screen = settings, actions, faults, screen
        self.path: Path | None = None
        self.problem = ""
        self.chosen = Choices()
        """The choices made in this run."""
        self._in_file, self._unwritten = Choices(), Choices()
        self._watcher = watcher
        self._write_in = 0.0

    def open(self) -> None:
        """Applies the user's settings file, and follows it from now on."""
        self.path = config_folder() / "settings.toml"
        self._watcher.watch(Preferences, [self.path])
        self.reload()

    def choose(self, name: str, value: Any) -> None:
        """None is the default."""
        self._set(name, value)
        self.chosen.settings[name] = self._unwritten.settings[name] = value
        self._write_in = WRITE_AFTER

    def bind(self, action: str, keys: tuple[str, ...] | None) -> None:
        """Gives the action just these keys, the pad's among them. None is the default."""
        if keys is not None:
            keys = binding_for(self._default_keys().get(action.lower(), ()), keys)
        self._bind(action.lower(), keys)
        self.chosen.keys[action.lower()] = self._unwritten.keys[action.lower()] = keys
        self._write_in = WRITE_AFTER

    def inherit(self, earlier: "Preferences") -> None:
        """Carries choices over to the next world: they still override flags, and unwritten ones are kept."""
        self.chosen, self._unwritten = earlier.chosen, earlier._unwritten
        for name, value in self.chosen.settings.items():
            self._set(name, value)
        for action, keys in self.chosen.keys.items():
            self._bind(action, keys)

    def write_when_due(self, dt: float) -> None:
        self._write_in -= dt
        if self._unwritten and self._write_in <= 0:
            self._write_in = RETRY_AFTER
            self.write()

    def write(self) -> None:
        """Writes the pending choices into the file as it is now. An invalid file is left alone."""
        if self.path is None or not self._unwritten or (before := self.reload()) is None:
            return
        try:
            after = apply_changes(before, self.path, self._unwritten, self._default_keys())
            read, _ = parse(after, self.path)
            if not self.path.exists():
                self.path.resolve().parent.mkdir(parents=True, exist_ok=True)
                self.path.resolve().touch()
            replace_file(self.path, after, before)
        except (OSError, EcsworldError) as error:
            self._report(f"Your settings cannot be saved in {self.path}: {_cause(error)} They hold until you quit.")
        else:
            self._in_file, self._unwritten = read, Choices()
            self._report("")

    def close(self) -> None:
        self.write()

    def reload(self) -> bytes | None:
        """Applies what has changed in the file, and returns its contents if they are valid."""
        if (path := self.path) is None:
            return None
        try:
            if os.path.exists(path):  # noqa: PTH110
                if not path.is_file():
                    raise EcsworldError("It is not a regular file.")
                if path.stat().st_size > _MAX_BYTES:
                    raise EcsworldError(f"It is over the limit of {_MAX_BYTES >> 20} MiB.")
            try:
                data = path.read_bytes()
            except (FileNotFoundError, NotADirectoryError):
                data = b""
            read, warnings = parse(data, path)
        except (OSError, EcsworldError) as error:
            outcome = "the settings stay as they are" if self._in_file or self.chosen else "the defaults are used"
            self._report(f"{path}: {_cause(error)} Until you mend or delete it, {outcome} and no change is saved.")
            return None
        if not self._unwritten:
            self._report("")
        for warning in warnings:
            self._faults.show_warning(warning)
        for name in _differences(self._in_file.settings, read.settings) - self._unwritten.settings.keys():
            self._set(name, read.settings.get(name))
            self.chosen.settings.pop(name, None)
        for action in _differences(self._in_file.keys, read.keys) - self._unwritten.keys.keys():
            self._bind(action, read.keys.get(action))
            self.chosen.keys.pop(action, None)
        self._in_file = read
        return data

    def _default_keys(self) -> dict[str, tuple[str, ...]]:
        return {action.name.lower(): action.default_keys for action in self._actions.actions()}

    def _set(self, name: str, value: Any) -> None:
        setattr(self._settings, name, getattr(Settings(), name) if value is None else value)
        if name in ("radius", "horizon"):
            setattr(self._settings, f"{name}_chosen", value is not None)
        self._screen.stale = True

    def _bind(self, action: str, keys: tuple[str, ...] | None) -> None:
        if keys is None:
            self._actions.chosen.pop(action, None)
        else:
            self._actions.chosen[action] = keys

    def _report(self, problem: str) -> None:
        self.problem = problem
        if problem:
            self._faults.pin("settings", problem)
        else:
            self._faults.clear("settings")


def _differences(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    return {name for name in old | new if old.get(name) != new.get(name)}


def _cause(error: Exception) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)
