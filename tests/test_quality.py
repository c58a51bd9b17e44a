"""What each quality level adds, changing it in play, and how `auto` chooses."""

import numpy as np
import pytest
from lab import AIR, GROUND, cube, lab_fixtures, model, square

from ecsworld import Hud
from ecsworld.components import Material
from ecsworld.gpu import gl
from ecsworld.maths import from_degrees
from ecsworld.resources.graphics import LEVELS, Graphics
from ecsworld.resources.settings import Settings
from ecsworld.systems import quality

shared_game, lab = lab_fixtures(radius=1)
X, Y, Z = np.identity(3)
SPOT = np.array([8.0, GROUND, 8.0])


def at_each_level(lab, measure):
    found = []
    for name in ("low", "medium", "high"):
        lab.set_quality(name)
        found.append(measure())
    return found


def run_frames(lab, seconds, frame_time):
    """Only the system under test runs, so that slow frames take no time."""
    for _ in range(round(seconds / frame_time)):
        quality.quality(lab.world, frame_time)
    return str(lab.world.resource(Graphics))


@pytest.fixture
def auto(lab, monkeypatch):
    """Starts `auto` afresh, on a driver that is or is not a software one, with a radius of 12."""

    def start(software, radius_chosen=False):
        lab.game.settle()
        monkeypatch.setattr(quality, "is_software", lambda: software)
        monkeypatch.setattr(lab.world.resource(Settings), "radius", 12)
        monkeypatch.setattr(lab.world.resource(Settings), "radius_chosen", radius_chosen)
        lab.set_quality("auto")
        return run_frames(lab, 0.01, 0.01)

    return start


def test_low_alone_has_no_shadows(lab):
    lab.clock.hours = 9
    lab.place(model(cube(size=2)), SPOT + 6 * (X + Y))

    def shaded():
        picture = lab.look_down(SPOT, 6)
        return picture.brightness(SPOT, 5) < 0.8 * picture.brightness(SPOT + 3 * Z, 5)

    assert at_each_level(lab, shaded) == [False, True, True]


def test_high_smooths_edges(lab):
    lab.place(model(square(size=20), "blue"), AIR - Z)
    lab.place(model(square(size=2)), rotation=from_degrees(0, 0, 20))

    def mixed_pixels():
        picture = lab.look()
        return (~picture.where("red") & ~picture.where("blue")).sum()

    low, _, high = at_each_level(lab, mixed_pixels)
    assert low == 0 and high > 50


def test_at_high_a_bright_glow_blooms_gently_and_keeps_its_hue(lab):
    lab.place(model(square(size=20), "black"), AIR - Z)
    lab.place(model(color="black"), AIR, Material(emissive=(6, 3, 0)))
    low, _, high = at_each_level(lab, lab.look)
    assert low.at(AIR + 0.7 * X)[0] < 0.005 < high.at(AIR + 0.7 * X)[0] < 0.4
    for red, green, blue in (low.at(AIR), high.at(AIR)):
        assert red > green + 0.1 > blue + 0.15


def test_at_high_ambient_occlusion_grounds_a_prop(lab):
    lab.place(model(square(0.01 * Y, 12, "+y"), "grey", lit=True), SPOT)
    lab.place(model(cube(Y, 2), "grey", lit=True), SPOT)

    def darkening():
        picture = lab.look(SPOT + 3 * Y + 4 * Z, SPOT + Z)
        return picture.brightness(SPOT + 1.2 * Z) / picture.brightness(SPOT + 2.8 * Z)

    low, _, high = at_each_level(lab, darkening)
    assert low == pytest.approx(1, abs=0.03) and high < 0.96


def test_changing_quality_back_gives_the_same_picture_and_leaks_nothing(lab):
    lab.place(model(cube(Y), lit=True), SPOT)
    lab.aim(SPOT + 3 * (X + Y), SPOT)

    def state():
        pixels = lab.look().pixels.tobytes()
        return pixels, [sum(map(exists, range(1, 300))) for exists in (gl.glIsTexture, gl.glIsFramebuffer)]

    at_each_level(lab, state)
    first = at_each_level(lab, state)
    assert at_each_level(lab, state) == first
    assert len({pixels for pixels, _ in first}) == len(LEVELS)


def test_auto_starts_from_the_driver_and_says_so(lab, auto):
    assert auto(software=True) == "low" and lab.world.resource(Settings).radius < 12
    assert "Quality: low" in lab.world.resource(Hud).messages[-1].text


def test_auto_keeps_high_while_frames_are_quick_despite_a_stall(lab, auto):
    assert auto(software=False) == "high"
    for _ in range(5):
        run_frames(lab, 1, 1 / 30)
        assert run_frames(lab, 0.25, 0.25) == "high"


@pytest.mark.parametrize("radius_chosen", [False, True])
def test_auto_steps_down_while_frames_are_slow_but_keeps_a_chosen_radius(lab, auto, radius_chosen):
    steps = [auto(False, radius_chosen), *(run_frames(lab, 0.5, 0.1) for _ in range(40))]
    assert list(dict.fromkeys(steps)) == ["high", "medium", "low", "low at 75% size", "low at 50% size"]
    assert (lab.world.resource(Settings).radius == 12) == radius_chosen
    (said,) = [message.text for message in lab.world.resource(Hud).messages if "Quality" in message.text]
    assert "50% size" in said and ("radius" in said) != radius_chosen


def test_a_scaled_picture_fills_the_screen_and_a_chosen_quality_ends_the_scaling(lab, auto):
    lab.place(model(square(size=2)), AIR + X)
    full = lab.look()
    auto(software=True)
    assert run_frames(lab, 20, 0.1) == "low at 50% size"
    lab.world.resource(Settings).radius = 1
    scaled = lab.look()
    assert scaled.difference(full).any()
    assert (scaled.where("red") != full.where("red")).sum() < 0.25 * full.where("red").sum()
    lab.set_quality("low")
    assert not lab.look().difference(full).any()
    assert run_frames(lab, 20, 0.1) == "low"
