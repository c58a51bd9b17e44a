"""States that a plugin declares, and families of shapes."""

import pytest
from manual import saved, snippet
from saved_worlds import opened
from support import tap

from ecsworld import App, Blocks, EcsworldError, Voxels
from ecsworld.blocks.ids import BlockIds
from ecsworld.sandbox import add_sandbox

AT = (3, 64, 3)


def stove(app, levels=(0, 1, 2)):
    app.resource(Blocks).add(
        "stove",
        "stone",
        boxes=[{"from": (0, 0, 0), "to": (16, 16, 16)}],
        orientation="facing",
        states={"lit": (False, True), "fuel": levels},
        variants={
            "lit=true": {"texture": "lamp", "light": 12},
            "lit=true, fuel=0": {"light": 3, "solid": False, "boxes": [{"from": (0, 0, 0), "to": (16, 4, 8)}]},
        },
    )


def test_a_state_changes_the_look_the_light_and_the_boxes(new_game):
    game = new_game(plugins=[stove])
    voxels, ids = game.voxels, game.world.resource(BlockIds)
    voxels.set(AT, "stove[facing=east,fuel=2]")
    assert voxels.light((4, 64, 3))[1] == 0
    voxels.set_properties(AT, lit=True)
    assert voxels.state(AT).endswith("stove[facing=east,lit=true,fuel=2]")
    assert voxels.light((4, 64, 3))[1] == 11
    assert {(face.texture, face.glow) for face in ids.states[ids.id(voxels.state(AT))].faces} == {("lamp", True)}
    voxels.set_properties(AT, fuel=0)
    assert voxels.light((4, 64, 3))[1] == 2
    assert [voxels.raycast((x, 66, 3.5), (0, -1, 0)).point.y for x in (3.2, 3.8)] == [64, 64.25]
    assert ids.states[ids.id(voxels.state(AT))].collision == ()
    assert game.world.resource(Blocks)["stove"].states["lit"] == ("false", "true")

    with pytest.raises(EcsworldError, match=r"fuel of .* is one of 0, 1, 2, not '3'"):
        voxels.set_properties(AT, fuel=3)
    with pytest.raises(EcsworldError, match=r"no state called 'lot'. Did you mean 'lit'"):
        voxels.set_properties(AT, lot=True)


def test_states_are_saved_and_outlast_a_version_that_lacks_them(tmp_path):
    path = tmp_path / "w.world"
    with opened(path, stove) as app:
        app.resource(Voxels).set(AT, "stove[lit=true,fuel=2]")
    with opened(path, lambda app: stove(app, (0, 1))) as app:
        assert app.resource(Voxels).state(AT) == "mod:stove[facing=north,lit=true]"
        app.resource(Voxels).set((4, 64, 3), "stone")
    with opened(path, stove) as app:
        assert app.resource(Voxels).state(AT) == "mod:stove[facing=north,lit=true,fuel=2]"


@pytest.fixture(scope="module")
def blocks():
    add_sandbox(app := App())
    yield app.resource(Blocks)
    app.close()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"states": ["lit"]}, "states is a dict"),
        ({"states": {"lit": "on"}}, "needs a list of its values"),
        ({"states": {"lit": []}}, "needs a list of its values"),
        ({"states": {"lit": [True, "TRUE"]}}, "has a value twice"),
        ({"states": {"a,b": [0, 1]}}, "not 'a,b'"),
        ({"states": {"n": range(10**12)}}, "over 1,024 combinations"),
        ({"states": {"open": [0, 1]}, "shape": "door"}, "called 'open' already"),
        ({"states": {"hot": [0, 1]}, "shape": "liquid"}, "no states but its level"),
        ({"variants": {"lit=true": {}}}, "no state called 'lit'"),
        ({"variants": {"open=true": {"lite": 1}}, "shape": "door"}, "Did you mean 'light'"),
        ({"variants": {"open=true": 3}, "shape": "door"}, "variants is a dict"),
        ({"shape": "door", "orientation": "facing"}, "It turns by itself"),
    ],
)
def test_a_bad_declaration_is_refused_by_name(blocks, keys, message):
    with pytest.raises(EcsworldError, match=f"Block 'thing'.*{message}"):
        blocks.add("thing", "red", **keys)
    assert "thing" not in blocks


def test_a_family_has_its_materials_look_and_joins_the_built_in_one(new_game):
    names = []

    def quarry(app):
        blocks = app.resource(Blocks)
        names.extend(blocks.add_family(blocks.add("jade", "green", light=4, sound="glass")))
        names.extend(blocks.add_family("gold_ore", "pane"))

    game = new_game(plugins=[quarry])
    blocks = game.world.resource(Blocks)
    assert [name.partition(":")[2] for name in names] == [
        *("jade_slab", "jade_stairs", "jade_wall", "jade_fence", "gold_ore_pane")
    ]
    assert (blocks["jade_wall"].shape, blocks["jade_wall"].light, blocks["jade_wall"].sound) == ("wall", 4, "glass")
    game.voxels.set((0, 64, 5), "jade_fence")
    game.voxels.set((1, 64, 5), "oak_fence")
    assert game.voxels.properties((0, 64, 5))["east"] == "true"
    with pytest.raises(EcsworldError, match="made of a cube"):
        blocks.add_family("torch")


def test_the_manuals_shapes_and_states(new_game, tmp_path):
    plugins = [saved(tmp_path / "jade.py", snippet("blocks.md", "add_family"))]
    plugins.append(saved(tmp_path / "brazier.py", snippet("blocks.md", "def switch")))
    game = new_game(plugins=plugins)
    game.voxels.set((0, 64, -2), "jade_door")
    game.voxels.set((2, 64, 0), "brazier")
    for target in ((0.5, 65.5, -1), (2, 64.5, 0.5)):
        game.teleport((0.5, 64, 0.5), look_at=target)
        tap(game, "mouse_right")
    assert game.voxels.properties((0, 64, -2))["open"] == "true" and game.voxels.light((2, 65, 0))[1] == 13
    assert all(name in game.world.resource(Blocks) for name in ("jade_stairs", "jade_fence", "blue_bed"))
