"""The manual holds together: its code is run, its commands and messages are real, and its links lead somewhere."""

import ast
import re
import runpy
import shlex
from urllib.parse import unquote

import pytest
import typer
from manual import FENCE, PAGES, prose_of, snippet, text_of
from PIL import Image
from support import ROOT

from ecsworld.cli.commands import cli

PICTURES, DRAW = ROOT / "docs" / "pictures", ROOT / "scripts" / "draw_pictures.py"
each_page = pytest.mark.parametrize("page", PAGES)


def links(page):
    """Each as a path and an anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        path, _, anchor = unquote(target).partition("#")
        yield (PAGES[page].parent / path).resolve() if path else PAGES[page], anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def quoted(text):
    return [" ".join(code.split()).replace("\\|", "|") for code in re.findall(r"`([^`]+)`", text)]


def test_every_fenced_block_is_taken_by_a_test():
    taken = set()
    for path in (ROOT / "tests").rglob("test_*.py"):
        if "snippet(" not in (source := path.read_text(encoding="utf-8")) or path.samefile(__file__):
            continue
        for test in ast.parse(source).body:
            if isinstance(test, ast.FunctionDef) and test.name.startswith("test_"):
                for call in ast.walk(test):
                    if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "snippet":
                        page, words = map(ast.literal_eval, call.args)
                        taken.add((page, snippet(page, words)))
    blocks = {(page, code) for page in PAGES for _, code in FENCE.findall(text_of(page))}
    assert sorted(blocks - taken) == [], "Run each in a test, with snippet(page, words)."
    assert [page for page in PAGES if re.search("```|~~~", prose_of(page))] == [], "A fence is not closed."


@each_page
def test_links_lead_to_files_and_headings(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path.name))
    ]
    assert broken == []


def test_the_readme_links_every_page():
    assert set(PAGES.values()) - {path for path, _ in links("README.md")} == {PAGES["README.md"]}


@each_page
def test_the_commands_in_the_text_exist_with_those_flags(page):
    commands = typer.main.get_command(cli).commands
    for code in quoted(prose_of(page)):
        if not re.match(r"(ecsworld|python3?) ", code) or " needs " in code:
            continue
        program, first, *rest = shlex.split(re.sub(r"[][]", "", code))
        flags = {word for word in (first, *rest) if word.startswith("-")}
        if program == "ecsworld":
            assert first in commands or not re.fullmatch("[a-z]+", first), code
            known = {flag for each in commands.get(first, commands["play"]).params for flag in each.opts}
            assert flags <= {*known, "--help", "--version"}, code
        elif "/" in first:
            source = (ROOT / first).read_text(encoding="utf-8")
            assert all(flag in source for flag in flags), code


def test_the_messages_under_troubleshooting_are_in_the_code():
    folders = ("ecsworld", "systems", "scripts")
    source = "".join(path.read_text(encoding="utf-8") for folder in folders for path in (ROOT / folder).rglob("*.py"))
    source = re.sub(r'"\n\s*f?"', "", source)  # Joins a string that is split over lines.
    seen = re.findall(r"^\| (`[^|]+) \|", text_of("troubleshooting.md"), re.MULTILINE)
    pieces = [piece.strip() for message in quoted(" ".join(seen)) for piece in message.split("…")]
    assert len(pieces) > 20
    assert [piece for piece in pieces if piece not in source] == []


def test_the_pictures_are_those_that_the_script_draws_and_the_pages_show(monkeypatch):
    monkeypatch.syspath_prepend(DRAW.parent)
    drawn = {PICTURES / f"{name}.jpg" for name in runpy.run_path(str(DRAW))["PICTURES"]}
    shown = {
        (PAGES[page].parent / target).resolve()
        for page in PAGES
        for target in re.findall(r"!\[[^]]+\]\(([^)]+)\)", text_of(page))
    }
    assert drawn == shown == set(PICTURES.iterdir())
    assert [path.name for path in drawn if path.stat().st_size > 600_000] == []


def test_the_script_draws_a_picture(tmp_path):
    runpy.run_path(str(DRAW))["main"](["island_hop", "--draft", "--out", str(tmp_path)])
    with Image.open(tmp_path / "island_hop.jpg") as picture:
        assert len(picture.getcolors(picture.width * picture.height)) > 1000
