"""`check` and the game name the same props as underground, and only those that are."""

import re

import pytest
from render_fixtures import cube, model

from ecsworld.cli.check import run_check
from ecsworld.launch import Launch

PROPS = {
    "in_rock": "position = [0, 30, 0]",
    "far_away": "position = [5000, 30, 0]",
    "under_the_world": "position = [0, -20, 0]",
    "sunk": "position = [3, 3]\nsink = 5",
    "half_sunk": "position = [5, 3]\nsink = 1",
    "poking_out": "position = [0, 63.5, 0]",
    "on_a_sunken_floor": "position = [100, 51, 0]",
    "on_a_raised_floor": "position = [200, 0]",
    "under_a_raised_floor": "position = [200, 65, 0]",
    "pit": "position = [100, 51, 0]\nlevel_ground = true",
    "mound": "position = [200, 76, 0]\nlevel_ground = true",
    "low_child": 'parent = "on_a_raised_floor"\nposition = [0, -4, 0]',
    "high_child": 'parent = "on_a_raised_floor"\nposition = [0, 1, 0]',
    "child_of_a_buried_prop": 'parent = "in_rock"',
}
BURIED = {"in_rock", "far_away", "under_the_world", "sunk", "under_a_raised_floor", "low_child"}


@pytest.fixture
def buried(tmp_path, new_game, capsys, caplog):
    """The props that both warn of."""
    model(cube(), "grey").write(tmp_path / "box.glb")

    def buried(world, props):
        path = tmp_path / "s.toml"
        text = (f'[[props]]\nname = "{name}"\nmodel = "box.glb"\nheight = 2\n{keys}\n' for name, keys in props.items())
        path.write_text(f"world = {{ {world} }}\n{''.join(text)}")
        run_check(Launch(), path)
        checked = re.findall(r"props\[\d+\].*underground.*", capsys.readouterr().err)
        caplog.clear()
        new_game(scene=path, terrain=None)
        assert re.findall(r"props\[\d+\].*underground.*", caplog.text) == checked
        return {list(props)[int(re.search(r"\d+", line)[0])] for line in checked}

    return buried


def test_levelled_floors_parents_and_sinking_all_count(buried):
    assert buried('terrain = "flat"', PROPS) == BURIED


def test_the_scenes_own_land_counts_and_water_and_caves_bury_nothing(buried):
    places = {"seabed": [155, 47, -61], "under_it": [155, 41, -61], "cave": [25, 10, 88]}
    assert buried("seed = 42", {name: f"position = {at}" for name, at in places.items()}) == {"under_it"}


def test_nothing_is_buried_in_the_void(buried):
    assert buried('terrain = "void"', {"low": "position = [0, -5, 0]"}) == set()
