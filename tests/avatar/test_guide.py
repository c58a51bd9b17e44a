"""The guide's game."""

from manual import saved, snippet
from support import tap

from ecsworld.components import Animation, NavAgent, Transform
from ecsworld.core.view import View


def test_the_hero_strikes_the_sheep(new_game, tmp_path):
    scene = saved(tmp_path / "scene.toml", snippet("third_person.md", "[player]"))
    game = new_game(scene=scene, plugins=[saved(tmp_path / "duel.py", snippet("third_person.md", "def strike"))])
    game.tick(180)
    ((_, (agent, place, animation)),) = game.world.query(NavAgent, Transform, Animation)
    assert (agent.state, animation.clip, game.world.resource(View).eye.z > 5) == ("arrived", "Idle", True)
    tap(game, "g")
    game.tick(40)
    assert (place.position.y > 64.3, game.world.get(game.player, Animation).clip) == (True, "idle")
