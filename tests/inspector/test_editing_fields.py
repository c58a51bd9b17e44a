import enum
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inspector_steps import SIZE, enter, inspect, rows, shown, texts_of
from manual import saved, snippet
from menu_steps import click, keys, top
from pyglm import glm
from support import ROOT

from ecsworld import Entity, Quat, Vec3, packed
from ecsworld.components import Light, Material, Name, Transform
from ecsworld.inspector.number_text import to_degrees
from ecsworld.inspector.summaries import summary
from ecsworld.maths import from_degrees

WELL = ROOT / "assets" / "demo" / "models" / "well.glb"


class Mood(enum.Enum):
    CALM = 1
    ANGRY = 2


@dataclass
class Goblin:
    health: int = 10
    speed: float = 2
    title: str = "Grub"
    awake: bool = False
    mood: Mood = Mood.CALM
    side: Literal[1, True, "left"] = 1
    limit: float | None = None
    motto: str | None = None
    friend: Entity | None = None
    home: Vec3 | None = None
    tint: tuple[float, float, float] = (0.123456, 0.5, 1.0)
    file: Path = Path("a.txt")


@packed
@dataclass
class Shot:
    power: float = 1 / 3
    heading: Vec3 = field(default_factory=lambda: Vec3(1 / 3, 2 / 3, 1 / 7))


@dataclass(frozen=True)
class Badge:
    rank: int = 1
    shiny: bool = False


class Careless:
    def __init__(self):
        self._level = 1

    @property
    def level(self):
        return self._level

    @level.setter
    def level(self, level):
        self._level = level
        assert level < 5, "too high"

    @property
    def ratio(self):
        return 1 / 0

    def __repr__(self):
        raise RuntimeError


@pytest.fixture
def game(new_game):
    game = new_game(size=SIZE)
    game.tick()
    return game


@pytest.fixture
def entity(game):
    parts = Goblin(), Shot(), Badge(), Careless(), Transform((0, 70, 9)), Light(), Material()
    inspect(game, entity := game.world.spawn(*parts))
    return entity


def test_typed_values_are_assigned_as_the_type_of_their_field(game, entity):
    goblin = game.world.get(entity, Goblin)
    for name, text, value in [
        ("health", " -7 ", -7),
        ("speed", "3", 3.0),
        ("speed", "1,5", 1.5),
        ("speed", "0,125", 0.125),
        ("speed", "1e-3", 0.001),
        *(("title", text, text) for text in ("007", "true", "1e3", "None", " 1 + 1 ", "")),
        ("limit", "4", 4.0),
        ("limit", "", None),
        ("motto", "None", "None"),
        ("motto", "", ""),
        ("friend", "player", game.player),
        ("friend", f"#{entity}", entity),
        ("home", "2", Vec3(2, 0, 0)),
        ("tint", "red", (1.0, 0.0, 0.0)),
        ("tint", "0,5 0,25 1", (0.5, 0.25, 1.0)),
        ("tint", "0,1,0", (0.0, 1.0, 0.0)),
        ("file", "b.txt", Path("b.txt")),
    ]:
        assert enter(game, f"Goblin.{name}", text) == ""
        assert (getattr(goblin, name), type(getattr(goblin, name))) == (value, type(value))
    game.click("Set motto to None")
    assert goblin.motto is None


def test_a_refused_value_gives_the_reason_and_changes_nothing(game, entity):
    for name, text, reason in [
        *(("Goblin.health", text, "whole number") for text in ("ten", "1.5", "", "1_0", "2+2", "9" * 30)),
        *(("Goblin.speed", text, "finite number") for text in ("nan", "inf", "1e999", "__import__('os')")),
        ("Goblin.speed", "1,500", "Write 1.500 or 1500"),
        ("Goblin.friend", "99999", "no entity 99999"),
        ("Goblin.friend", "nobody", "No entities are called"),
        ("Goblin.tint", "rde", "Did you mean 'red'"),
        ("Goblin.tint", "255 0 0", "Divide"),
        ("Material.opacity", "2", "from 0 to 1"),
        ("Transform.position", "1e30", "within 30,000,000"),
        ("Badge.rank", "2", "Badge is frozen"),
        ("Careless.level", "9", "too high"),
    ]:
        assert reason in enter(game, name, text)
        assert reason in game.screen_text()
    game.click("shiny")
    assert texts_of(game, "Badge.shiny") == ["Off", "Badge is frozen, so its fields cannot be changed."]
    expected = Goblin(), Material(), Badge(), Transform((0, 70, 9))
    assert tuple(game.world.get(entity, type(each)) for each in expected) == expected
    assert game.world.get(entity, Careless).level == 1
    assert game.hud_text() == ""


def test_switches_and_choices_apply_at_once(game, entity):
    game.click("awake")
    keys(game, "tab", "right", "tab", "enter")
    game.click("unlit")
    goblin = game.world.get(entity, Goblin)
    assert goblin.awake is True and goblin.mood is Mood.ANGRY and goblin.side is True
    assert game.world.get(entity, Material).unlit is not None


