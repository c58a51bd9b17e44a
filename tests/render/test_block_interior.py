"""An eye that is inside a block sees that block."""

import pytest
from support import view

from ecsworld import Daytime, Mesh, Settings
from ecsworld.components import Camera, Material, Prop, Transform


def red_pixels(pixels):
    return int((pixels[..., 0].astype(int) > pixels[..., 1:].max(axis=-1).astype(int) + 120).sum())


@pytest.mark.parametrize("quality", ["low", "high"])
def test_an_eye_in_a_block_sees_that_block(game, quality):
    game.world.resource(Settings).quality, game.world.resource(Daytime).hours = quality, 12
    game.world.spawn(Prop(Mesh.box(3)), Transform((0.5, 66, -5)), Material("red", unlit=True))

    def look(height):
        return view(game, (0.5, height, 0.5), (0.5, height, -5))

    game.voxels.set((0, 66, 0), "stone_slab")
    assert red_pixels(look(66.9)) > 0 == red_pixels(look(66.3))
    game.voxels.set((0, 66, 0), "glass")
    assert red_pixels(look(66.5)) > 0
    game.voxels.set((0, 66, 0), "sand")
    red, green, blue = look(66.5).mean(axis=(0, 1))
    assert 128 > red > green > blue > 20

    game.teleport((8, 64, 8))
    game.world.spawn(Camera(), Transform((0.5, 30, 0.5)))
    game.tick()
    rock = game.screenshot()
    assert 15 < rock.min() < rock.max() < 90
