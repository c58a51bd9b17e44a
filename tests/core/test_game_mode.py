import pytest

from ecsworld import EcsworldError, GameMode


def test_the_save_keeps_its_mode_until_the_scene_or_a_flag_changes_it(new_game, tmp_path):
    def mode_after(in_scene, choose=None, **options):
        (tmp_path / "scene.toml").write_text(f'[world]\nmode = "{in_scene}"' if in_scene else "")
        with new_game(scene=tmp_path / "scene.toml", world=tmp_path / "w.world", **options) as game:
            opened, mode = game.world.resource(GameMode).name, game.world.resource(GameMode)
            mode.name = choose or opened
            return opened

    assert mode_after(None) == "creative"
    assert mode_after("Survival", choose="creative") == "survival"
    assert mode_after("survival") == "creative"
    assert mode_after("survival", mode="survival") == "survival"
    assert mode_after(None) == "survival"


def test_an_unknown_mode_is_refused(new_game):
    with pytest.raises(EcsworldError, match="Did you mean 'survival'"):
        new_game(mode="survivl")
