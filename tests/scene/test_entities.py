"""[[entities]]: a scene's entities that have no model."""

import pytest
from copied_scenes import Coin, coins, table
from live_scenes import Live, prop

from ecsworld.components import Player, Prop

GATE = table("entities", name='"gate"', position=[6, 0], rotation=90, **{"components.Coin": "{}"})


@pytest.fixture
def live(tmp_path, new_game):
    return Live(tmp_path, new_game)


def test_one_stands_on_the_ground_follows_it_and_carries_its_children(live):
    text = prop("sign", parent='"gate"', position=[1, 0, 0]) + GATE
    game = live.open(text, plugins=[coins])
    assert game.world.try_get(live.find("gate"), Prop) is None and live.place("sign") == (6, 64, -1)
    live.save(text + table("blocks", **{"from": [5, 64, -3], "to": [8, 66, 3], "block": '"stone"'}))
    assert (live.place("gate"), live.place("sign")) == ((6, 67, 0), (6, 67, -1))


def test_it_keeps_its_data_through_a_move_a_rename_and_an_absence(live):
    game = live.open(GATE, plugins=[coins])
    game.world.get(gate := live.find("gate"), Coin).value = 3
    renamed = GATE.replace("[6, 0]", "[7, 1]").replace("gate", "door")
    for text in (GATE.replace("[6, 0]", "[7, 1]"), renamed, "# Nothing", renamed):
        live.save(text)
    assert live.find("door") == gate and game.world.get(gate, Coin).value == 3 and live.place("door") == (7, 64, 1)


def test_look_at_can_name_it(live, new_game):
    live.path.write_text('[player]\nposition = [0, 0]\nlook_at = "gate"\n' + GATE)
    game = new_game(scene=live.path, plugins=[coins])
    player = game.world.get(game.player, Player)
    assert player.yaw == pytest.approx(-90) and player.pitch == pytest.approx(-15, abs=1)
