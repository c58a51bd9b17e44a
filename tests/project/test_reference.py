"""The manual names everything in public_api.txt: the Python API on the reference page, and the rest on its own page."""

import re

import pytest
from manual import prose_of
from support import ROOT

REFERENCE = prose_of("reference.md")
RECORD = {
    title: [line.strip() for line in lines.splitlines()]
    for title, lines in re.findall(
        r"^(\S.*)\n((?: .*\n)*)",
        (ROOT / "tests" / "project" / "public_api.txt").read_text(encoding="utf-8"),
        re.MULTILINE,
    )
}


def code_words(text):
    """What is in backticks, with a range such as `f1` to `f12` spelled out."""
    words = set(re.findall(r"[-\w]+", " ".join(re.findall(r"`[^`]+`", text))))
    for stem, first, last in re.findall(r"`([a-z_]+)(\d+)` to `\1(\d+)`", text):
        words |= {f"{stem}{number}" for number in range(int(first), int(last) + 1)}
    # A row such as "`oak`, `birch`, each with `_slab`" gives every combination.
    for stems, endings in re.findall(r"\|([^|]*), each with ([^|]*)\|", text):
        words |= {stem + ending for stem in code_words(stems) for ending in code_words(endings)}
    return words


def entry_for(name):
    """The section that is named for it, and the rows that start with it."""
    section = re.findall(rf"^#+ {name}\n(.*?)(?=^#|\Z)", REFERENCE, re.MULTILINE | re.DOTALL)
    return "\n".join([*section, *re.findall(rf"^\| [^|]*`{name}`[^|]*\|.*", REFERENCE, re.MULTILINE)])


def first_words(lines):
    return {re.match(r"\w+", line)[0] for line in lines}


def test_the_reference_gives_every_python_name_with_its_members():
    missing = []
    for title, lines in RECORD.items():
        if found := re.match(r"(?:ecsworld\.(?:\w+\.)?|pytest fixture )(\w+)", title):
            name, base = found[1], re.search(r"extends (\w+)", title)
            entry = entry_for(name)
            described = code_words(entry + (entry_for(base[1]) if base else ""))
            missing += [name] * (not entry and name not in code_words(REFERENCE))
            missing += [f"{name}.{member}" for member in first_words(lines) - described if "__" not in member]
    assert missing == []


def test_the_reference_gives_every_system_in_its_stage():
    recorded = {found for lines in RECORD.values() for found in re.findall(r"system (\w+) in (\w+)", " ".join(lines))}
    rows = re.findall(r"^\| `([A-Z_]+)` \|[^|]*\|(.*)", entry_for("Stage"), re.MULTILINE)
    assert {(system, stage) for stage, systems in rows for system in code_words(systems)} == recorded


def test_the_commands_page_gives_every_command_and_flag():
    record = " ".join(" ".join([title, *lines]) for title, lines in RECORD.items() if title.startswith("$"))
    names = {*re.findall(r"(?<=\$ ecsworld )\w+", record), *re.findall(r"(?<= )-[-\w]+", record)}
    assert "--look-at" in names and names - code_words(prose_of("playing.md")) == set()


@pytest.mark.parametrize(
    ("title", "name", "page"),
    [
        ("actions", r"\w+$", "reference.md"),
        ("blocks", r"^\w+", "reference.md"),
        ("console commands", r"(?<=/)\w+", "console.md building.md"),
        ("keys", r"^(?!pad_)\w\w+", "settings.md"),
        ("keys", r"^pad_\w+", "input.md"),
        ("models", r"\w+$", "scene.md"),
        ("sounds", r"^(?:step|break|place)_|^\w+", "effects.md"),
        ("sounds", r"^(?:step|break|place)_(\w+)", "blocks.md"),
        ("terrains", r"\w+", "playing.md"),
    ],
)
def test_a_page_gives_the_built_in_names(title, name, page):
    """Other tests cover the parts and the scene keys. For the textures, the manual links to their folder."""
    names = {found for line in RECORD[title] for found in re.findall(name, line)}
    assert names and names - code_words(" ".join(map(prose_of, page.split()))) == set()
