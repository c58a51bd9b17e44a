"""What a valid scene means."""

import hashlib
import re
import runpy
import time
from pathlib import Path

import pytest
from manual import snippet

from ecsworld.scene.reading.tables import Table
from ecsworld.scene.spec import AnimationSpec, LightSpec, MaterialSpec, PlayerSpec, PropSpec, WorldSpec

ROOT = Path(__file__).resolve().parents[2]
DOC = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("scene.md", "levels.md"))


def test_the_documented_example_reads_as_it_says(read, touch):
    [house] = touch("models/house.glb")
    scene = read(snippet("scene.md", "[world]"))
    assert scene.problems == ()
    assert scene.world == WorldSpec(seed=7, terrain="default", hours=17.5)
    assert scene.player == PlayerSpec((0, 20), "house")
    [prop], [light] = scene.props, scene.lights
    assert (prop.model, prop.position, prop.rotation, prop.height) == (house, (12, -8), (0, 90, 0), 6)
    assert [spin.degrees_per_second for spin in prop.components] == [30]
    assert (light.parent, light.color) == ("house", (1, 217 / 255, 160 / 255))


def test_the_doc_names_every_key():
    keys = {key for table in Table.__subclasses__() for key in table.by_key()}
    assert len(keys) > 30
    assert {key for key in keys if not re.search(rf"`\[*{key}\]*`", DOC)} == set()


def test_the_committed_schema_is_current():
    committed = (ROOT / "assets" / "scene.schema.json").read_text(encoding="utf-8")
    schema_text = runpy.run_path(str(ROOT / "scripts" / "write_scene_schema.py"))["schema_text"]
    assert committed == schema_text(), "Run scripts/write_scene_schema.py"


def test_an_empty_file_gives_nothing(read):
    scene = read("")
    assert (scene.world, scene.player) == (WorldSpec(), PlayerSpec())
    assert scene.props == scene.lights == scene.problems == ()


def test_defaults(read, tmp_path):
    scene = read('[[props]]\nmodel = "a.glb"\n[[lights]]')
    assert scene.props == (PropSpec(("props", 0), tmp_path.resolve() / "a.glb", position=(0, 0), scale=(1, 1, 1)),)
    assert scene.lights == (LightSpec(("lights", 0), None, None, (0, 0, 0), (1, 1, 1), 12, 1, None, 35),)


@pytest.mark.parametrize(
    ("line", "field", "expected"),
    [
        ('seed = "7"', "seed", 7),
        ("seed = 7.0", "seed", 7),
        ("seed = 0", "seed", 0),
        ('seed = "hill"', "seed", int.from_bytes(hashlib.sha256(b"hill").digest()[:8], signed=True)),
        ('terrain = "FLAT"', "terrain", "flat"),
        ('terrain = "Craters"', "terrain", "moons:craters"),
        ("time = 17:30:00", "hours", 17.5),
        ("time = 9:15 # bare", "hours", 9.25),
        ("time = 06:00:36.000", "hours", 6.01),
        ('time = "24:00"', "hours", 0),
        ("day_length = 0", "day_length", 0),
        ("sun_tilt = -20", "sun_tilt", -20),
    ],
)
def test_world_values(read, line, field, expected):
    scene = read(f"[world]\n{line}")
    assert (scene.world, scene.problems) == (WorldSpec(**{field: expected}), ())


@pytest.mark.parametrize(
    ("line", "field", "expected"),
    [
        ("rotation = [10, 20, 30]", "rotation", (10, 20, 30)),
        ("scale = 2", "scale", (2, 2, 2)),
        ("scale = [-1, 2, 0.5]", "scale", (-1, 2, 0.5)),
        ("cast_shadows = false", "cast_shadows", False),
        ('variant = "Beach"', "variant", "Beach"),
        ('collider = "Box"', "collider", "box"),
        ('animation = "Idle"', "animation", AnimationSpec("Idle", True, 1)),
        ('animation = { clip = "Open", loop = false, speed = 2 }', "animation", AnimationSpec("Open", False, 2)),
        ("material = { emissive = [5, 1, 0], opacity = 0 }", "material", MaterialSpec(None, (5, 1, 0), 0, None)),
        ('material = {\n  color = "red",\n  unlit = true,\n}', "material", MaterialSpec((1, 0, 0), None, None, True)),
    ],
)
def test_prop_values(read, line, field, expected):
    [prop] = read(f'[[props]]\nmodel = "a.glb"\n{line}').props
    assert getattr(prop, field) == expected


def test_a_spot_light_has_a_unit_direction(read):
    [light] = read("[[lights]]\ndirection = [0, -4, 3]\nangle = 20").lights
    assert (light.direction, light.angle) == (pytest.approx((0, -0.8, 0.6)), 20)


def test_parents_come_before_their_children_however_long_the_chain(read):
    children = "".join(f'[[props]]\nmodel = "a.glb"\nname = "{i}"\nparent = "{i + 1}"\n' for i in range(1500))
    scene = read(children + '[[props]]\nmodel = "a.glb"\nname = "1500"')
    assert [prop.name for prop in scene.props] == [str(i) for i in range(1500, -1, -1)]
    assert [prop.position for prop in scene.props[:2]] == [(0, 0), (0, 0, 0)]


def test_colliders_levelling_and_animation_are_read_without_a_warning(read):
    scene = read('[[props]]\nmodel = "a.glb"\ncollider = "box"\nlevel_ground = true\nanimation = "Idle"\n' * 3)
    assert len(scene.props) == 3
    assert scene.problems == ()


def test_ten_thousand_props_read_quickly(read):
    text = "".join(f'[[props]]\nname = "p{i}"\nmodel = "a.glb"\nposition = [{i}, 0.5]\n' for i in range(10_000))
    start = time.process_time()
    scene = read(text + "rotaton = 5")
    assert time.process_time() - start < 5
    assert (len(scene.props), [problem.line for problem in scene.problems]) == (9_999, [40_001])
