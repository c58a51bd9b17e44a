"""Buildings from glTF files and scenes."""

from pathlib import Path

import numpy as np
import pytest
from buildings import joined, wall_boxes
from gltf_fixtures import Builder
from live_scenes import Live, prop
from render_fixtures import paint

from ecsworld.components import Prop, Transform
from ecsworld.scene.demo import BUNDLED


def write_house(path, **roof_material):
    b, (roof, *walls) = Builder(), wall_boxes(0.3)
    for name, boxes, material in (("roof", [roof], roof_material), ("walls", walls, {})):
        b.node(name=name, mesh=b.mesh(POSITION=joined(boxes).positions, material=paint(b, lit=True, **material)))
    b.write(path)


@pytest.mark.draws
def test_the_light_follows_a_scene_that_hides_the_roof_and_a_model_that_is_saved_again(tmp_path, new_game):
    live, house = Live(tmp_path, new_game), {"model": '"house.glb"', "position": "[0, 64, -8]"}
    write_house(tmp_path / "house.glb")
    game = live.open(prop(**house))

    def sky():
        game.settle()
        return game.voxels.light((0, 65, -8))[0]

    assert sky() == 0
    live.save(prop(**house, hide='["roof"]'))
    assert sky() == 15
    live.save(prop(**house))
    assert sky() == 0
    write_house(tmp_path / "house.glb", alphaMode="MASK")
    live.wait()
    assert sky() == 15


def test_each_of_the_demos_houses_has_some_daylight(new_game):
    game = new_game(scene=BUNDLED, terrain=None, radius=3)
    found = {}
    for _, (each, transform) in game.world.query(Prop, Transform):
        if (name := Path(each.model).stem) in ("cottage", "townhouse", "windmill"):
            found[name] = game.voxels.light((np.array(transform.world_matrix) @ (0, 1.8, 1.2, 1))[:3].tolist())[0]
    assert len(found) == 3 and all(8 <= level <= 13 for level in found.values()), found
