"""Block textures that are saved while the game runs."""

from PIL import Image

from ecsworld import Settings
from ecsworld.blocks.textures import BlockTextures


def test_a_saved_texture_is_read_again_and_a_broken_one_keeps_its_pixels(game, tmp_path, caplog):
    path, textures = tmp_path / "stone.png", game.world.resource(BlockTextures)
    Image.new("RGB", (16, 16), "red").save(path)
    game.world.resource(Settings).texture_pack = str(tmp_path)
    game.tick(2)
    Image.new("RGB", (32, 32), "blue").save(path)
    game.tick(30)
    assert textures.pixels("stone")[0, 0].tolist() == [0, 0, 255, 255]
    path.write_bytes(b"not a picture")
    game.tick(30)
    assert "The texture stays as it was." in game.hud_text()
    assert textures.pixels("stone")[0, 0].tolist() == [0, 0, 255, 255]
    caplog.clear()
