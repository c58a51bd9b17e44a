"""The files that an export never takes."""

import os
import re
from pathlib import Path

from ecsworld.export.manifest import INTERNAL, MANIFEST
from ecsworld.saves.storage.schema import APPLICATION_ID

_PRIVATE_NAMES = {
    "hidden": r"\..*",
    "a saved world": r".*\.world(-\w+)?",
    "a key or a secret": r".*\.(env|pem|key|p12|pfx|kdbx)|id_(rsa|dsa|ecdsa|ed25519).*|(secrets|credentials)(\.\w+)?"
    r"|((access|auth|api)[-_]?)?(token|password)\.(json|txt|toml|ya?ml)|api[-_]?keys?\.\w+",
    "installed packages": r"node_modules|site-packages|.*\.(egg|dist)-info",
    "a cache": r"__pycache__|.*\.pyc|thumbs\.db|desktop\.ini",
}
_AUTHORS_NAMES = {
    "a test": r"tests|test_.*\.py|conftest\.py",
    "a backup or a log": r".*~|.*\.(bak|orig|tmp|log|blend\d|unsaved(-\d+)?\.toml)",
    "an editor's project": r".*\.(blend|psd|xcf|kra|aup3|aseprite)",
}
_FOLDER_MARKS = {"pyvenv.cfg": "a virtualenv", "conda-meta": "a virtualenv", f"{INTERNAL}/{MANIFEST}": "an export"}
_APPLICATION_ID_AT = 68


def why_private(path: Path, near: Path) -> str | None:
    """What makes a path, or what it links to, private. The folders that it shares with `near` do not count."""
    for spelling, base in ((path, near), (path.resolve(), near.resolve())):
        for each in (spelling, *spelling.parents):
            if base.is_relative_to(each):
                break
            if why := _named(each, _PRIVATE_NAMES) or _by_contents(each):
                return why
    return None


def why_not_wanted(path: Path) -> str | None:
    """What makes a path of no use to a player. It is left out of a folder, and taken if it is named itself."""
    return _named(path, _AUTHORS_NAMES)


def _named(path: Path, patterns: dict[str, str]) -> str | None:
    return next((why for why, names in patterns.items() if re.fullmatch(names, path.name, re.IGNORECASE)), None)


def _by_contents(path: Path) -> str | None:
    if path.is_file():
        with path.open("rb") as file:
            is_world = file.read(_APPLICATION_ID_AT + 4)[_APPLICATION_ID_AT:] == APPLICATION_ID.to_bytes(4)
        return "a saved world" if is_world else None
    return next((why for mark, why in _FOLDER_MARKS.items() if os.path.lexists(path / mark)), None)
