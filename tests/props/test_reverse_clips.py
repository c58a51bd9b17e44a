"""A clip that is played once, backwards."""

from dataclasses import dataclass

import pytest
from render_fixtures import AIR, lab_fixtures, model

from ecsworld.components import Animation, Prop, Transform

shared_game, lab = lab_fixtures(radius=1, size=(32, 18), draw=False)


def gate():
    """Open lifts it by 2 in 1 s, and Sink lowers it by 4 in 2 s."""
    b = model()
    for name, length, height in (("Open", 1, 2), ("Sink", 2, -4)):
        b.document.animations[b.clip(0, "translation", [0, length], [(0, 0, 0), (0, height, 0)])].name = name
    return b


def play(lab, playing):
    prop = lab.place(gate(), AIR, playing)
    node = lab.props.node(prop, "shape")
    lab.game.settle()
    return prop, lab.world.get(node, Transform)


def heights(lab, node, *waits):
    found = []
    for ticks in waits:
        lab.game.tick(ticks) if ticks else lab.game.settle()
        found.append(node.position.y)
    return pytest.approx(found, abs=1e-6)


@pytest.mark.parametrize(("speed", "halfway"), [(-1, 30), (-0.75, 40), (-6, 5)])
def test_it_runs_from_its_end_and_stays_at_its_start(lab, speed, halfway):
    _, node = play(lab, Animation("Open", loop=False, speed=speed))
    assert heights(lab, node, 0, halfway, halfway, 1, 7) == [2, 1, 0, 0, 0]


def test_its_speed_may_be_set_at_any_time_before_it_first_runs(lab):
    _, node = play(lab, playing := Animation("Open", loop=False))
    playing.speed = -1
    assert heights(lab, node, 1, 15) == [2, 1.5]


def test_reversing_goes_back_from_where_it_is(lab):
    _, node = play(lab, playing := Animation("Open", loop=False))
    lab.game.tick(15)
    playing.speed = -1
    assert heights(lab, node, 3, 12, 5) == [0.4, 0, 0]


def test_a_gate_that_is_held_shut_stays_shut_when_told_to_close(lab):
    _, node = play(lab, playing := Animation("Open", loop=False, speed=0))
    lab.game.tick()
    playing.speed = -1
    assert heights(lab, node, 1, 5) == [0, 0]


def test_a_new_clip_or_a_new_animation_starts_from_its_end(lab):
    prop, node = play(lab, playing := Animation("Open", loop=False, speed=-6, fade=0))
    lab.game.tick(12)
    playing.clip = "Sink"
    assert heights(lab, node, 0, 10, 12) == [-4, -2, 0]
    lab.world.add(prop, Animation("Sink", loop=False, speed=-6))
    assert heights(lab, node, 1, 10) == [-4, -2]


def test_a_scene_plays_it(new_game, tmp_path):
    gate().write(tmp_path / "gate.glb")
    scene = tmp_path / "scene.toml"
    scene.write_text("props = [{ model = 'gate.glb', animation = { clip = 'Open', loop = false, speed = -1 } }]")
    game = new_game(scene=scene)
    game.tick(15)
    assert game.world.query(Animation)[0][1][0].time == pytest.approx(0.75)


@dataclass
class Gate:
    number: int = 0


def test_a_reopened_world_carries_on_with_each(new_game, tmp_path):
    def gates(app):
        app.add_component(Gate)

    path, options = gate().write(tmp_path / "gate.glb"), {"world": tmp_path / "a.world", "plugins": [gates]}
    game = new_game(**options)
    for number, ticks in enumerate((40, 30, 0)):
        game.world.spawn(Gate(number), Prop(path), Transform(AIR), Animation("Open", loop=False, speed=-1))
        if ticks:
            game.settle()
            game.tick(ticks)
    game.close()
    game = new_game(**options)
    game.tick(6)
    times = {mark.number: playing.time for _, (mark, playing) in game.world.query(Gate, Animation)}
    assert times == pytest.approx({0: 0, 1: 0.4, 2: 0.9})
