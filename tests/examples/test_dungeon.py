"""The dungeon is a short scene file with no plugin, and is walked from the wood to the tomb."""

import tomllib

import pytest
from support import ROOT, hold, tap, view

from ecsworld import Daytime, Entered
from ecsworld.components import Door, Player, Prop, Transform, Zone

SCENE = ROOT / "examples" / "dungeon" / "scene.toml"
FLOOR = 57


@pytest.fixture
def start(new_game):
    return lambda **options: new_game(scene=SCENE, terrain=None, radius=1, **options)


def test_it_takes_under_100_lines_and_shows_every_kind_of_table():
    text = SCENE.read_text(encoding="utf-8")
    assert len(text.splitlines()) < 100
    scene = tomllib.loads(text)
    assert set(scene) == {"world", "player", "structures", "blocks", "props", "lights", "entities"}
    assert {"carve", "repeat", "scatter"} <= {key for prop in scene["props"] for key in prop}


@pytest.mark.slow
def test_check_finds_nothing_wrong(ecsworld):
    result = ecsworld("check", SCENE)
    assert (result.status, result.err.strip()) == (0, "")
    assert result.out.endswith("; no warnings.\n")


def test_300_trees_stand_on_unbroken_ground_over_it(start):
    game = start()
    trees = [place for _, (prop, place) in game.world.query(Prop, Transform) if str(prop.model).endswith("tree.glb")]
    assert len(trees) == 300
    assert any(abs(tree.position.x) < 6 and -5 < tree.position.z < 24 for tree in trees)
    assert min(tree.position.y for tree in trees if abs(tree.position.x) < 8 and -6 < tree.position.z < 24) > FLOOR + 8
    over = game.voxels.read((-7, FLOOR + 8, -6), (6, 80, 23))
    assert over.mask("grass").any(axis=1).mean() > 0.99


def open_door(game, z):
    """Walks north until the shut door stops the player, and clicks it."""
    for _ in range(30):
        before = game.position
        hold(game, "w", ticks=30)
        game.settle()
        if abs(game.position.z - before.z) < 0.01:
            break
    assert z < game.position.z < z + 1 and game.position.y == pytest.approx(FLOOR, abs=0.05)
    tap(game, "mouse_right")
    game.tick(45)


@pytest.mark.slow
def test_the_player_walks_from_the_wood_through_both_doors_to_the_tomb(start):
    entered = []
    game = start(plugins=[lambda app: app.on(Entered, lambda _, event: entered.append(event))])
    game.tick()
    assert game.position.y > FLOOR + 10
    open_door(game, 24)
    assert sorted(door.open for _, (door,) in game.world.query(Door)) == [False, True]
    open_door(game, 8)
    assert entered == []
    hold(game, "w", ticks=90)
    ((zone, _),) = game.world.query(Zone)
    assert [(event.zone, event.entity) for event in entered] == [(zone, game.player)]
    assert not game.world.get(game.player, Player).flying


@pytest.mark.slow
def test_at_noon_the_hall_is_dark_but_for_its_torches(start):
    game = start(size=(64, 36))
    game.world.resource(Daytime).hours = 12
    # Towards the shut door, behind which are daylight and the stair's own torches.
    eye, door = (0, FLOOR + 1.6, 17), (0, FLOOR + 1.6, 24)
    lit = view(game, eye, door)
    for torch in [entity for entity, (prop,) in game.world.query(Prop) if str(prop.model).endswith("torch.glb")]:
        game.world.despawn(torch)
    game.tick(2)
    dark = view(game, eye, door)
    assert lit.mean() > 45 and dark.max() < 40
