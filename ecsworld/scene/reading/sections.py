"""Parses a scene's TOML one prop at a time, so that a reload parses only the props that have changed."""

import re
import tomllib
from itertools import pairwise
from pathlib import Path
from typing import Any

from ecsworld.files.toml.parsing import parse
from ecsworld.files.toml.scanner import KeyPath, scan, with_plain_spaces

HEADER = re.compile(r"^[ \t]*\[\[(props|lights|entities|blocks|structures)\]\]", re.MULTILINE)
_BARE_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?")
_MAY_BE_INVALID = re.compile(r"\\|=[ \t]*[0-9]{1,2}:")
_DELIBERATE_ESCAPE = re.compile(r"\\\\|\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}")

Sections = dict[str, dict[str, Any]]
"""The parsed value of each section of the text, from one header in double brackets to the next."""


def to_valid_toml(text: str) -> str:
    """Turns pasted spaces, Windows paths and an unquoted time into valid TOML. Line numbers do not change."""
    text = with_plain_spaces(text)
    if not _MAY_BE_INVALID.search(text):
        return text
    pieces, copied = [], 0
    for key, start, end in scan(text):
        value = text[start:end]
        if key == ("world", "time") and _BARE_TIME.fullmatch(value):
            value = f'"{value}"'
        elif _holds_path(key) and re.fullmatch(r'"[^"]*"', value) and "\\" in _DELIBERATE_ESCAPE.sub("", value):
            # No file name holds a newline or a tab, so one lone backslash shows that all are separators.
            value = value.replace("\\", "\\\\")
        else:
            continue
        pieces += [text[copied:start], value]
        copied = end
    return "".join(pieces) + text[copied:]


def _holds_path(key: KeyPath) -> bool:
    return key[:2] == ("world", "skybox") or (key[0], *key[2:]) in (("props", "model"), ("structures", "file"))


def parse_sections(text: str, file: Path, cache: Sections) -> tuple[dict[str, Any], Sections]:
    """Returns the document and its sections. If splitting could change the meaning, the text is parsed whole."""
    document: dict[str, Any] = {}
    lists: dict[str, list[Any]] = {}
    sections: Sections = {}
    starts = [(0, ""), *((header.start(), header[1]) for header in HEADER.finditer(text)), (len(text), "")]
    for (start, kind), (end, _) in pairwise(starts):
        section = text[start:end]
        try:
            parsed = sections[section] = cache.get(section) or tomllib.loads(section)
        except (ValueError, RecursionError):
            return parse(text, file), {}
        for name, value in parsed.items():
            if name == kind:
                lists.setdefault(name, []).extend(value)
            elif name in document:
                return parse(text, file), {}
            else:
                document[name] = value
    return (document | lists, sections) if document.keys().isdisjoint(lists) else (parse(text, file), {})
