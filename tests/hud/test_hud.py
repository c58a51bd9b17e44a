"""The elements that plugins put on the HUD."""

import itertools
import math

import numpy as np
import pytest
from support import frame, tap

from ecsworld import App, EcsworldError, Hud, Settings, Time
from ecsworld.components import Camera, Transform
from ecsworld.core.hud import ANCHORS
from ecsworld.core.input import Devices
from ecsworld.core.screen import Screen
from ecsworld.ecs.ownership import Ownership
from ecsworld.hud.anchor_layout import AnchorLayout
from ecsworld.hud.elements import HudElements
from ecsworld.offscreen import Offscreen
from ecsworld.render.targets import Targets
from ecsworld.sandbox import PARTS, add_sandbox
from ecsworld.systems.hud.debug_overlay import _location_lines

RED, BLUE = (255, 0, 0), (0, 0, 255)


def where(pixels, color):
    return (pixels == color).all(axis=2)


def hud_app():
    app = App()
    app.add_resource(Hud(app.resource(Ownership)))
    return app


def shown(app):
    return [reading for read in app.resource(Hud).elements.values() if (reading := read(app.world))]


def test_text_and_bars_follow_their_functions_and_hide_with_the_hud(new_game):
    state = {"text": "1", "health": 1.0}

    def setup(app):
        app.resource(Hud).add(lambda world: state["text"], color="red")
        app.resource(Hud).add_bar(lambda world: state["health"], "Health", anchor="bottom_left", color="blue")

    game = new_game(plugins=[setup], size=(500, 300))
    first = frame(game)
    assert where(first, RED)[:30, -30:].sum() == where(first, RED).sum() > 0
    assert where(first, BLUE)[-30:, :100].sum() == 72 * 5
    state.update(text="111", health=0.25)
    second = frame(game)
    assert where(second, RED).sum() == 3 * where(first, RED).sum() and where(second, BLUE).sum() == 18 * 5
    assert not where(game.screenshot(), RED).any()
    state.update(text=None)
    assert not where(frame(game), RED).any() and where(frame(game), BLUE).any()
    tap(game, "f1")
    assert not where(frame(game), BLUE).any()


@pytest.mark.parametrize("debug", [False, True])
def test_elements_cover_nothing_that_the_hud_draws(new_game, debug):
    on = []

    def setup(app):
        for anchor in ANCHORS:
            app.resource(Hud).add(lambda world: "Score" if on else None, anchor=anchor)

    game = new_game(plugins=[setup], size=(640, 360))
    game.world.resource(Hud).debug = debug
    game.world.resource(Hud).say("A message")
    on.append(True)
    game.tick()
    elements, covered = game.world.resource(HudElements), np.zeros((360, 640), int)
    for x, y, width, height in np.concatenate(elements._other_layers)[:, :4].round().astype(int).clip(0).tolist():
        covered[y : y + height, x : x + width] = 1
    assert covered.sum() > 10_000 and len(elements.shown) == len(ANCHORS)
    for x, y, width, height in (element.root.box for element in elements.shown):
        covered[y : y + height, x : x + width] += 1
    assert covered.max() == 1


@pytest.mark.parametrize("anchor", ANCHORS)
def test_a_stack_spills_over_until_the_screen_is_full(anchor):
    stacker = AnchorLayout(200, 100, np.empty((0, 4)))
    places = [stacker.place(anchor, 50, 14) for _ in range(20)]
    assert None not in places[:12] and places[-1] is None and places[0][0] == places[1][0]
    for (x, y), (other_x, other_y) in itertools.combinations(filter(None, places), 2):
        assert abs(x - other_x) >= 50 or abs(y - other_y) >= 14
    assert all(0 <= x <= 150 and 0 <= y <= 86 for x, y in filter(None, places))


def test_with_no_player_and_no_voxels_only_the_elements_and_the_console_show():
    app = App()
    app.resource(Time).lockstep = True
    add_sandbox(
        app, set(PARTS) - {"core", "controls", "hierarchy", "models", "screens", "rendering", "interface", "console"}
    )
    app.resource(Screen).width, app.resource(Screen).height = 400, 300
    app.resource(Settings).quality = "low"
    app.resource(Hud).add("Score", color="red")
    app.world.spawn(Transform(), Camera())
    with Offscreen(app) as run:

        def drawn():
            run.tick()
            return (app.resource(Targets).output.read() != run.picture()).any(axis=2)

        changed = drawn()
        assert changed[:30, -60:].sum() == changed.sum() > 0
        app.resource(Devices).events.append(("slash", True))
        assert drawn()[10:50, 10:390].all()


def test_an_element_goes_with_its_plugin_and_its_fault_is_that_plugins():
    app, blamed = hud_app(), []
    app.add_plugin(lambda app: app.resource(Hud).add(lambda world: 0), "counter")
    app.add_plugin(lambda app: app.resource(Hud).add_bar(lambda world: "half"), "broken")
    with pytest.raises(EcsworldError, match="number from 0 to 1"):
        shown(app)
    app.resource(Ownership).on_fault = lambda owner, *_: blamed.append(owner) or True
    assert [reading.text for reading in shown(app)] == ["0"] and blamed == ["broken"]
    app.remove_plugin("counter")
    assert shown(app) == []


@pytest.mark.parametrize(("value", "fraction"), [(math.nan, 0), (math.inf, 1), (-3, 0), (np.float32(0.5), 0.5)])
def test_a_bar_stays_within_its_ends(value, fraction):
    app = hud_app()
    app.resource(Hud).add_bar(lambda world: value)
    assert shown(app)[0].fraction == fraction


def test_mistakes_are_named_when_the_element_is_added():
    hud = hud_app().resource(Hud)
    for mistake, message in [
        (lambda: hud.add("a", anchor="topright"), "Did you mean 'top_right'"),
        (lambda: hud.add("a", color="gols"), "Did you mean 'gold'"),
        (lambda: hud.add("a", size=0), "from 1 to 4"),
        (lambda: hud.add_bar(0.5), "lambda world"),
        (lambda: [hud.add("a") for _ in range(1000)], "once, in setup"),
    ]:
        with pytest.raises(EcsworldError, match=message):
            mistake()


def test_f3_names_the_block_aimed_at_and_never_air(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.9, -1.5))
    game.tick()
    assert _location_lines(game.world)[-1] == "Aiming at grass (0, 63, -2)"
    game.voxels.set((0, 63, -2), "air")
    assert not any("Aiming" in line for line in _location_lines(game.world))
