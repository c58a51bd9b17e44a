"""Finds the position of each key and value in TOML text. Neither tomllib nor tomlkit keeps positions."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

KeyPath: TypeAlias = tuple[str | int, ...]
"""The path from the top of a file to a value, such as ("props", 2, "model")."""

# Possessive groups need no memory for backtracking. Each ends in |(?!), which never matches: without it, Debian 12's
# Python 3.11.2 resumes at the wrong position after a failed repetition.
_STRING = r"""(?:"(?:[^"\\\n]|\\.|(?!))*+"|'[^'\n]*+')"""
# An unclosed string still matches, or each quote inside it would start another search to the end.
_LONG_STRING = r'"""(?:[^"\\]|\\[\s\S]|"(?!"")|(?!))*+(?:"{3,5}|\\?\Z)' + r"|'''[\s\S]*?'{3,5}"
_UNCLOSED = r'"(?:[^\n]*")?'
STRING_OR_COMMENT = re.compile(rf"{_LONG_STRING}|{_STRING}|{_UNCLOSED}|#.*+")
_PART = re.compile(rf"[\w-]++|{_STRING}")
_DOTTED = rf"[ \t]*+((?:{_PART.pattern})(?:[ \t]*+\.[ \t]*+(?:{_PART.pattern})|(?!))*+)[ \t]*+"
_HEADER = re.compile(rf"\[\[?{_DOTTED}\]\]?")
_ASSIGNMENT = re.compile(rf"{_DOTTED}=")
_GAP = re.compile(r"(?:[\s,]++|#.*+|(?!))*+")
# The third form is a Windows path that ends in a backslash. The last allows a space between a date and a time.
_SCALAR = re.compile(rf'{_LONG_STRING}|{_STRING}|"[^"\n]*+"|[^\s,\]}}#]++(?: [0-9]{{2}}:[^\s,\]}}#]++)?')
_UNICODE_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u3000\ufeff]")
_VERBATIM_OR_UNICODE_SPACE = re.compile(rf"({STRING_OR_COMMENT.pattern})|{_UNICODE_SPACE.pattern}++")
_BRACKET_OR_VERBATIM = re.compile(rf'{_LONG_STRING}|{_STRING}|"[^"\n]*+"|#.*+|[][{{}}]')
_MAX_DEPTH = 200
_MAX_REPORTED_DEPTH = 12


@dataclass(slots=True)
class _Bracket:
    key: KeyPath
    items: int | None
    """The number of items so far in an array; None in an inline table."""


def scan(text: str) -> Iterator[tuple[KeyPath, int, int]]:
    """Every table, array and value, with the span of its header, opening bracket or text.

    It validates nothing, and stops at the first text that it cannot scan.
    """
    table: KeyPath = ()
    last_index: dict[KeyPath, int] = {}
    brackets: list[_Bracket] = []
    key: KeyPath | None = None
    at = 0
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text) and len(key or ()) < _MAX_DEPTH:
        inside = brackets[-1] if brackets else None
        if inside and text[at] in "]}":
            brackets.pop()
            at += 1
        elif key is not None:
            if text[at] in "[{":
                brackets.append(_Bracket(key, 0 if text[at] == "[" else None))
                end = at + 1
            elif match := _SCALAR.match(text, at):
                end = match.end()
            else:
                return
            yield key, at, end
            key, at = None, end
        elif inside and inside.items is not None:
            key = (*inside.key, inside.items)
            inside.items += 1
        elif match := _ASSIGNMENT.match(text, at):
            key, at = (*(inside.key if inside else table), *_names(match[1])), match.end()
        elif match := _HEADER.match(text, at):
            table = _table_key(_names(match[1]), last_index, appends=match[0].startswith("[["))
            yield table, at, match.end()
            at = match.end()
        else:
            return


def first_lines(text: str) -> dict[KeyPath, int]:
    """The line on which each key first appears."""
    lines: dict[KeyPath, int] = {}
    line, counted = 1, 0
    for key, start, _ in scan(text):
        line += text.count("\n", counted, start)
        counted, key = start, key[:_MAX_REPORTED_DEPTH]
        while key and key not in lines:
            lines[key] = line
            key = key[:-1]
    return lines


def value_end(text: str, start: int, end: int) -> int:
    """Where a value that scan reported ends: for an array or an inline table, after its closing bracket."""
    depth = 0
    for token in _BRACKET_OR_VERBATIM.finditer(text, start) if text[start] in "[{" else ():
        depth += (token[0] in "[{") - (token[0] in "]}")
        if not depth:
            return token.end()
    return end


def with_plain_spaces(text: str) -> str:
    """Replaces the no-break spaces of text pasted from a web page, except inside quotes."""
    return (
        _VERBATIM_OR_UNICODE_SPACE.sub(lambda match: match[1] or " " * len(match[0]), text)
        if _UNICODE_SPACE.search(text)
        else text
    )


def format_key(key: KeyPath) -> str:
    """A key as messages show it: props[2].model."""
    steps = (f"[{s}]" if isinstance(s, int) else f".{s}" if re.fullmatch(r"[\w-]+", s) else f'."{s}"' for s in key)
    return "".join(steps).removeprefix(".")


def _table_key(names: list[str], last_index: dict[KeyPath, int], *, appends: bool) -> KeyPath:
    key: KeyPath = ()
    for depth, name in enumerate(names, 1):
        key = (*key, name)
        if appends and depth == len(names):
            last_index[key] = last_index.get(key, -1) + 1
        if key in last_index:
            key = (*key, last_index[key])
    return key


def _names(dotted: str) -> list[str]:
    if dotted.isidentifier():
        return [dotted]
    return [_unquoted(part) if part[0] in "\"'" else part for part in _PART.findall(dotted)]


def _unquoted(part: str) -> str:
    try:
        return str(tomllib.loads(f"name = {part}")["name"])
    except tomllib.TOMLDecodeError:
        return part[1:-1]
