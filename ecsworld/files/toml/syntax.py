"""From text to TOML values, forgiving what has only one meaning."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ecsworld.files.text import SceneError
from ecsworld.files.toml.places import STRING_OR_COMMENT, Key, scan, with_plain_spaces

_BARE_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?")
_MAY_NEED_MENDING = re.compile(r"\\|=[ \t]*[0-9]{1,2}:")
_DELIBERATE_ESCAPE = re.compile(r"\\\\|\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_INLINE_TABLE_FAULTS = ("Invalid initial character for a key part", "Unclosed inline table")
_TOKEN = re.compile(rf"{STRING_OR_COMMENT.pattern}|[][{{}}\n]")

# The first pattern that is found in "tomllib's reason, a newline, the faulty line" gives the advice.
_ADVICE = (
    (r"\n(<{7}|={7}|>{7})", "Finish the merge and remove its markers."),
    (r"\n.*[\u201c\u201d\u201e\u2018\u2019]", 'Use straight quotes (") in place of curly ones.'),
    (r"\n.*[\u2212\u2013]\d", "Use a plain hyphen (-) as the minus sign."),
    (r"\n```", "Remove the lines of backticks, which were copied with the example."),
    (r"^Cannot .*\n\[+(props|lights)\]", "Start every prop with [[props]], and every light with [[lights]]."),
    (r"^Cannot |^Duplicate", "It is given twice. Remove one, or start a new prop with [[props]]."),
    (r'\n.*".*\\', "In double quotes a backslash starts an escape. Use / or 'single quotes'."),
    (r"\n\s*(//|;)", "A comment starts with #."),
    (r"\n\s*[{<]", "The file is TOML, not JSON or XML: write key = value."),
    (r"\n\s*[\w-]+\s*:", "Write key = value, with = in place of the colon."),
    (r"^Invalid value\n.*=\s*(?i:true|false|yes|no|on|off)\b", "Write true or false, in lower case."),
    (r"^Invalid value\n.*=\s*#[0-9a-fA-F]{3}", 'Put a colour in quotes, as in "#ffd9a0".'),
    (r"^Invalid value\n.*=\s*(#.*)?$", "Give a value after the =."),
    (r"\n.*=\s*\(", "Put a list in square brackets, as in [1, 2, 3]."),
    (r"\n.*=\s*-?\d+,\d+\s*(#.*)?$", "Write a decimal with a point (1.5), and a list in brackets ([1, 5])."),
    (r"\n.*[=\[,]\s*(-?\.\d|-?\d+\.(?!\d))", "A decimal needs a digit on each side of its point, as in 0.5."),
    (r"^Illegal character '\\n'|^Unterminated string|^Expected \"'|^Found invalid", "Close the quotes."),
    (r"^Unclosed array", "Separate the items with commas and end the list with ], on this line or the one before."),
    (r"^Unclosed inline table", "Separate the keys with commas and end the table with }."),
    (r"^Invalid value", 'Put text in quotes, as in key = "text", and close every bracket.'),
    (r"^Expected newline", "Give one key a line, and numbers without units."),
    (r"", "A line is a [table], a key = value or a # comment."),
)


def mended(text: str) -> str:
    """The text with pasted spaces, Windows paths and an unquoted time as valid TOML. No line moves."""
    text = with_plain_spaces(text)
    if not _MAY_NEED_MENDING.search(text):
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


def parse(text: str, file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if str(error).startswith(_INLINE_TABLE_FAULTS) and (values := _parse_toml_1_1(text)) is not None:
            return values
        raise explained(str(error), text, file) from None
    except RecursionError:
        raise SceneError(file, "Its brackets nest too deeply.") from None


def _holds_path(key: Key) -> bool:
    return key[:2] == ("world", "skybox") or (key[0] == "props" and key[2:] == ("model",))


def _parse_toml_1_1(text: str) -> dict[str, Any] | None:
    """TOML 1.1 lets an inline table span lines and end in a comma. tomlkit takes minutes on a large one."""
    pieces: list[str] = []
    brackets: list[str] = []
    copied = 0
    for token in _TOKEN.finditer(text):
        if (between := text[copied : token.start()]).strip(" \t"):
            pieces.append(between)
        mark, copied = token[0], token.end()
        if mark in ("[", "{"):
            brackets.append(mark)
        elif mark in ("]", "}"):
            del brackets[-1:]
            pieces[-1:] = [last.rstrip(" \t").removesuffix(",") if mark == "}" else last for last in pieces[-1:]]
        elif mark[0] in "#\n" and brackets[-1:] == ["{"]:
            pieces[-1] += " " * (not pieces[-1].endswith(" "))
            continue
        pieces.append(mark)
    try:
        return tomllib.loads("".join(pieces) + text[copied:])
    except (RecursionError, ValueError):
        return None


def explained(error: str, text: str, file: Path, own_advice: Iterable[tuple[str, str]] = ()) -> SceneError:
    """From what tomllib has said. own_advice comes first, for a file that is no scene."""
    lines = text.rstrip().split("\n")
    place = _PLACE.fullmatch(error)
    reason = place[1] if place else error
    number = min(int(place[2]), len(lines)) if place and place[2] else len(lines)
    line = lines[number - 1].strip(" \t")[:200]
    advice = next(advice for pattern, advice in (*own_advice, *_ADVICE) if re.search(pattern, f"{reason}\n{line}"))
    return SceneError(file, f"This is not valid TOML: {reason[:1].lower()}{reason[1:]}, in `{line}`. {advice}", number)
