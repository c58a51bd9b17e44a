"""A scene's hide key, and where a fault that only the model can show is blamed."""

import logging

import pytest
from gltf_fixtures import Builder
from live_scenes import Live, prop

from ecsworld import Physics, Props
from ecsworld.components import Primitive


@pytest.fixture
def live(tmp_path, new_game):
    """Its house has a wall, and two doors of one name, of which the nearer is made of a panel."""
    b = Builder()
    for name, z in (("wall", -1), ("door", -2), ("panel", 0)):
        b.node(name=name, mesh=b.mesh(), translation=[0, 0, z])
    b.node(name="door", children=[2])
    b.write(tmp_path / "house.glb")
    return Live(tmp_path, new_game)


def house(**keys):
    return prop("house", model='"house.glb"', position="[0, 64, -4]", **keys)


def shown(live):
    primitives = [live.world.get(each, Primitive) for each in live.world.resource(Props).primitives(live.find("house"))]
    return sorted(each.node_name for each in primitives if each.visible)


def test_hidden_nodes_and_their_children_are_not_in_the_way_and_follow_the_file(live):
    live.open(house(hide='"Door"'))
    assert shown(live) == ["wall"]
    assert live.world.resource(Physics).raycast((0.2, 64.2, -2), (0, 0, -1)).point.z == pytest.approx(-5)
    live.save(house(hide='["wall", "panel"]'))
    assert shown(live) == ["door"]
    live.save(house())
    assert shown(live) == ["door", "panel", "wall"]


def test_a_name_that_the_model_lacks_is_on_screen_until_it_is_mended(live, caplog):
    with caplog.at_level(logging.CRITICAL, "ecsworld"):
        live.open(house(hide='["dor", "wall"]', **{"components.Wander": "{ rests = ['Doze'] }"}))
        live.game.tick(3)
    assert "props[0].hide" in live.pinned() and "Did you mean 'door'?" in live.pinned() and "wall" not in shown(live)
    assert "props[0]: house.glb has no clip called 'Doze'" in live.pinned()
    live.save(house(hide='"door"', **{"components.Wander": "{}"}))
    assert live.pinned() == ""
    live.save("# Nothing.")
    assert live.world.query(Primitive) == []
