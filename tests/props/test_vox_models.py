"""A .vox as a prop's model."""

import pytest
from live_scenes import Live
from manual import snippet
from support import middle

from ecsworld import Physics, Region


@pytest.mark.draws
def test_a_vox_in_a_scene_is_sized_solid_coloured_and_reloaded(tmp_path, new_game, caplog):
    live, file = Live(tmp_path, new_game), tmp_path / "statue.vox"
    Region((2, 8, 4), "color_ff0000").save(file)
    game = live.open(snippet("structures.md", "statue.vox"))

    def distance(origin, way):
        return game.world.resource(Physics).raycast(origin, way).distance

    assert distance((4, 70, -6), (0, -1, 0)) == pytest.approx(4)
    assert distance((0, 65, -6), (1, 0, 0)) == pytest.approx(3.75)
    game.teleport((4, 64, -4.5), look_at=(4, 65.5, -6))
    red, green, blue = middle(game.screenshot(), 1)
    assert red > 2 * max(green, blue)

    file.write_bytes(file.read_bytes()[:30])
    live.wait()
    assert "statue.vox" in live.pinned() and len(caplog.records) == 1
    Region((8, 8, 4), "color_0000ff").save(file)
    live.wait()
    assert live.pinned() == "" and distance((0, 65, -6), (1, 0, 0)) == pytest.approx(3)
    red, green, blue = middle(game.screenshot(), 1)
    assert blue > 2 * max(red, green)
