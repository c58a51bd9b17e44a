"""What is close to the eye hides what is behind it, however wide the view."""

import numpy as np
import pytest
from render_fixtures import AIR, GROUND, cube, lab_fixtures, model, square

from ecsworld.blocks.solids import Solids
from ecsworld.components import Camera
from ecsworld.core.screen import Screen
from ecsworld.core.view import View

shared_game, lab = lab_fixtures(radius=1)

WAYS = [(-1, 0, 0), (-1, 0.3, -1), (-0.2, 1, 0.3), (0, 0.1, 1), (1, -1, 0.2)]


@pytest.fixture
def screen(lab):
    screen = lab.world.resource(Screen)
    size = screen.width, screen.height
    yield screen
    screen.width, screen.height = size


@pytest.mark.parametrize("size", [(64, 36), (256, 16), (16, 128)])
@pytest.mark.parametrize("walls", ["blocks", "prop"])
def test_a_sealed_cell_shows_nothing_outside_it(lab, screen, size, walls):
    screen.width, screen.height = size
    if walls == "blocks":
        lab.room((8, 100, 8), (8, 100, 8), "stone")
    else:
        lab.place(model(cube(), "black", doubleSided=True), AIR + 0.5)
    for gap in (0.3, 0.01):
        eye = np.add(AIR, (gap, 1 - gap, gap))
        for degrees in (70, 150, 179.5):
            assert max(lab.look(eye, eye + way, degrees).pixels.max() for way in WAYS) < 110, (gap, degrees)


@pytest.mark.parametrize("degrees", [70, 150])
def test_water_just_under_the_eye_is_not_cut_open(lab, degrees):
    lab.fill((0, GROUND, 0), (15, GROUND + 2, 15), "water")
    lab.place(model(square(size=60, facing="+y"), "red"), (8, GROUND + 2.5, 8))
    top = lab.world.resource(Solids).liquid_top(8, GROUND + 2.5, 8)
    eye = np.array([8, top + 0.02, 8])
    picture = lab.look(eye, np.add(eye, (0, -1, 0.01)), degrees)
    assert picture.light[..., 2].min() > 0.02


def test_an_ordinary_view_keeps_its_near_plane_and_so_its_depth_precision(lab, screen):
    screen.width, screen.height = 64, 36
    lab.look()
    assert lab.world.resource(View).near == Camera().near


def test_a_camera_with_a_distant_near_plane_still_cuts_away(lab):
    lab.place(model(square((0, 0, 2.1), 20), "red"))
    lab.place(model(square((0, 0, 1.9), 20), "green"))
    for _, (camera,) in lab.world.query(Camera)[-1:]:
        camera.near = 2
    assert lab.look(np.add(AIR, (0, 0, 4)), AIR, 120).where("green").all()
