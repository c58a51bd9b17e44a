"""Mistakes in a file that is valid TOML."""

import datetime
import re

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ecsworld.scene.reading import tables
from ecsworld.scene.spec import PlayerSpec, WorldSpec

PROP = '[[props]]\nmodel = "a.glb"\n'


@pytest.mark.parametrize(
    ("line", "key", "words"),
    [
        ("postion = [1, 2]", "postion", "Did you mean 'position'?"),
        ("size = 2", "size", "Did you mean 'height'?"),
        ('color = "red"', "color", "in a prop's material"),
        ('requires = ["spin"]', "requires", "at the top of the file"),
        ("position = [1]", "position", "[x, z] or [x, y, z], not [1]"),
        ("position = [nan, 0]", "position", "finite"),
        ("position = [true, 0]", "position", "a number, not true"),
        ("position = [0, 30_000_001]", "position", "30,000,000"),
        (f"position = [0, {'9' * 400}]", "position", "finite"),
        ("rotation = -inf", "rotation", "finite"),
        ('rotation = "90"', "rotation", "Remove the quotes"),
        ("scale = [1, 0, 1]", "scale", "other than 0"),
        ("height = 0", "height", "above 0"),
        ("scale = 2\nheight = 1", "scale", "Remove one"),
        ("cast_shadows = 1", "cast_shadows", "true or false"),
        ("name = 5", "name", "text in quotes"),
        ('collider = "boxx"', "collider", "Did you mean 'box'?"),
        ('material = "red"', "material", "a table"),
        ('material.colour = "red"', "material.colour", "Did you mean 'color'?"),
        ("material = { opacity = 50 }", "material.opacity", "from 0 to 1"),
        ("animation = { loop = true }", "animation.clip", "needed"),
        ("animation = { clip = 'a', speed = 1e308 }", "animation.speed", "30,000,000"),
        (f"components.Spin.a = {'[' * 99}{']' * 99}", "components.Spin", "nested too deeply"),
        (f"components.Spin.a = 0x{'f' * 300}", "components.Spin", "hundreds of digits"),
        pytest.param(f"material.color.{'a.' * 60}a = 1", "material.color", "A colour is", id="a deep colour"),
        ("animation = 3", "animation", "a clip's name"),
        ('components = ["Spin"]', "components", "a table"),
    ],
)
def test_a_bad_prop_is_explained_and_left_out(read, line, key, words):
    scene = read(f"{PROP}{line}\n{PROP}")
    [problem] = [problem for problem in scene.problems if problem.kind != "warning"]
    assert (problem.line, problem.key, problem.kind) == (3, f"props[0].{key}", "error")
    assert words in problem.message
    assert [prop.key for prop in scene.props] == [("props", 1)]


@pytest.mark.parametrize(
    "line",
    [
        "position = [1, 2]",
        "range = 0",
        "intensity = -1",
        "intensity = 1e19",
        "direction = [0, 0, 0]",
        "angle = 91",
        "color = 5",
    ],
)
def test_a_bad_light_is_left_out(read, line):
    scene = read(f"[[lights]]\n{line}")
    assert [p.key for p in scene.problems if p.kind == "error"] == [f"lights[0].{line.split()[0]}"]
    assert scene.lights == ()


@pytest.mark.parametrize(
    "line",
    ["seed = 1.5", "seed = true", 'terrain = "flta"', "time = 17.30", "time = 2024-01-01 10:00:00", "time = 25:00"],
)
def test_a_bad_world_key_takes_its_default_and_the_rest_is_kept(read, line):
    scene = read(f'[world]\n{line}\nsun_tilt = 5\n[player]\nflying = "yes"\nposition = [1, 2]')
    assert [(p.line, p.key) for p in scene.problems] == [(2, f"world.{line.split()[0]}"), (5, "player.flying")]
    assert (scene.world, scene.player) == (WorldSpec(sun_tilt=5), PlayerSpec(position=(1, 2)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[props]\nmodel = "a.glb"', "[[props]]"),
        ('props = ["a.glb"]', "[[props]]"),
        ("[[world]]", "single brackets"),
        ("[[prop]]", "Did you mean 'props'?"),
        ("seed = 1", "under [world]"),
        ('requires = "spin"', "a list"),
        ('requires = ["Spin", "wobble"]', "--plugin PATH"),
        ("[[props]]", "This key is needed"),
        ('[[props]]\nModel = "a.glb"', "Did you mean 'model'?"),
    ],
)
def test_a_slip_in_the_layout_is_one_problem(read, text, words):
    [problem] = read(text).problems
    assert words in problem.message


