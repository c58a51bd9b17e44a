"""Edits a scene's text, and leaves every other character as it is.

tomlkit only formats the values. As an editor it refuses spellings that we accept, regroups props and lights that
alternate, and takes a second to parse 2,000 props.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import tomlkit

from ecsworld.files.toml.scanner import KeyPath, scan, value_end, with_plain_spaces
from ecsworld.scene.reading.sections import HEADER

_ANY_HEADER = re.compile(r"""\[\[\s*["']?(?:props|lights|entities|blocks|structures)["']?\s*\]\]""")
_COMMA = re.compile(r"(?:\s|#.*)*,[ \t]*")
_BLANK_LINE = re.compile(r"[ \t]*\n")


class _Entry(NamedTuple):
    key: KeyPath
    """Relative to its prop or light."""
    start: int
    end: int
    is_header: bool


def set_value(text: str, object_key: KeyPath, name: str, value: object) -> str:
    entries = _entries(text, object_key)
    found = [entry for entry in entries if entry.key[:1] == (name,)]
    if isinstance(value, list) and len(found) == len(value) + 1:
        # One number at a time, to keep the layout and the comments between them.
        for entry, item in reversed(list(zip(found[1:], value, strict=True))):
            if not _is_same_number(text[entry.start : entry.end], item):
                text = text[: entry.start] + format_value(item) + text[entry.end :]
        return text
    if found:
        return text[: found[0].start] + format_value(value) + text[found[0].end :]
    head = entries[0]
    own = _sections(entries)[0]
    last = max(own[1:], key=lambda entry: entry.end)
    if not head.is_header:
        return f"{text[: last.end]}, {name} = {format_value(value)}{text[last.end :]}"
    at = _line_end(text, last.end)
    indent = re.split(r"\S", text[_line_start(text, own[1].start) : own[1].start], maxsplit=1)[0]
    return f"{text[:at]}\n{indent}{name} = {format_value(value)}{text[at:]}"


def remove_object(text: str, object_key: KeyPath) -> str:
    """Removes a prop or light. Comments above it stay, since they may be about others too."""
    entries = _entries(text, object_key)
    head = entries[0]
    if not head.is_header:
        comma = _COMMA.match(text, head.end)
        start, end = head.start, comma.end() if comma else head.end
        if not text[_line_start(text, start) : start].strip() and text[end : end + 1] == "\n":
            start, end = _line_start(text, start), end + 1
        return text[:start] + text[end:]
    for section in reversed(_sections(entries)):
        start, end = _line_start(text, section[0].start), _line_end(text, max(entry.end for entry in section)) + 1
        if start == 0 or text.endswith("\n\n", 0, start):
            if blank := _BLANK_LINE.match(text, end):
                end = blank.end()
            elif end >= len(text):
                start = max(start - 1, 0)
        text = text[:start] + text[end:]
    return text


def add_object(text: str, kind: str, count: int, table: Mapping[str, Any]) -> str:
    """Appends a table. kind is "props", "entities" or "lights", and count is how many of those the text has."""
    entries = _entries(text, (kind, count - 1)) if count else []
    if entries and not entries[0].is_header:
        start, end = entries[0].start, entries[0].end
        before = text[_line_start(text, start) : start]
        gap = " " if before.strip() else f"\n{before}"
        return f"{text[:end]},{gap}{format_value(table)}{text[end:]}"
    if not count:
        for key, _, end in scan(with_plain_spaces(text)):
            if key == (kind,):
                return text[:end] + format_value(table) + text[end:]
    lines = [f"[[{kind}]]"]
    for name, value in table.items():
        if name == "components" and value:
            lines += [f"components.{_key(each)} = {format_value(fields)}" for each, fields in value.items()]
        else:
            lines.append(f"{_key(name)} = {format_value(value)}")
    block = "\n".join(lines)
    at = _line_end(text, max(entry.end for entry in entries)) if entries else len(text.rstrip("\n"))
    return f"{text[:at]}\n\n{block}{text[at:]}" if at else f"{block}\n"


def format_value(value: Any) -> str:
    """Formats a value as TOML on one line, spaced as the manual's examples are."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(name)} = {format_value(item)}" for name, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(format_value, value))}]"
    return str(tomlkit.item(value).as_string())


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _is_same_number(written: str, value: object) -> bool:
    try:
        return float(written) == value
    except ValueError:
        return False


def _entries(text: str, object_key: KeyPath) -> list[_Entry]:
    """The spans of a prop's or light's header or braces, and then of everything in it."""
    text = with_plain_spaces(text)
    kind, index = object_key
    headers = list(HEADER.finditer(text))
    starts = [header.start() for header in headers if header[1] == kind]
    offset = 0
    # Scanning a large file is slow, so only this object is scanned if its headers can be found reliably.
    if starts and '"""' not in text and "'''" not in text and len(headers) == len(_ANY_HEADER.findall(text)):
        offset, end = [*starts, len(text)][int(index) :][:2]
        text, object_key = text[offset:end], (kind, 0)
    entries = []
    for key, start, end in scan(text):
        if key[:2] == object_key:
            is_header = text[start] == "[" and end > start + 1
            entries.append(_Entry(key[2:], offset + start, offset + value_end(text, start, end), is_header))
    return entries


def _sections(entries: list[_Entry]) -> list[list[_Entry]]:
    """Split at each header, such as [props.material]."""
    sections: list[list[_Entry]] = []
    for entry in entries:
        if entry.is_header or not sections:
            sections.append([])
        sections[-1].append(entry)
    return sections


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end
