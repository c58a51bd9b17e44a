"""The first player's one-shot clip."""

from characters import finishes

from ecsworld import AnimationFinished
from ecsworld.components import Animation, Avatar


def test_a_play_goes_on_where_it_was_saved(new_game, tmp_path):
    game, ended = new_game(world=tmp_path / "a.world"), []
    game.world.add(game.player, Avatar())
    game.world.get(game.player, Animation).play("die")
    game.tick(40)
    game.close()
    game = new_game(world=tmp_path / "a.world", plugins=[finishes(ended)])
    game.tick(25)
    assert ended == [AnimationFinished(game.player, "die")]
