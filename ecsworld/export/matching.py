"""Finds the files and folders that a reference in a plugin, a scene or a data file may mean."""

# pathlib's versions raise for a name that is too long, and keep "..".
# ruff: noqa: PTH100, PTH110, PTH111, PTH112, PTH113, PTH207

import glob
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ecsworld.export.references import ANY, GLOB, HERE, NEW_SUFFIX, Reference
from ecsworld.files.names import on_disk

_SUFFIX = re.compile(r"\.\w{1,8}$")
_WILD = re.compile(f"[{ANY}{GLOB}]")
_MAX_LENGTH = 1000


def absolute_target(text: str) -> Path | None:
    """What the text names on this computer only."""
    path = os.path.expanduser(on_disk(text)) if "\0" not in text else ""
    return Path(os.path.abspath(path)) if os.path.isabs(path) and os.path.exists(path) else None  # noqa: PTH117


def find_matches(
    reference: Reference, file: Path, base: Path, shared: Collection[Path], words: Collection[str], guess: bool = True
) -> list[Path]:
    """The reference is in `file`, and may be relative to `base`.

    The `shared` folders, and those above them, may hold anything. So none is a match itself, and in them an unknown
    part of a name matches only a number or one of the game's `words`. With `guess`, an unknown start may be
    `base`, and a name with no suffix may be a block's, whose texture is the PNG of that name.
    """
    text = on_disk(re.sub(f"{ANY}+", ANY, reference.text.replace("\\", "/")))
    if len(text) > _MAX_LENGTH or "\0" in text or (text.startswith(f"{ANY}/") and not guess):
        return []
    if text.startswith(HERE):
        text = str(file) + text[1:]
    elif text.startswith(("/", "~")) or os.path.splitdrive(text)[0]:
        return []
    else:
        text = f"{base}/{text.removeprefix(f'{ANY}/')}"
    text = os.path.abspath(re.sub(rf"(\.\w+)?{NEW_SUFFIX}", "", text))
    has_suffix = _SUFFIX.search(text)
    patterns = [text] if has_suffix or reference.is_path or "/" in reference.text else []
    if guess and not has_suffix:
        patterns.append(f"{text}.png")
    found = (path for pattern in patterns for path in _expanded(pattern, shared, words))
    return [path for path in found if os.path.isfile(path) or (os.path.isdir(path) and not _holds_any(path, shared))]


def _expanded(pattern: str, shared: Collection[Path], words: Collection[str]) -> Iterator[Path]:
    parts = Path(pattern).parts
    if (first := next((index for index, part in enumerate(parts) if _WILD.search(part)), None)) is None:
        yield Path(pattern)
        return
    in_shared = _holds_any(Path(*parts[:first]), shared)
    if in_shared and not _SUFFIX.search(pattern):
        return
    if in_shared and GLOB * 2 in parts[first]:  # It would search every neighbour.
        yield from _expanded(str(Path(*parts[:first], *parts[first + 1 :])), shared, words)
        return
    for match in sorted(glob.glob(_WILD.sub("*", glob.escape(pattern)), recursive=True)):
        name = Path(match).parts[first]
        if not (in_shared and parts[first].startswith(ANY)) or _is_known(name, parts[first], words):
            yield Path(match)


def _is_known(name: str, pattern: str, words: Collection[str]) -> bool:
    found = re.fullmatch("(.*)".join(map(re.escape, _WILD.split(pattern))), name, re.IGNORECASE)
    return found is not None and (found[1].isdecimal() or found[1].casefold() in words)


def _holds_any(folder: Path, others: Collection[Path]) -> bool:
    return any(other.is_relative_to(folder) or other.is_relative_to(folder.resolve()) for other in others)
