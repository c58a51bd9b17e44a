"""Tags an exception with the plugin that raised it, and formats its location and traceback for the user."""

import inspect
import re
import traceback
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from ecsworld.errors import EcsworldError, NotFoundError, is_out_of_memory

MODULE_PREFIX = "_ecsworld_plugin_"
"""The prefix of the private module name under which a plugin's file is imported."""
_IMPORTLIB = ("importlib", "_frozen_importlib", "_frozen_importlib_external")
_ENGINE_PACKAGES = ("ecsworld", "contextlib", "functools", *_IMPORTLIB)
_IMPORT_MACHINERY = ("ecsworld.plugins.importing", *_IMPORTLIB)
_PRIVATE_PREFIX = re.compile(rf"{MODULE_PREFIX}[0-9]+_")
_TAG_KEY = "_ecsworld_plugin_tag"
_ENGINE_BUG_KEY = "_ecsworld_engine_bug"
_MAX_CAUSE_LENGTH = 400


class PluginTag(NamedTuple):
    plugin: str
    location: str | None


class CallSite(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return _format_location(self.file, self.line)


class ExitError(EcsworldError):
    """A plugin has tried to end the process."""


def tag_with_plugin(error: Exception | SystemExit, plugin: str, location: str | None = None) -> Exception:
    """Tags an error as a plugin's. An existing tag stays, since the first one is nearest the cause."""
    if isinstance(error, SystemExit):
        message = f"It called sys.exit({error.code!r}), but a plugin may not end the process."
        error = ExitError(message).with_traceback(error.__traceback__)
        error.__suppress_context__ = True
    if plugin_tag_of(error) is None:
        vars(error)[_TAG_KEY] = PluginTag(plugin, location or _location_of(error))
        vars(error).setdefault("__notes__", []).append(f"This happened in the plugin {plugin!r}.")
    return error


def plugin_tag_of(error: BaseException) -> PluginTag | None:
    return vars(error).get(_TAG_KEY)


def mark_engine_bug(error: Exception, system: str) -> None:
    """Asks for a bug report on a built-in system's error, unless it is a plugin's or is worded for the user."""
    expected = is_out_of_memory(error) or (isinstance(error, EcsworldError) and not isinstance(error, NotFoundError))
    if not (expected or plugin_tag_of(error) or _ENGINE_BUG_KEY in vars(error)):
        vars(error)[_ENGINE_BUG_KEY] = True
        error.add_note(f"This is a bug in ecsworld's own system {system!r}. Please report it, with this traceback.")


def has_engine_bug(error: BaseException | None) -> bool:
    """Whether the error, or one that it followed, is marked. The last save may fail after an engine bug."""
    return error is not None and (_ENGINE_BUG_KEY in vars(error) or has_engine_bug(error.__context__))


def describe(error: BaseException) -> str:
    """The file and line, where they are known, and the cause."""
    tag = plugin_tag_of(error)
    location = tag.location if tag else _location_of(error)
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        message = ""
    cause = message if isinstance(error, EcsworldError) else f"{type(error).__name__}: {message}".removesuffix(": ")
    cause = _PRIVATE_PREFIX.sub("", cause)
    cause = cause if len(cause) <= _MAX_CAUSE_LENGTH else f"{cause[:_MAX_CAUSE_LENGTH]}..."
    return f"{location}: {cause}" if location else cause


def traceback_of(error: BaseException) -> str:
    """The formatted traceback from the first frame outside the engine, without the import machinery."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    first = next((n for n, frame in enumerate(frames) if not _in_engine(frame)), len(frames))
    report = traceback.TracebackException.from_exception(error)
    steps = list(zip(frames, report.stack, strict=False))[first:]
    report.stack[:] = [step for frame, step in steps if not _module_of(frame).startswith(_IMPORT_MACHINERY)]
    return _PRIVATE_PREFIX.sub("", "".join(report.format())).rstrip()


def public_name(module: str) -> str:
    """A plugin's module name without its private prefix."""
    return _PRIVATE_PREFIX.sub("", module)


def modules_in(error: BaseException) -> list[str]:
    """The modules that an error came through, innermost first."""
    return [_module_of(frame) for frame, _ in traceback.walk_tb(error.__traceback__)][::-1]


def call_site() -> CallSite:
    """The innermost line on the stack that is not the engine's, however many engine functions lie between."""
    for frame, _ in traceback.walk_stack(inspect.currentframe()):
        if not _in_engine(frame):
            break
    return CallSite(frame.f_code.co_filename, frame.f_lineno)


def _location_of(error: BaseException) -> str | None:
    """The deepest line of the code that the engine called, and not of a library that it called in turn."""
    if isinstance(error, SyntaxError) and error.lineno and error.filename and not error.filename.startswith("<"):
        return _format_location(error.filename, error.lineno)
    steps = traceback.walk_tb(error.__traceback__)
    user_frames = [(_package_of(frame), frame, line) for frame, line in steps if not _in_engine(frame)]
    user_frames = [step for step in user_frames if step[0].startswith(MODULE_PREFIX)] or user_frames
    for package, frame, line in reversed(user_frames):
        if package == user_frames[0][0] and not frame.f_code.co_filename.startswith("<"):
            return _format_location(frame.f_code.co_filename, line)
    return None


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def _package_of(frame: FrameType) -> str:
    return _module_of(frame).partition(".")[0]


def _in_engine(frame: FrameType) -> bool:
    return _package_of(frame) in _ENGINE_PACKAGES


def _format_location(file: str, line: int) -> str:
    try:
        shown = str(Path(file).relative_to(Path.cwd()))
    except (OSError, ValueError):
        shown = file
    return f"{shown}, line {line}"