def test_one_fault_in_a_prop_hides_no_other(read):
    scene = read('[[props]]\nmodel = "b.glb"\nhieght = 1\nparent = "x"\nposition = [0, 0]\ncomponents.Spn = {}')
    keys = ["model", "hieght", "parent", "position", "components.Spn"]
    assert [(p.line, p.key) for p in scene.problems] == [(n, f"props[0].{key}") for n, key in enumerate(keys, 2)]


def test_a_problem_prints_on_one_safe_line(read, tmp_path):
    [problem] = read(f'{PROP}"\\u001b[2J\\nzz" = 1').problems
    assert str(problem).startswith(
        f'{tmp_path / "scene.toml"}:3: error: props[0]."\\x1b[2J\\nzz": There is no such key'
    )
    assert str(problem).isprintable()


def test_the_second_of_a_name_is_left_out(read):
    scene = read(f'{PROP}name = "a"\n{PROP}name = "a"\n[[lights]]\nname = "a"')
    assert [problem.key for problem in scene.problems] == ["props[1].name", "lights[0].name"]
    assert ([prop.key for prop in scene.props], scene.lights) == ([("props", 0)], ())


def test_an_unknown_parent_gets_a_suggestion(read):
    scene = read(f'{PROP}name = "house"\n[[lights]]\nparent = "huose"')
    assert "Did you mean 'house'?" in scene.problems[0].message
    assert scene.lights == ()


def test_a_cycle_is_one_error_and_takes_its_children_with_it(read):
    pairs = [("c", "a"), ("a", "b"), ("b", "a")]
    scene = read("".join(f'{PROP}name = "{name}"\nparent = "{parent}"\n' for name, parent in pairs) + PROP)
    assert [(p.key, p.kind) for p in scene.problems] == [("props[0].parent", "warning"), ("props[1].parent", "error")]
    assert "'a' -> 'b' -> 'a'" in scene.problems[1].message
    assert [prop.key for prop in scene.props] == [("props", 3)]


LAYOUTS = '''\
lights = [  # range = 1
  { name = "a ] } # [[props]]", range = 2 },

  { position = [
      1,
      2, 3,
    ], "range" = 3 },
]
world . time = 17:30:00
[[props]]
model = 'a.glb'
name = """
[[props]]
variant = "no" """"
material.opacity = 1
[[ "props" ]]
model = "a.glb"
[props.components.Spin]
degrees_per_second = 1
[props.material]
unlit = true
'''


@pytest.mark.parametrize(
    ("key", "line"),
    [
        (("lights", 0, "range"), 2),
        (("lights", 1), 4),
        (("lights", 1, "position", 1), 6),
        (("lights", 1, "range"), 7),
        (("world", "time"), 9),
        (("props", 0, "variant"), 10),
        (("props", 0, "material", "opacity"), 15),
        (("props", 1), 16),
        (("props", 1, "components", "Spin", "degrees_per_second"), 19),
        (("props", 1, "material", "unlit"), 21),
        (("player",), 1),
    ],
)
def test_a_later_problem_finds_its_line_in_any_layout(read, key, line):
    scene = read(LAYOUTS)
    assert scene.problems == ()
    assert scene.problem(key, "Late.", "warning").line == line


def _tables_of(model: type[tables.Table], values: st.SearchStrategy) -> st.SearchStrategy:
    return st.dictionaries(st.sampled_from(list(model.model_fields)), values, max_size=4)


_WORDS = st.sampled_from(["a.glb", "a", "red", "Spin", "clip", "color", "..", "/", "~x", "17:30", "x" * 5000])
_VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | _WORDS | st.just(datetime.date(2024, 1, 1)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    world=_tables_of(tables.WorldTable, _VALUES),
    props=st.lists(_tables_of(tables.PropTable, _VALUES), max_size=3),
    lights=st.lists(_tables_of(tables.LightTable, _VALUES), max_size=2),
)
@pytest.mark.slow
def test_whatever_the_values_nothing_is_dropped_in_silence(read, world, props, lights):
    props = [{"model": "a.glb"} | prop for prop in props]
    scene = read(tomlkit.dumps({"world": world, "props": props, "lights": lights}))
    accounted_for = {f"{each.key[0]}[{each.key[1]}]" for each in scene.props + scene.lights}
    accounted_for |= {problem.key.partition(".")[0] for problem in scene.problems}
    assert len(accounted_for - {"world"}) == len(props) + len(lights)
    assert not any(re.search(r"[\0-\x1f\x7f-\x9f\u202a-\u202e]", str(problem)) for problem in scene.problems)
