"""The manual's programs run, and its links lead somewhere."""

import re

import pytest
from gltf_fixtures import Builder
from support import ROOT, tap

from ecsworld import Hud
from ecsworld.components import Transform

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def snippets(page, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_scene_and_plugin(new_game, tmp_path):
    house = Builder()
    house.show()
    house.write(tmp_path / "house.glb")
    scene = saved(tmp_path / "scene.toml", snippets("README.md", "toml")[0])
    game = new_game(scene=scene, plugins=[saved(tmp_path / "announce.py", snippets("README.md")[0])])
    assert (0, 64, -12) in [tuple(transform.position) for _, (transform,) in game.world.query(Transform)]
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, -1.5))
    tap(game, "mouse_left")
    assert [message.text for message in game.world.resource(Hud).messages] == ["You broke grass"]
