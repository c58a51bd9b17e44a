"""What each quality level adds, changing it in play, and how `auto` chooses."""

import numpy as np
import pytest
from render_fixtures import AIR, GROUND, cube, lab_fixtures, model, square

from ecsworld import Hud
from ecsworld.components import Material
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.gpu import gl
from ecsworld.maths import from_degrees
from ecsworld.render.graphics import LEVELS, Graphics
from ecsworld.systems.render import quality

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
        run_frames(lab, 1, 1 / 60)
        assert run_frames(lab, 0.25, 0.25) == "high"


@pytest.mark.parametrize("radius_chosen", [False, True])
def test_auto_steps_down_while_frames_are_slow_but_keeps_a_chosen_radius(lab, auto, radius_chosen):
    steps = [auto(False, radius_chosen), *(run_frames(lab, 0.5, 0.1) for _ in range(40))]
    scaled = [f"{level} at 75% size" for level in ("high", "medium", "low")]
    assert list(dict.fromkeys(steps)) == ["high", *scaled, "low at 50% size"]
    assert (lab.world.resource(Settings).radius == 12) == radius_chosen
    (said,) = [message.text for message in lab.world.resource(Hud).messages if "Quality" in message.text]
    assert "50% size" in said and ("radius" in said) != radius_chosen


@pytest.fixture
def default_horizon(lab):
    settings = lab.world.resource(Settings)
    yield lambda: setattr(settings, "horizon_chosen", False) or settings
    settings.horizon = 0


@pytest.mark.parametrize(
    ("software", "radius_chosen", "expected"),
    [
        (False, False, [(12, 16384), (12, 4096), (8, 4096), (6, 2048), (5, 1024)]),
        (False, True, [(12, 16384), (12, 4096), (12, 2048), (12, 1024)]),
        (True, False, [(8, 4096), (6, 2048), (5, 1024)]),
    ],
)
def test_auto_brings_the_horizon_nearer_and_a_chosen_quality_restores_it(
    lab, auto, default_horizon, software, radius_chosen, expected
):
    auto(software, radius_chosen)
    settings, steps = default_horizon(), []
    for _ in range(40):
        run_frames(lab, 0.5, 0.1)
        steps.append((settings.radius, settings.horizon))
    assert list(dict.fromkeys(steps)) == expected
    assert "horizon 1024" in lab.world.resource(Hud).messages[-1].text
    assert not lab.world.resource(Preferences).chosen
    settings.quality = "low"
    run_frames(lab, 0.1, 0.1)
    assert settings.horizon == 16384


@pytest.mark.parametrize("blocks", [0, 4096, 16384])
def test_auto_keeps_a_horizon_that_anyone_has_assigned(lab, auto, default_horizon, blocks):
    auto(software=True)
    settings = default_horizon()
    run_frames(lab, 0.1, 0.1)
    settings.horizon = blocks
    assert run_frames(lab, 20, 0.1) == "low at 50% size" and settings.horizon == blocks
    assert "horizon" not in lab.world.resource(Hud).messages[-1].text


def settle_on(lab, frame_time):
    """Where `auto` ends on a machine whose frames take frame_time(graphics)."""
    graphics = lab.world.resource(Graphics)
    for _ in range(30):
        run_frames(lab, 1, frame_time(graphics))
    return str(graphics)


@pytest.mark.parametrize(
    ("display", "cap", "full_rate", "expected"),
    [
        (60, 0, 59, "high"),
        (60, 0, 45, "high at 75% size"),
        (60, 0, 28, "medium at 75% size"),
        (30, 0, 30, "high"),
        (60, 20, 20, "high"),
        (144, 0, 100, "high at 75% size"),
        (240, 0, 70, "high at 75% size"),
    ],
)
def test_auto_aims_at_the_displays_rate_or_the_cap(lab, auto, monkeypatch, display, cap, full_rate, expected):
    monkeypatch.setattr(lab.world.resource(Screen), "refresh_rate", display)
    monkeypatch.setattr(lab.world.resource(Settings), "frame_cap", cap)
    auto(software=False)
    costs = {"high": 1, "medium": 0.6, "low": 0.3}
    assert settle_on(lab, lambda now: costs[now.level.name] * now.scale**2 / full_rate) == expected
    assert lab.world.resource(Settings).radius == 12


def test_auto_halves_a_dense_displays_picture_before_it_drops_a_level(lab, auto, monkeypatch):
    auto(software=False)
    monkeypatch.setattr(lab.world.resource(Screen), "height", 2160)
    assert settle_on(lab, lambda now: now.scale**2 / 20) == "high at 50% size"


def test_auto_counts_a_missed_refresh_in_every_third_frame_as_slow(lab, auto):
    auto(software=False)
    for refreshes in (1, 1, 2) * 25:
        chosen = run_frames(lab, refreshes / 60, refreshes / 60)
    assert chosen == "high at 75% size"


@pytest.mark.parametrize(("display", "rate", "expected"), [(60, 40, "low"), (144, 90, "high")])
def test_auto_gives_back_resolution_and_radius_that_bought_nothing(lab, auto, monkeypatch, display, rate, expected):
    monkeypatch.setattr(lab.world.resource(Screen), "refresh_rate", display)
    auto(software=False)
    assert settle_on(lab, lambda now: 1 / rate) == expected and lab.world.resource(Settings).radius == 12
    assert {run_frames(lab, 1, 1 / rate) for _ in range(10)} == {expected}
    assert settle_on(lab, lambda now: 0.1) == "low at 50% size"


def test_auto_holds_a_software_renderer_to_thirty_frames_a_second(lab, auto):
    auto(software=True)
    assert run_frames(lab, 10, 1 / 30) == "low"
    assert run_frames(lab, 3, 1 / 24) == "low at 75% size"


@pytest.mark.parametrize("level", ["medium", "high"])
def test_the_higher_levels_look_the_same_when_scaled(lab, monkeypatch, level):
    lab.place(model(cube(Y, 2), lit=True), SPOT)
    lab.aim(SPOT + 4 * (X + Y), SPOT)
    lab.set_quality(level)
    full = lab.look().pixels.astype(float)
    lab.set_quality("auto")
    monkeypatch.setattr(quality, "is_software", lambda: False)
    monkeypatch.setattr(quality, "GPU_START", quality.QualityChoice(level, 0.75, 1))
    scaled = lab.look().pixels.astype(float)
    assert 0 < np.abs(scaled - full).mean() < 0.04 * full.mean()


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
