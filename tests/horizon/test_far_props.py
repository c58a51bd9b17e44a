"""Large props, clouds and effects, against the far land."""

import numpy as np
import pytest
from collision_fixtures import box, model

from ecsworld import Mesh, Passes, Terrains
from ecsworld.components import Material, Player, Prop, Transform
from ecsworld.core.settings import Settings
from ecsworld.core.view import View
from ecsworld.ecs.pages import PAGE
from ecsworld.horizon.large_props import MAX_PRIMITIVES, LargeProps
from ecsworld.horizon.queue import HorizonQueue
from ecsworld.systems.horizon.props import BUDGETS
from ecsworld.testing import Game
from ecsworld.voxel.horizon.far_props import FADE_RATIO

OUT = 1 << 20
WIDTH, HEIGHT = 128, 72
RED = Material("#ff0000", unlit=True)
CUBE = Mesh.box()


def ridge(app):
    """Flat snow, with a ridge 100 high from 340 to 460 blocks west of OUT."""

    def generate(chunk):
        chunk[chunk.y < 64] = "snow"

    def surface(x, z, noise):
        return np.where(abs(x - OUT + 400) < 60, 164, 64), "snow"

    app.resource(Terrains).add("ridge", generate, surface=surface)


@pytest.fixture(scope="module")
def shared():
    with Game(plugins=[ridge], terrain="ridge", radius=2, quality="low", size=(WIDTH, HEIGHT), draw=False) as game:
        game.world.get(game.player, Player).flying = True
        game.teleport((OUT, 80, 0))
        yield game


@pytest.fixture
def game(shared):
    shared.world.despawn_many([entity for entity, _ in shared.world.query(Prop, Material)])
    shared.world.resource(Settings).horizon = 1024
    return shared


def place(game, x, y, z, scale, material=RED):
    return game.world.spawn(Prop(CUBE), Transform((OUT + x, y, z), scale=scale), material)


def look(game, x, y, z, height=80):
    game.teleport((OUT, height, 0), look_at=(OUT + x, y, z))
    return game.screenshot().astype(int)


def redness(picture):
    return picture[..., 0] - picture[..., 1]


