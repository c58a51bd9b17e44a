"""The manual's pages, and the fenced blocks in them."""

import functools
import re

from support import ROOT

PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)


@functools.cache
def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def prose_of(page):
    return FENCE.sub("", text_of(page))


def snippet(page, words):
    """The one fenced block of a page that has those words.

    Call it inside the test that runs the block, with plain strings: test_docs.py finds the calls by reading the tests.
    """
    found = [code for _, code in FENCE.findall(text_of(page)) if words in code]
    assert len(found) == 1, f"{len(found)} blocks of {page} have {words!r}"
    return found[0]


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path
