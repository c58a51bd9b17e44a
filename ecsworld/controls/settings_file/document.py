"""Parses the text of a settings file, and edits it without disturbing the rest."""

import re
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

import tomlkit
from tomlkit.exceptions import TOMLKitError

from ecsworld.core.keys import binding_name
from ecsworld.core.settings import Settings
from ecsworld.errors import BadValueError, EcsworldError, did_you_mean, truncated
from ecsworld.files.text import TextFileError, decode_text, encode_text
from ecsworld.files.toml.limits import SETTINGS, check_toml_size, is_too_large
from ecsworld.files.toml.parsing import syntax_error
from ecsworld.files.toml.scanner import with_plain_spaces

T = TypeVar("T")

SETTING_NAMES = tuple(setting.name for setting in fields(Settings) if not setting.name.endswith("_chosen"))
_KEYS = "keys"
_MAX_WARNINGS = 20
_MAX_SHOWN = 200
_ALIASES = {name.replace("_", ""): name for name in (*SETTING_NAMES, _KEYS)} | {
    "distance": "radius",
    "fov": "field_of_view",
}
_ADVICE = ((r"^Cannot |^Duplicate", "It is given twice. Remove one."),)
_BOOLEAN = re.compile(r"^([^=#\n]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)


@dataclass(slots=True)
class Choices:
    """Settings and key bindings. In a set of changes, a value of None resets one to its default."""

    settings: dict[str, Any] = field(default_factory=dict)
    keys: dict[str, Any] = field(default_factory=dict)
    """By action, in lower case."""

    def __bool__(self) -> bool:
        return bool(self.settings or self.keys)


def parse(data: bytes, path: Path) -> tuple[Choices, list[str]]:
    """Also returns a warning for each unknown name. Raises if anything else is wrong."""
    choices, checked = Choices(), Settings()
    warnings: list[str] = []
    seen: set[str] = set()
    for written, value in _parse_with(tomllib.loads, _to_toml_text(data, path) + "\n", path).items():
        if (name := _setting_name(written)) not in (*SETTING_NAMES, _KEYS):
            if len(warnings) < _MAX_WARNINGS:
                warnings.append(
                    f"{path}: There is no setting called {written!r}.{did_you_mean(written, SETTING_NAMES)}"
                )
            continue
        if is_too_large(value):
            raise EcsworldError(f"The value of {name} is nested too deeply, or has hundreds of digits.")
        if name in seen:
            raise EcsworldError(f"{name} is given twice. Remove one.")
        seen.add(name)
        if name == _KEYS:
            choices.keys = _bindings(value)
        else:
            setattr(checked, name, value if isinstance(getattr(checked, name), str) else _unquoted(value))
            choices.settings[name] = getattr(checked, name)
    return choices, warnings


def apply_changes(data: bytes, path: Path, changes: Choices, default_keys: Mapping[str, tuple[str, ...]]) -> bytes:
    """Returns the edited file, with its comments, order, spelling and line endings kept."""
    document = _parse_with(tomlkit.parse, _to_toml_text(data, path), path)
    as_written = {_setting_name(written): written for written in document}
    for name, value in changes.settings.items():
        _put(document, as_written.get(name, name), value, getattr(Settings(), name))
    if changes.keys:
        table = document.setdefault(as_written.get(_KEYS, _KEYS), tomlkit.table())
        as_written = {written.lower(): written for written in table}
        for action, keys in changes.keys.items():
            _put(table, as_written.get(action, action), keys and list(keys), list(default_keys.get(action, ())))
    return encode_text(tomlkit.dumps(document), data)


def _to_toml_text(data: bytes, path: Path) -> str:
    if (text := decode_text(data)) is None:
        raise EcsworldError("It is not a text file.")
    try:
        check_toml_size(text, path, SETTINGS)
    except TextFileError as error:
        raise _without_path(error) from None
    return _BOOLEAN.sub(lambda match: match[1] + match[2].lower(), with_plain_spaces(text))


def _parse_with(parser: Callable[[str], T], text: str, path: Path) -> T:
    try:
        return parser(text)
    except RecursionError:
        raise EcsworldError("Its brackets nest too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise _without_path(syntax_error(str(error), text, path, _ADVICE)) from None
    except (TOMLKitError, ValueError) as error:
        raise EcsworldError(f"It is not TOML: {truncated(str(error), _MAX_SHOWN)}.") from None


def _without_path(error: TextFileError) -> EcsworldError:
    return EcsworldError(f"Line {error.line}: {error.cause}" if error.line else error.cause)


def _setting_name(written: str) -> str:
    return _ALIASES.get(re.sub(r"[-_ ]", "", written.lower()), written)


def _unquoted(value: object) -> object:
    """A number, true or false means the same in quotes."""
    if isinstance(value, str) and len(value) <= _MAX_SHOWN:
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {value.lower()}")["value"]
    return value


def _bindings(table: object) -> dict[str, tuple[str, ...]]:
    if not isinstance(table, dict):
        raise EcsworldError('keys is a table: write [keys], and under it lines such as forward = "z".')
    bindings = {}
    for action, value in table.items():
        keys = value if isinstance(value, list) else [value]
        if action.lower() in bindings:
            raise EcsworldError(f"The keys of {action!r} are given twice. Remove one line.")
        if not all(type(key) in (str, int) for key in keys):
            raise EcsworldError(
                f"Under [keys], {action} takes keys in quotes, not {value!r}. Settings go above [keys]."
            )
        try:
            bindings[action.lower()] = tuple(dict.fromkeys(map(binding_name, keys)))
        except BadValueError as error:
            raise EcsworldError(f"Under [keys], {action}: {error}") from None
    return bindings


def _put(table: MutableMapping[str, Any], name: str, value: Any, default: object) -> None:
    if value is not None:
        table[name] = list(value) if isinstance(value, tuple) else value
    elif name in table and _has_comment(table, name):
        table[name] = default  # Removing the line would take the comment with it.
    elif name in table:
        del table[name]


def _has_comment(table: Any, name: str) -> bool:
    return hasattr(table, "item") and "#" in table.item(name).trivia.comment + table.item(name).as_string()
