"""A block's state as text: `name[key=value,...]`."""

import re
from collections.abc import Mapping

_WITH_STATE = re.compile(r"\s*(.*?)\s*\[([^\[\]]*)\]\s*", re.DOTALL)


def parse_state(written: str) -> tuple[str, dict[str, str]]:
    match = _WITH_STATE.fullmatch(written) if "[" in written else None
    return (written, {}) if match is None else (match[1], parse_properties(match[2]))


def parse_properties(written: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in written.casefold().split(",") if pair.strip())
    return {key.strip(): value.strip() for key, _, value in pairs}


def state_text(name: str, properties: Mapping[str, str]) -> str:
    return f"{name}[{','.join(f'{key}={value}' for key, value in properties.items())}]" if properties else name


def value_text(value: object) -> str:
    """So that True may be given for "true", and 3 for "3"."""
    return str(value).casefold()
