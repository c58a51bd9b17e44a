"""The save's keys for a scene's copies: each is made of the copy's id and its table's key."""

import re
from collections.abc import Iterable

COPY = "copy:"
COPIES = "Copies"
"""The name of a record of a table whose copies have saved data. It lists the ids of those that are despawned."""
_KEY = re.compile(COPY + r"([0-9]{1,19}):(.*)", re.DOTALL)


def is_copy_id(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**63


def copy_key(table: str, number: int) -> str:
    return f"{COPY}{number}:{table}"


def split_copy_key(key: str) -> tuple[str, int]:
    """Its table's key and its id. For any other key, that key and -1."""
    found = _KEY.fullmatch(key)
    return (found[2], int(found[1])) if found and is_copy_id(int(found[1])) else (key, -1)


def copies_by_table(keys: Iterable[str]) -> dict[str, dict[int, str]]:
    tables: dict[str, dict[int, str]] = {}
    for key in keys:
        if key.startswith(COPY):
            table, number = split_copy_key(key)
            tables.setdefault(table, {})[number] = key
    return tables
