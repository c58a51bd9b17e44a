"""Reads the tables in assets/block_names/."""

import functools
import itertools
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from ecsworld.paths import ASSETS

_BRACES = re.compile(r"\{(.*?)\}")


@functools.cache
def table_file(file: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "block_names" / f"{file}.toml").read_text(encoding="utf-8"))


@functools.cache
def name_table(file: str, table: str) -> dict[str, str]:
    """With every name written out, in the file's order."""
    return {
        name: name if value == "=" else value.replace("*", word)
        for pattern, value in table_file(file)[table].items()
        for name, word in expanded(file, pattern)
    }


def expanded(file: str, pattern: str) -> Iterator[tuple[str, str]]:
    """Each name that a pattern stands for, with the word that its first braces gave."""
    lists, parts = table_file(file)["lists"], _BRACES.split(pattern)
    choices = [[word for entry in part.split(",") for word in lists.get(entry, [entry])] for part in parts[1::2]]
    for words in itertools.product(*choices):
        pieces = itertools.zip_longest(parts[::2], words, fillvalue="")
        yield "".join(itertools.chain(*pieces)), words[0] if words else ""
