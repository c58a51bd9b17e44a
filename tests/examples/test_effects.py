"""The animals example, and the programs in docs/effects.md."""

import re

from manual import snippet, text_of
from pyglm import glm
from support import ROOT, tap

from ecsworld import Particles, Props, Sounds, Stage, Vec3
from ecsworld.components import Animation, Body, Hotbar, Prop, Transform

ANIMALS = ROOT / "examples" / "animals.py"


def flock(game):
    return [Vec3(transform.position) for _, (_, transform) in game.world.query(Prop, Transform)]


def simulate(game, ticks):
    for _ in range(ticks):
        game._run.app.run_stages(Stage.FIXED_UPDATE, Stage.TRANSFORM, 1 / 60)


def test_the_flock_wanders_on_the_ground_follows_a_poppy_and_is_saved_once(new_game, tmp_path):
    game = new_game(plugins=[ANIMALS], radius=2, world=tmp_path / "world")
    start = flock(game)
    simulate(game, 90)
    assert len(start) == 8 and all(place.y == 64 for place in flock(game))
    assert sum(glm.distance(*pair) > 0.5 for pair in zip(start, flock(game), strict=True)) >= 4
    for entity, (animation, body) in game.world.query(Animation, Body):
        assert animation.clip in game.world.resource(Props).clips(entity)
        assert (animation.clip == "Walk") == (glm.length(body.velocity) > 0) or body.against_wall
    saved = flock(game)
    game.close()

    game = new_game(plugins=[ANIMALS], radius=2, world=tmp_path / "world")
    assert flock(game) == saved
    hotbar = game.world.get(game.player, Hotbar)
    hotbar.slots[hotbar.selected] = "poppy"
    simulate(game, 90)
    before, after = (sum(glm.distance(place, game.position) for place in places) for places in (saved, flock(game)))
    assert after < before - 3


def test_a_scene_names_a_built_in_model(new_game, tmp_path, caplog):
    scene = tmp_path / "scene.toml"
    scene.write_text('[[props]]\nname = "a"\nmodel = "ecsworld:sheep"\n[[props]]\nmodel = "ecsworld:yak"\n')
    props = new_game(scene=scene).world.resource(Props)
    assert "Graze" in props.clips(props.find("a"))
    listed = re.search(r"no built-in model 'ecsworld:yak'. The built-in models are: ([\w, ]+)", caplog.text)[1]
    assert listed.split(", ") == re.findall(r"`(\w+)`", text_of("scene.md").partition("They are:")[2].partition("#")[0])


def test_the_pages_programs(new_game, tmp_path):
    (tmp_path / "blast.py").write_text(snippet("effects.md", "def blast"), encoding="utf-8")
    game = new_game(plugins=[tmp_path / "blast.py"])
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, -1.5))
    tap(game, "mouse_left")
    assert game.world.resource(Particles).count > 200
    assert game.world.resource(Sounds).played[-1].name == "explosion"
    exec(snippet("effects.md", "with Game"), {})
