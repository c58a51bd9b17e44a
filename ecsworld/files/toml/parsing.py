"""Parses TOML, and turns a syntax error into a message with the line and the likely fix."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ecsworld.files.text import TextFileError
from ecsworld.files.toml.scanner import STRING_OR_COMMENT

_ERROR_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_INLINE_TABLE_ERRORS = ("Invalid initial character for a key part", "Unclosed inline table")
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


def parse(text: str, file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if str(error).startswith(_INLINE_TABLE_ERRORS) and (values := _parse_toml_1_1(text)) is not None:
            return values
        raise syntax_error(str(error), text, file) from None
    except RecursionError:
        raise TextFileError(file, "Its brackets nest too deeply.") from None


def _parse_toml_1_1(text: str) -> dict[str, Any] | None:
    """TOML 1.1 lets an inline table span lines and end in a comma. tomlkit reads that far more slowly."""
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


def syntax_error(error: str, text: str, file: Path, extra_advice: Iterable[tuple[str, str]] = ()) -> TextFileError:
    """Builds the error from tomllib's message. extra_advice is tried first, for a file that is not a scene."""
    lines = text.rstrip().split("\n")
    position = _ERROR_POSITION.fullmatch(error)
    reason = position[1] if position else error
    number = min(int(position[2]), len(lines)) if position and position[2] else len(lines)
    line = lines[number - 1].strip(" \t")[:200]
    advice = next(advice for pattern, advice in (*extra_advice, *_ADVICE) if re.search(pattern, f"{reason}\n{line}"))
    return TextFileError(
        file, f"This is not valid TOML: {reason[:1].lower()}{reason[1:]}, in `{line}`. {advice}", number
    )
