"""TOML that would take minutes or gigabytes is refused before it is parsed, in a scene and in the settings."""

import tomllib
from pathlib import Path

import pytest
import tomlkit

from ecsworld.controls.settings_file import document
from ecsworld.errors import EcsworldError
from ecsworld.files.text import TextFileError
from ecsworld.files.toml.limits import SCENE, check_toml_size
from ecsworld.files.toml.parsing import parse
from ecsworld.scene import problems

LONG_KEYS = {
    "bare": "a." * 50_000 + "a = 1",
    "quoted": '"a" . ' * 5_000 + "'a' = 1",
    "no-break spaces": "a\xa0." * 50_000 + "a = 1",
    "table": f"[{'a.' * 50_000}a]",
    "array of tables": f"[[{'1.' * 50_000}1]]",
    "inline": f"x = {{ {'a.' * 50_000}a = 1 }}",
    "after a string": f"x = {{ y = '''#\"''', {'a.' * 50_000}a = 1 }}",
}


@pytest.fixture
def unparsed(monkeypatch):
    monkeypatch.setattr(tomllib, "loads", lambda text: pytest.fail("It was parsed."))


def settings(text):
    return document.parse(text.encode(), Path("settings.toml"))


@pytest.mark.parametrize("form", LONG_KEYS)
def test_a_key_of_thousands_of_parts_is_refused_at_its_line(read, unparsed, form):
    text = f'note = """\n"""\n{LONG_KEYS[form]}'
    with pytest.raises(TextFileError, match=r"scene.toml:3: A key may have at most 64 dotted parts"):
        read(text)
    with pytest.raises(EcsworldError, match="Line 3: A key may have at most 64 dotted parts"):
        settings(text)


@pytest.mark.parametrize(
    ("start", "piece", "times", "words"),
    [
        ("", "\n", 2_000_001, "lines"),
        ("a = [", "1,", 2_000_001, "values"),
        ("a = [", "{},", 500_001, "tables|values"),
        ("", f"{'a.' * 60}a = 1\n", 9000, "500,000 tables|5,000 values"),
        ("a = 1.", "1", 100_000, "digits"),
        ("a = 0x", "f_f", 10_000, "digits"),
    ],
    ids=["lines", "values", "tables", "dotted tables", "decimal", "hexadecimal"],
)
def test_too_much_of_anything_is_refused(read, unparsed, start, piece, times, words):
    for reader in (read, settings):
        with pytest.raises(EcsworldError, match=words):
            reader(start + piece * times)


def test_dots_and_digits_in_text_comments_and_lists_do_not_count(read):
    dots = "." * 500 + "1" * 5000
    scene = read(f"# {dots}\n[[props]]\nmodel = 'a.glb'\nname = '''\n{dots}'''\n[world]\nseed = \"{dots}\"")
    assert (scene.problems, scene.props[0].name) == ((), dots)
    check_toml_size(f"a = [{'1.5, ' * 500}]", Path(), SCENE)
    check_toml_size(f"{'a.' * 63}a = 1.5", Path(), SCENE)


def test_a_scene_of_a_hundred_thousand_props_is_within_the_limits():
    prop = "[[props]]\nmodel = 'a.glb'\nposition = [1.5, 2.5, 3.5]\nmaterial = {}\ncomponents.Spin = {}\n"
    check_toml_size(prop * 100_000, Path(), SCENE)


@pytest.mark.parametrize(
    "value", ["[" * 300 + "]" * 300, "[" * 3000, "0x" + "f" * 900, f'"1\\n{"a." * 50_000}a = 1"'], ids=range(4)
)
def test_an_outsize_setting_is_refused_by_a_message(value):
    with pytest.raises(EcsworldError, match=r"volume|nest too deeply"):
        settings(f"volume = {value}")


def test_thousands_of_unknown_settings_get_a_few_remarks():
    choices, remarks = settings("".join(f"k{n} = 1\n" for n in range(3000)) + "radius = 5")
    assert (choices.settings, len(remarks)) == ({"radius": 5}, 20)


def test_reading_stops_at_too_many_errors_and_names_the_first(read, monkeypatch):
    monkeypatch.setattr(problems, "MAX_ERRORS", 50)
    assert len(read("[[props]]\n" * 50).problems) == 50
    with pytest.raises(TextFileError, match=r":1: props\[0\].model: This key is needed.*more than 50 errors"):
        read("[[props]]\n" * 51)


@pytest.mark.parametrize(
    "line", ["{} = 1", "world.terrain = '{}'", "props = [{{ model = '{}' }}]", "requires = ['{}']"]
)
def test_an_enormous_word_gets_a_short_message(read, line):
    (problem,) = read(line.format("xy" * 100_000)).problems
    assert len(str(problem)) < 2500


@pytest.mark.parametrize(
    "text",
    [
        "a = {\n  b = 1, # one, }\n  c = [\n 2, # two\n 3,\n ],\n  d = { e = '}#', },\n}\nf = 1",
        'a = [{ b = """x,\n}""",\n}, { c = 1979-05-27 07:32:00 , } ]  # end\n[t]\nu = {\n}',
    ],
)
def test_inline_tables_over_several_lines_read_as_tomlkit_reads_them(text):
    assert parse(text, Path()) == tomlkit.parse(text).unwrap()


def test_a_line_break_in_an_inline_table_does_not_join_two_numbers():
    with pytest.raises(TextFileError):
        parse("a = {\nb = 1\n2 }", Path())
