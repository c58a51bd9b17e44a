"""The canvas's shader, which the renderer supplies."""

import shutil

from support import frame

from ecsworld.paths import SHADERS
from ecsworld.render import programs


def test_the_canvas_shader_is_reloaded_when_it_is_saved(new_game, tmp_path, monkeypatch):
    shaders = shutil.copytree(SHADERS, tmp_path / "shaders", copy_function=shutil.copyfile)
    monkeypatch.setattr(programs, "SHADERS", shaders)
    game = new_game(terrain="void", size=(320, 180))
    assert tuple(frame(game)[90, 160]) == (255, 255, 255), "the crosshair"
    (shaders / "ui.frag").write_text("out vec4 color; void main() { color = vec4(1, 0, 1, 1); }")
    game.tick(30)
    assert tuple(frame(game)[90, 160]) == (255, 0, 255)
