"""A plugin's dataclasses, given in a scene."""

from __future__ import annotations

import enum
from dataclasses import InitVar, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pytest

from ecsworld import Entity, Quat, Vec3

if TYPE_CHECKING:
    from decimal import Decimal


class Gait(enum.Enum):
    WALK = 1
    RUN = "fast"


@dataclass
class Stop:
    at: Vec3
    wait: float = 0.0


@dataclass
class Patrol:
    laps: int
    gait: Gait = Gait.WALK
    stops: list[Stop] = field(default_factory=list)
    mood: Literal["calm", "angry"] = "calm"
    span: tuple[int, str] | None = None
    size: float | int = 0.5
    prices: dict[int, float] = field(default_factory=dict)
    facing: Quat = field(default_factory=Quat)
    sound: Path | None = None
    note: str = ""
    target: Entity | None = None
    unresolved: Decimal | None = None
    done: int = field(default=0, init=False)
    head_start: InitVar[int] = 0

    def __post_init__(self, head_start: int) -> None:
        self.done = head_start // self.laps


def scene_with(components: str) -> str:
    return f'[[props]]\nmodel = "a.glb"\ncomponents.{components}'


@pytest.mark.parametrize(
    ("given", "name", "expected"),
    [
        ('gait = "run"', "gait", Gait.RUN),
        ('gait = "Fast"', "gait", Gait.RUN),
        ("gait = 1", "gait", Gait.WALK),
        ("stops = [{ at = [1, 2, 3], wait = 2 }]", "stops", [Stop(Vec3(1, 2, 3), 2.0)]),
        ('mood = "ANGRY"', "mood", "angry"),
        ('span = [2.0, "m"]', "span", (2, "m")),
        ("size = 3", "size", 3),
        ("prices = { 1 = 2 }", "prices", {1: 2.0}),
        ('sound = "a.wav"', "sound", Path("a.wav")),
        ("unresolved = 4", "unresolved", 4),
        ("head_start = 6", "done", 2),
    ],
)
def test_fields_are_converted_by_their_annotations(read, given, name, expected):
    scene = read(scene_with(f"Patrol = {{ laps = 3.0, {given} }}"), Patrol)
    assert scene.problems == ()
    [patrol] = scene.props[0].components
    # By repr, which tells 2 from 2.0.
    assert repr((patrol.laps, getattr(patrol, name))) == repr((3, expected))


def test_a_rotation_turns_about_x_then_y_then_z(read):
    [patrol] = read(scene_with("Patrol = { laps = 1, facing = [90, 90, 0] }"), Patrol).props[0].components
    assert tuple(patrol.facing * Vec3(0, 1, 0)) == pytest.approx((1, 0, 0))


@pytest.mark.parametrize(
    ("given", "key", "words"),
    [
        ("Wobble = {}", "Wobble", "--plugin PATH"),
        ("Patrl = {}", "Patrl", "Did you mean 'Patrol'?"),
        ("Patrol = true", "Patrol", "{} for its defaults"),
        ("Patrol = {}", "Patrol.laps", "no default"),
        ("Patrol = { lapz = 1 }", "Patrol.lapz", "Did you mean 'laps'?"),
        ("Patrol = { laps = 1.5 }", "Patrol.laps", "whole number"),
        ("Patrol = { laps = true }", "Patrol.laps", "not true"),
        ("Patrol = { laps = 0 }", "Patrol", "ZeroDivisionError"),
        ("Patrol = { laps = 1, done = 1 }", "Patrol.done", "no such field to set"),
        ('Patrol = { laps = 1, gait = "wlak" }', "Patrol.gait", "Did you mean 'WALK'?"),
        ("Patrol = { laps = 1, stops = [{ at = [1, 2] }] }", "Patrol.stops[0].at", "[x, y, z]"),
        ("Patrol = { laps = 1, span = [1] }", "Patrol.span", "a list of 2"),
        ("Patrol = { laps = 1, target = 4 }", "Patrol.target", "An entity cannot"),
        ("Spin = { degrees_per_second = nan }", "Spin.degrees_per_second", "finite"),
        ('Spin = {}\ncomponents."spin:Spin" = {}', '"spin:Spin"', "already has"),
    ],
)
def test_a_bad_component_is_explained_and_its_prop_left_out(read, given, key, words):
    scene = read(scene_with(given), Patrol)
    [problem] = scene.problems
    assert (problem.key, scene.props) == (f"props[0].components.{key}", ())
    assert words in problem.message


@pytest.mark.parametrize("name", ["note", "sound"])
def test_text_that_looks_like_a_mangled_path_is_a_warning(read, name):
    scene = read(scene_with(f'Patrol = {{ laps = 1, {name} = "sounds\\new.wav" }}'), Patrol)
    assert ([problem.kind for problem in scene.problems], len(scene.props)) == (["warning"], 1)


def test_each_prop_has_its_own_instance(read):
    first, second = read(scene_with("spin = {}\n") * 2).props
    assert first.components == second.components
    assert first.components[0] is not second.components[0]
