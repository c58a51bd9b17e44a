"""Parsing a scene one prop at a time, so that a small change to a large file is a small job."""

import re
import tomllib
from itertools import pairwise
from pathlib import Path
from typing import Any

from ecsworld.files.toml.syntax import parse

HEADER = re.compile(r"^[ \t]*\[\[(props|lights)\]\]", re.MULTILINE)

Blocks = dict[str, dict[str, Any]]


def parse_in_blocks(text: str, file: Path, known: Blocks) -> tuple[dict[str, Any], Blocks]:
    """The document, and its blocks. Wherever the parts might mean something else than the whole, it is parsed whole."""
    document: dict[str, Any] = {}
    lists: dict[str, list[Any]] = {}
    blocks: Blocks = {}
    starts = [(0, ""), *((header.start(), header[1]) for header in HEADER.finditer(text)), (len(text), "")]
    for (start, kind), (end, _) in pairwise(starts):
        block = text[start:end]
        try:
            parsed = blocks[block] = known.get(block) or tomllib.loads(block)
        except (ValueError, RecursionError):
            return parse(text, file), {}
        for name, value in parsed.items():
            if name == kind:
                lists.setdefault(name, []).extend(value)
            elif name in document:
                return parse(text, file), {}
            else:
                document[name] = value
    return (document | lists, blocks) if document.keys().isdisjoint(lists) else (parse(text, file), {})
