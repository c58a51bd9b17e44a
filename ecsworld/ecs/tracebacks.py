"""Whose fault an exception is, and at which line."""

import inspect
import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from ecsworld.errors import EcsworldError, NotFoundError, is_out_of_memory

MODULE_PREFIX = "_ecsworld_plugin_"
"""Starts the private name under which a plugin's file is imported."""
_ENGINE = ("ecsworld", "importlib", "_frozen_importlib", "_frozen_importlib_external", "contextlib", "functools")
_PRIVATE = re.compile(rf"{MODULE_PREFIX}[0-9]+_")
_IMPORTING = re.compile(r"importlib|_frozen_importlib|ecsworld\.plugins\.importing")
_MARK = "_ecsworld_blame"
_ENGINE_MARK = "_ecsworld_engine_bug"
_LONGEST = 400


class PluginTag(NamedTuple):
    plugin: str
    place: str | None


class CallSite(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return _spelled(self.file, self.line)


class ExitError(EcsworldError):
    """A plugin has tried to end the process."""


def tag_with_plugin(error: Exception | SystemExit, plugin: str, place: str | None = None) -> Exception:
    """Marks an error as a plugin's, unless it is another's already: the first to be accused is nearest the cause."""
    if isinstance(error, SystemExit):
        message = f"It called sys.exit({error.code!r}), but a plugin may not end the process."
        error = ExitError(message).with_traceback(error.__traceback__)
        error.__suppress_context__ = True
    if plugin_tag_of(error) is None:
        vars(error)[_MARK] = PluginTag(plugin, place or _place_of(error))
        vars(error).setdefault("__notes__", []).append(f"This happened in the plugin {plugin!r}.")
    return error


def plugin_tag_of(error: BaseException) -> PluginTag | None:
    return vars(error).get(_MARK)


def mark_engine_bug(error: Exception, system: str) -> None:
    """For what a built-in system has raised. A plugin's error is not marked, nor one that is worded for the user."""
    foreseen = is_out_of_memory(error) or (isinstance(error, EcsworldError) and not isinstance(error, NotFoundError))
    if not (foreseen or plugin_tag_of(error) or _ENGINE_MARK in vars(error)):
        vars(error)[_ENGINE_MARK] = True
        error.add_note(f"This is a bug in ecsworld's own system {system!r}. Please report it, with this traceback.")


def has_engine_bug(error: BaseException | None) -> bool:
    """Also if another error followed it, such as a failure of the last save."""
    return error is not None and (_ENGINE_MARK in vars(error) or has_engine_bug(error.__context__))


def describe(error: BaseException) -> str:
    """The file and line, where they are known, and the cause."""
    blame = plugin_tag_of(error)
    place = blame.place if blame else _place_of(error)
    try:
        words = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        words = ""
    cause = words if isinstance(error, EcsworldError) else f"{type(error).__name__}: {words}".removesuffix(": ")
    cause = _PRIVATE.sub("", cause)
    cause = cause if len(cause) <= _LONGEST else f"{cause[:_LONGEST]}..."
    return f"{place}: {cause}" if place else cause


def traceback_of(error: BaseException) -> str:
    """From the first line that is not the engine's, and without the machinery of importing."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    foreign = [_package_of(frame) not in _ENGINE for frame in frames]
    first = foreign.index(True) if True in foreign else len(frames)
    report = traceback.TracebackException.from_exception(error)
    steps = list(zip(frames, report.stack, strict=False))[first:]
    report.stack[:] = [step for frame, step in steps if not _IMPORTING.match(_module_of(frame))]
    return _PRIVATE.sub("", "".join(report.format())).rstrip()


def public_name(module: str) -> str:
    return _PRIVATE.sub("", module)


def modules_in(error: BaseException) -> list[str]:
    """The modules that an error came through, innermost first."""
    return [_module_of(frame) for frame, _ in traceback.walk_tb(error.__traceback__)][::-1]


def call_site() -> CallSite:
    """The innermost line on the stack that is not the engine's, however many engine functions lie between."""
    for frame, _ in traceback.walk_stack(inspect.currentframe()):
        if _package_of(frame) not in _ENGINE:
            break
    return CallSite(frame.f_code.co_filename, frame.f_lineno)


def _place_of(error: BaseException) -> str | None:
    if isinstance(error, SyntaxError) and error.lineno and error.filename and not error.filename.startswith("<"):
        return _spelled(error.filename, error.lineno)
    return _innermost(traceback.walk_tb(error.__traceback__))


def _innermost(steps: Iterable[tuple[FrameType, int]]) -> str | None:
    """The deepest line of the code that the engine called, rather than of a library that that went on to call."""
    foreign = [(_package_of(frame), frame, line) for frame, line in steps if _package_of(frame) not in _ENGINE]
    foreign = [step for step in foreign if step[0].startswith(MODULE_PREFIX)] or foreign
    for package, frame, line in reversed(foreign):
        if package == foreign[0][0] and not frame.f_code.co_filename.startswith("<"):
            return _spelled(frame.f_code.co_filename, line)
    return None


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def _package_of(frame: FrameType) -> str:
    return _module_of(frame).partition(".")[0]


def _spelled(file: str, line: int) -> str:
    try:
        shown = str(Path(file).relative_to(Path.cwd()))
    except (OSError, ValueError):
        shown = file
    return f"{shown}, line {line}"
