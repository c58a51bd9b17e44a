"""Edits to a scene's text, in every way that it may be written."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglm import glm

from ecsworld.editor import prop_changes
from ecsworld.files.text import TextFileError
from ecsworld.files.toml.parsing import parse
from ecsworld.maths import from_degrees
from ecsworld.scene.editing.rewriting import add_object, remove_object, set_value
from ecsworld.scene.reading.sections import parse_sections, to_valid_toml
from ecsworld.scene.spec import PropSpec

FILE = Path("scene.toml")
FORMS = {
    "plain": '[[props]]\nmodel = "a"\nposition = [1, 2]\n\n[[props]]\nmodel = "b"',
    "tables": '[[props]]\n  model = "a"\n[props.material]\ncolor = "#fff"\n[world]\nseed = 1\n[[props]]\nmodel = "b"\n',
    "apart": '[[props]]\nmodel = "a"\n[[lights]]\n[props.material]\nunlit = true\n[[ "props" ]]\nmodel = "b"\n',
    "inline": 'props = [\n  { model = "a", position = [1, 2] }, # ]\n  { model = "b", material = {} }\n]\n',
    "one line": 'props = [{ model = "a" }, { model = "b" }]',
    "long text": '[[props]]\nmodel = "a"\nname = """\n[[props]]\n"""\n[[props]]\nmodel = "b"\n',
    "forgiven": '[world]\ntime = 9:30\n[[props]]\nmodel\xa0= "m\\new.glb"\n[[props]]\nmodel = "b"\nmaterial = {\n}\n',
    "spread": '[[props]]\nmodel = "a"\n"position" = [\n 1, # x\n 2,\n] # z\n[[props]]\nmodel = "b"\n',
}


def meaning(text):
    whole = parse(to_valid_toml(text), FILE)
    assert parse_sections(to_valid_toml(text), FILE, {})[0] == whole
    return whole


@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("form", FORMS)
def test_an_edit_changes_its_key_and_nothing_else(form, index):
    text, key = FORMS[form], ("props", index)
    for value in ([3, 2.5], [1, 2, 3]):
        expected = meaning(text)
        expected["props"][index]["position"] = value
        assert meaning(set_value(text, key, "position", value)) == expected
    assert set_value(text, key, "position", [3, 4]).count("#") == text.count("#")
    expected = meaning(text)
    table = expected["props"].pop(index) | {"components": {"a:B": {"c": ['"\\\x7f', True, {}]}}}
    text = remove_object(text, key)
    assert meaning(text) == expected
    expected["props"].append(table)
    assert meaning(add_object(text, "props", 1, table)) == expected


@pytest.mark.parametrize("text", ["", "# hello", "props = []\n[world]\n", "[world]\nseed = 1\n\n"])
def test_the_first_prop_is_added(text):
    added = add_object(text, "props", 0, {"model": "a"})
    assert tomllib.loads(added) == tomllib.loads(text) | {"props": [{"model": "a"}]}


@pytest.mark.parametrize("text", ["[world]\n[[props]]\n[world]", "props = []\n[[props]]", "[[props]]\n[props]"])
def test_blocks_that_clash_are_still_an_error(text):
    with pytest.raises(TextFileError):
        parse_sections(text, FILE, {})


@given(st.tuples(*[st.sampled_from([0, 30, 90, 180, -45])] * 3), st.sampled_from([15, -1, 90]))
def test_a_turn_is_about_the_parents_y_however_the_prop_is_tilted(rotation, degrees):
    spec = PropSpec(("props", 0), FILE, rotation=rotation, raw_table={"rotation": list(rotation)})
    turned = from_degrees(*prop_changes.turned(spec, degrees)["rotation"])
    assert abs(glm.dot(turned, from_degrees(0, degrees, 0) * from_degrees(*rotation))) == pytest.approx(1, abs=1e-8)
