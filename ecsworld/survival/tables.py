"""Reads the tables in content/."""

import functools
import json
import tomllib
from pathlib import Path
from typing import Any

BUILT_IN = "ecsworld:"
"""A built-in block or item goes by this and its name while a plugin has taken the plain one."""


@functools.cache
def table(name: str) -> dict[str, Any]:
    """The result is shared, so do not change it."""
    return tomllib.loads((Path(__file__).parent / "content" / f"{name}.toml").read_text(encoding="utf-8"))


@functools.cache
def rows(name: str) -> list[dict[str, Any]]:
    """The list that has the table's name. A row with `each` is repeated with each word in place of every *."""
    lists, found = table(name).get("lists", {}), []
    for row in table(name)[name]:
        words = row.get("each", [""])
        text = json.dumps({key: value for key, value in row.items() if key != "each"})
        found += [json.loads(text.replace("*", word)) for word in (lists[words] if isinstance(words, str) else words)]
    return found


def plain(name: str) -> str:
    """A built-in's name, whether or not a plugin has taken it. A plugin's own stays as it is."""
    return name.removeprefix(BUILT_IN)
