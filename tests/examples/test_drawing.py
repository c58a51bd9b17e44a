"""The examples and the manual's programs about meshes, passes and the library."""

import runpy

import numpy as np
import pytest
from manual import saved, snippet
from pyglm import glm
from support import ROOT, tap, view

import ecsworld
from ecsworld import App, Physics, Settings, Stage, Vec3, add_parts
from ecsworld.components import Body, Transform
from ecsworld.testing import Game
from ecsworld.window.display import has_display

pytestmark = pytest.mark.draws


def with_plugin(new_game, tmp_path, code):
    return new_game(plugins=[saved(tmp_path / "mod.py", code)], size=(160, 90))


def test_the_manuals_hill(new_game, tmp_path):
    game = with_plugin(new_game, tmp_path, snippet("drawing.md", "hill"))
    hit = game.world.resource(Physics).raycast((2, 70, -8), (0, -1, 0))
    assert hit.point.y == pytest.approx(64 + 2 / np.e, abs=0.01)


def test_the_manuals_sepia(new_game, tmp_path):
    red, green, blue = with_plugin(new_game, tmp_path, snippet("drawing.md", "SEPIA")).screenshot().T
    assert (red > green).all() and (green > blue).all()


def test_the_manuals_fireflies(new_game, tmp_path):
    game = with_plugin(new_game, tmp_path, snippet("drawing.md", "fireflies"))
    lit = game.screenshot().astype(int)
    game.world.resource(ecsworld.Passes).enable("fireflies", False)
    gain = (lit - game.screenshot())[..., 0]
    assert gain.min() == 0 and 100 < (gain > 20).sum() < 3000


def test_the_library_pages_programs(tmp_path, monkeypatch):
    def run_small(app, **options):
        app.resource(Settings).quality = "low"
        # Windows and macOS always have a display, where it would play until the window was closed.
        real(app, size=(32, 18), **{"frames": 2} | options)

    real = ecsworld.run
    monkeypatch.setattr(ecsworld, "run", run_small)
    monkeypatch.chdir(tmp_path)
    exec(snippet("library.md", "A ball"), {})
    exec(snippet("library.md", "crate"), {})
    exec(snippet("library.md", "with Game"), {})
    assert len(list(tmp_path.glob("*.png"))) == (0 if has_display() else 1)


def test_ink_outlines_a_block_on_paper_and_fades_with_its_key(new_game):
    game = new_game(plugins=[ROOT / "examples" / "ink.py"], size=(160, 90))
    game.voxels.set((0, 64, -3), "snow")
    inked = view(game, (0.5, 64.5, 0), (0.5, 64.5, -3))
    assert tuple(inked[0, 0]) == (0xFB, 0xF3, 0xE0)
    tap(game, "n")
    game.tick(20)
    plain = game.screenshot()
    dark = (inked.max(axis=2) < 90) & (plain.max(axis=2) > 110)
    assert dark[20:35, 80].any() and not dark[38:52, 74:86].any()


def test_island_hop_can_be_won_with_the_keys_and_played_again():
    hop, app = runpy.run_path(str(ROOT / "examples" / "island_hop.py")), App()
    add_parts(app, *hop["PARTS"])
    hop["setup"](app)
    with Game(app=app, size=(64, 36)) as game:
        red, green, blue = game.screenshot()[30, 36].tolist()
        assert green > red and green > blue, "The ball starts on grass."
        world, down = game.world, set()
        ((_, (state,)),) = world.query(hop["Round"])
        place, body = world.get(state.ball, Transform), world.get(state.ball, Body)
        for name in ("render", "shadow"):
            app.remove_system(name)
        while (gems := world.query(hop["Gem"])) and state.seconds:
            way = gems[0][1][0].island - place.position - body.velocity * 0.2
            ahead = place.position + body.velocity * 0.07 + Vec3(0, 0.5, 0)
            at_edge = world.resource(Physics).raycast(ahead, (0, -1, 0), 1, ignore=state.ball) is None
            slope = 0.3 * glm.length(way.xz)
            keys = {"d": way.x > slope, "a": way.x < -slope, "s": way.z > slope, "w": way.z < -slope, "space": at_edge}
            for key, wanted in keys.items():
                if wanted != (key in down):
                    (game.press if wanted else game.release)(key)
                    down ^= {key}
            app.run_stages(Stage.INPUT, Stage.INPUT)
            app._ticker._run_fixed_steps(app.resource(ecsworld.Time), 1 / 60)
            app.run_stages(Stage.TRANSFORM, Stage.TRANSFORM)
        assert hop["status"](world).startswith("Done in") and state.seconds < 45
        tap(game, "enter")
        assert hop["status"](world) == "20 gems to go, 60 s"
