"""Pixels in the shadow of a ridge, near and far."""

import numpy as np
import pytest

from ecsworld import Daytime, Terrains
from ecsworld.components import Player, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.settings import Settings
from ecsworld.horizon.shadows import ShadowCasting
from ecsworld.render.frame import LandShadows
from ecsworld.voxel.horizon.shadow_heights import MAP_SIZE, MAP_STEPS

OUT = 1 << 20
DUSK = 17.4
"""The sun is in the west, and a ray rises 0.15 blocks in each. So the ridge's shadow ends near x = 330."""
FOOT = np.array([OUT, 64, 0])


def height_at(x):
    return np.where(abs(x - OUT + 400) < 60, 164, 64)


def ridge(app):
    """It runs north and south, 400 blocks west of FOOT."""

    def generate(chunk):
        chunk[chunk.y < 64] = "snow"

    app.resource(Terrains).add("ridge", generate, surface=lambda x, z, noise: (height_at(x), "snow"))


@pytest.fixture
def valley(new_game):
    apps = []
    game = new_game(plugins=[ridge, apps.append], terrain="ridge", radius=2, quality="low")
    game.app = apps[0]
    game.world.get(game.player, Player).flying = True
    game.world.resource(Daytime).hours = DUSK
    game.teleport(FOOT)
    game.world.resource(Settings).horizon = 1024
    return game


def red(game, eye, target):
    game.teleport(FOOT + eye, look_at=FOOT + target)
    return int(game.screenshot()[9, 16, 0])


def test_near_and_far_land_and_props_are_shaded_alike_at_dusk_and_not_at_dawn_or_noon(valley):
    clock, settings = valley.world.resource(Daytime), valley.world.resource(Settings)
    valley.world.spawn(Transform((OUT, 65, -8)), Prop(Mesh.plane(4)))
    views = [((0, 4, 0), (0, 0, -1)), ((0, 4, 0), (0, 1, -8)), ((0, 40, 0), (0, 0, -50)), ((0, 220, 0), (0, 0, -400))]
    shaded, beyond = [red(valley, *view) for view in views], red(valley, (0, 220, 0), (480, 0, 0))
    clock.hours = 24 - DUSK
    lit = [red(valley, *view) for view in views]
    assert all(dusk < dawn - 20 for dusk, dawn in zip(shaded, lit, strict=True))
    assert abs(shaded[0] - shaded[2]) < 12 and beyond > shaded[3] + 20

    clock.hours = 12
    noon = red(valley, *views[0])
    settings.horizon = 0
    assert red(valley, *views[0]) == noon
    clock.hours = DUSK
    assert red(valley, *views[0]) == lit[0]


def test_the_shadow_goes_with_the_part(valley):
    shaded = red(valley, (0, 4, 0), (0, 0, -1))
    valley.app.remove_plugin("ecsworld.horizon")
    assert red(valley, (0, 4, 0), (0, 0, -1)) > shaded + 20


@pytest.mark.draws
def test_a_sinking_sun_raises_the_shadow_evenly_and_is_not_loading(valley):
    world, tops = valley.world, []
    valley.settle()
    for _ in range(100):
        valley.tick()
        pair = world.resource(ShadowCasting).latest.tops[0, MAP_SIZE // 2, MAP_SIZE // 2]
        tops.append(np.interp(world.resource(LandShadows).blend, (0, 1), pair) / MAP_STEPS)
        assert not world.resource(PendingWork).total
    steps = np.diff(tops)
    # The sun sinks 0.005 degrees a tick, which is 0.03 blocks at 350. From rest, that pace takes two results.
    assert steps.min() >= 0 and steps.max() < 0.04 and steps[65:].min() > 0.02
