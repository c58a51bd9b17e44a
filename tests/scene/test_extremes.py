"""The furthest values that a scene may hold can be played."""

from saved_worlds import only, opened

from ecsworld import Daytime
from ecsworld.components import Player, Transform
from ecsworld.maths import WORLD_LIMIT


def test_the_shortest_day_keeps_a_time_of_day(tmp_path):
    (scene := tmp_path / "scene.toml").write_text("[world]\nday_length = 5e-324")
    with opened(tmp_path / "a.world", scene=scene, also=["sky"]) as app:
        app.tick()
        assert 0 <= app.resource(Daytime).hours < 24


def test_a_player_who_starts_beside_a_prop_at_the_edge_is_inside_the_world(tmp_path):
    (scene := tmp_path / "scene.toml").write_text(f'[[props]]\nmodel = "ecsworld:fence"\nposition = [0, {WORLD_LIMIT}]')
    with opened(tmp_path / "a.world", scene=scene) as app:
        assert app.world.get(only(app, Player)[0], Transform).position.z == WORLD_LIMIT