def test_what_was_not_edited_is_never_written_back_rounded(game, entity):
    shot = game.world.get(entity, Shot)
    for name in ("Shot.power", "Goblin.tint"):
        click(game, rows(game)[name].boxes[0])
        keys(game, "enter", "end", "ctrl+a", "enter")
    enter(game, "Shot.heading", "5", box=1)
    assert (shot.power, shot.heading) == (1 / 3, Vec3(1 / 3, 5, 1 / 7))
    assert game.world.get(entity, Goblin).tint == Goblin().tint
    click(game, rows(game)["Shot.power"].boxes[0])
    game.type("0.333333\n")
    assert shot.power == 0.333333


def test_fields_are_live_except_the_one_being_typed_in(game, entity):
    shot = game.world.get(entity, Shot)
    click(game, rows(game)["Shot.heading"].boxes[0])
    shot.heading.x = 4
    assert texts_of(game, "Shot.heading") == ["4", "0.667", "0.143"]
    game.type("12")
    shot.heading = Vec3(7, 8, 9)
    game.world.add(entity, Name("new"))
    assert texts_of(game, "Shot.heading") == ["12", "8", "9"]
    game.type("3\n")
    assert shot.heading == Vec3(123, 8, 9)


@pytest.mark.parametrize("key", ["escape", "tab"])
def test_leaving_a_field_drops_what_was_typed(game, entity, key):
    click(game, rows(game)["Goblin.health"].boxes[0])
    game.type("99")
    keys(game, key, "enter")
    assert texts_of(game, "Goblin.health") == ["10"]
    assert game.world.get(entity, Goblin) == Goblin()


def test_a_rotation_is_in_a_scenes_degrees(game, entity):
    transform = game.world.get(entity, Transform)
    transform.rotation = from_degrees(0, 135, 0)
    assert texts_of(game, "Transform.rotation") == ["0", "135", "0"]
    for box, text in ((1, "90"), (2, "20"), (0, "170")):
        enter(game, "Transform.rotation", text, box)
    assert transform.rotation == from_degrees(170, 90, 20)
    assert texts_of(game, "Transform.rotation") == ["170", "90", "20"]


@given(st.tuples(*[st.floats(-360, 360) | st.sampled_from([0, 90, -90, 180])] * 3))
def test_degrees_give_the_same_rotation_back(angles):
    rotation = from_degrees(*angles)
    assert math.isclose(abs(glm.dot(Quat(rotation), from_degrees(*to_degrees(rotation)))), 1, abs_tol=1e-9)


def test_an_entity_field_links_to_its_entity(game, entity):
    enter(game, "Goblin.friend", str(game.player))
    game.click("Go to player")
    assert shown(game) == game.player
    game.click("Back")
    assert shown(game) == entity


def test_other_values_are_read_only_and_short(game, entity):
    goblin, cycle = game.world.get(entity, Goblin), []
    cycle.append(cycle)
    for value, text in [
        (list(range(10**6)), "1,000,000 items: [0, 1, 2, 3, 4, ...]"),
        (np.zeros((1000, 3)), "float64 array of 1000 x 3"),
        (cycle, "[[[...]]]"),
        (Careless(), "Careless()"),
        ({"a": Badge()}, "{'a': Badge(rank=1, shiny=False)}"),
        (10**5000, "<a huge number>"),
        ("two\nlines", r"'two\nlines'"),
        ("x" * 10**6, "'" + "x" * 99 + "..."),
    ]:
        goblin.title = value
        assert texts_of(game, "Goblin.title") == [text] == [summary(value)]
        assert rows(game)["Goblin.title"].boxes == []
    assert texts_of(game, "Careless.ratio") == ["ZeroDivisionError: division by zero"]


def test_a_component_that_is_no_dataclass_is_shown(game):
    plain = type("Plain", (), {})()
    inspect(game, game.world.spawn(plain, {"gold": 3}, Mood.ANGRY))
    plain.count = 1
    enter(game, "Plain.count", "2")
    assert plain.count == 2
    assert {"{'gold': 3}", "ANGRY"} <= set(top(game).texts())


def test_the_manuals_guard(new_game, tmp_path):
    game = new_game(size=SIZE, plugins=[saved(tmp_path / "guard.py", snippet("inspector.md", "class Guard"))])
    game.tick()
    keys(game, "f6")
    game.click("2.5")
    game.type("4\n")
    assert rows(game)["Guard.speed"].field.value == 4.0


@pytest.mark.parametrize(("components", "x"), [("", 3), ("components.Zone = { size = [1, 1, 1] }", 8)])
def test_a_scenes_prop_keeps_an_edit_only_with_a_registered_component(new_game, tmp_path, components, x):
    text = f'[[props]]\nname = "well"\nmodel = "{WELL.as_posix()}"\nposition = [3, 64, -9]\n{components}\n'
    options = {"scene": saved(tmp_path / "scene.toml", text), "world": tmp_path / "a.world", "size": SIZE}

    def well(game):
        return next(entity for entity, (name,) in game.world.query(Name) if name.value == "well")

    inspect(game := new_game(**options), well(game))
    enter(game, "Transform.position", "8")
    assert game.world.get(well(game), Transform).world_matrix[3].x == 8
    game.close()
    game = new_game(**options)
    assert game.world.get(well(game), Transform).position.x == x
    assert options["scene"].read_text(encoding="utf-8") == text