def is_red(picture):
    return redness(picture)[HEIGHT // 2, WIDTH // 2] > 60


def test_a_large_prop_hides_far_land_and_is_hidden_by_it(game):
    tower = place(game, -250, 100, 0, 56)
    assert is_red(look(game, -250, 100, 0))
    for hidden in (-550, 100, 0), (250, 30, 0):
        game.world.get(tower, Transform).position = (OUT + hidden[0], *hidden[1:])
        assert redness(look(game, *hidden)).max() < 30
    game.world.get(tower, Transform).position = OUT + 550, 100, 0
    assert is_red(look(game, 550, 100, 0))
    game.world.resource(Settings).horizon = 0
    assert not is_red(look(game, 550, 100, 0))


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_a_prop_looks_the_same_on_both_sides_of_the_join_and_in_it(game, opacity):
    """The wall runs east from beside the eye, against the sky."""
    place(game, 60, 110, -20, (120, 50, 1), Material("#ff0000", unlit=True, opacity=opacity))
    along = redness(look(game, 30, 88, -20))[HEIGHT // 2 - 4, 20 : WIDTH // 2 + 15]
    assert along.min() > 20
    assert np.ptp(along) < 25


def test_a_prop_fades_by_its_whole_size_without_a_jump(game):
    cube, seen = place(game, 0, 0, 0, 20), []
    for distance in range(200, 400, 14):
        game.world.get(cube, Transform).position = OUT + distance, 81.6 + distance / 4, 0
        seen.append(redness(look(game, 400, 181.6, 0))[HEIGHT // 2, WIDTH // 2])
    assert seen[0] > 130 and seen[-1] < 0
    assert np.abs(np.diff(seen)).max() < 70


def test_small_primitives_of_a_large_model_stay(game, tmp_path):
    bricks = {f"{y} {z}": box((0, y, z), (1, y + 1, z + 1)) for y in range(-5, 5) for z in range(-5, 5)}
    game.world.spawn(Prop(model(tmp_path, **bricks)), Transform((OUT + 50, 90, 0)), RED)
    rows, columns = np.nonzero(redness(look(game, 50, 90, 0)) > 60)
    assert len(rows) == pytest.approx((np.ptp(rows) + 1) * (np.ptp(columns) + 1), rel=0.1)
    assert np.ptp(columns) == pytest.approx(10 / 50 * HEIGHT / 2 / game.world.resource(View).half_height, abs=2)


def test_the_cap_keeps_the_largest_and_moves_smoothly(game):
    place(game, 500, 140, 0, 150)
    look(game, 500, 140, 0)
    large, count = game.world.resource(LargeProps), PAGE + 200
    steps = [large.least]
    for x, z in np.random.default_rng(0).uniform((60, -30), (150, 30), (count, 2)).tolist():
        place(game, x, 66, z, 10, Material("green"))
    assert is_red(look(game, 500, 140, 0))
    allowed = MAX_PRIMITIVES * BUDGETS["low"]
    assert allowed / 2 < len(game.world.resource(HorizonQueue).props.rows) <= allowed
    assert large.least > 1.5 * steps[0]

    eye, steps = np.array(game.world.resource(View).eye), [large.least]
    for _ in range(120):
        large.update(eye, (20.0, 1024.0), 1e-3, 1.0, 1 / 60)
        steps.append(large.least)
    assert steps[-1] < steps[0] / 3
    assert min(np.divide(steps[1:], steps[:-1])) > FADE_RATIO**-0.1


@pytest.mark.parametrize("opacity", [1, 0.8])
@pytest.mark.parametrize(("eye", "between", "beyond"), [(80, 280, 320), (600, 320, 280)])
def test_clouds_cover_only_what_lies_beyond_their_layer(game, eye, between, beyond, opacity):
    sheet = place(game, 0, between, 0, (1400, 1, 1400), Material("#ff0000", unlit=True, opacity=opacity))
    assert (redness(look(game, 200, 300, 0, eye)[20:52]) > 60).all()
    game.world.get(sheet, Transform).position.y = beyond
    assert 0.05 < (redness(look(game, 200, 300, 0, eye)[20:52]) < 60).mean() < 0.8


def test_effects_and_unfogged_drawings_meet_the_depth_of_far_land(game):
    passes, plain = game.world.resource(Passes), look(game, -340, 120, 0)
    vertex = "in vec3 position; void main() { gl_Position = project(position); }"
    passes.add_drawing("sign", vertex, "void main() { color = vec4(1, 0, 0, 1); }", fog=False)
    passes.set_geometry("sign", {"position": [(0, -20, -20), (0, -20, 20), (0, 20, 0)]})
    passes.set_origin("sign", (OUT - 500, 140, 0))
    assert (game.screenshot() == plain).all()
    passes.set_origin("sign", (OUT - 250, 110, 0))
    assert is_red(game.screenshot().astype(int))

    passes.enable("sign", False)
    values = "scene_fade(uv), -scene_position(uv).x / 510.0, scene_far(uv)"
    passes.add_effect("depth", f"void main() {{ color = vec4({values}, 1); }}")
    column = game.screenshot()[:, WIDTH // 2].astype(int)
    passes.enable("depth", False)
    assert column[0, 0] == 255
    assert not column[HEIGHT // 2 :, 0].any()
    assert column[HEIGHT // 2, 1] * 2 == pytest.approx(340, abs=20)
    assert column[HEIGHT // 2, 2] == 255


def test_clouds_reach_as_far_as_the_land_from_high_above(game):
    """These rays meet the layer beyond 6,000 blocks, over a sheet that is all one colour."""
    settings = game.world.resource(Settings)
    settings.field_of_view, settings.horizon = 10, 16384
    place(game, 8000, 200, 0, (3000, 1, 3000))
    far = look(game, 8000, 300, 0, 3300)
    settings.field_of_view = 70
    assert np.ptp(redness(far)[HEIGHT // 2]) > 15


@pytest.mark.slow
def test_water_mirrors_a_far_prop_on_both_sides_of_the_join_and_the_sky_until_it_fades():
    def sea(app):
        def generate(chunk):
            chunk[chunk.y < 63] = "water"
            chunk[chunk.y < 50] = "stone"

        app.resource(Terrains).add("sea", generate, surface=lambda x, z, noise: (50, "stone", 63))

    with Game(plugins=[sea], terrain="sea", radius=2, quality="high", size=(WIDTH, HEIGHT), horizon=512) as game:
        game.world.get(game.player, Player).flying = True
        plain = redness(look(game, 250, 71.6, 0, height=70))
        place(game, 250, 180, 0, (10, 240, 200))
        added = (redness(game.screenshot().astype(int)) - plain)[:, WIDTH // 2 - 4 : WIDTH // 2 + 4].mean(axis=1)
        game.world.resource(Settings).field_of_view = 20
        # The darkest in each row is free of clouds' reflections. The sea begins to fade in the middle row.
        outwards = look(game, -307, 63, 0, height=140)[::-1, :, 2].min(axis=1)
    assert (np.maximum.accumulate(outwards) - outwards).max() <= 3, outwards
    # From 110 blocks away, through the join at 22 to 32, to 20.
    assert (added[HEIGHT // 2 + 4 : HEIGHT // 2 + 21] > 20).all(), added
