"""Dropped and held items, and the cracks and sounds of digging."""

import numpy as np
import pytest
from block_steps import step
from support import frame, tap

from ecsworld import Daytime, DigStarted, Drops, Hud, Items, Particles, Sounds, Stack, Tool
from ecsworld.components import DroppedItem, Holding, Transform

pytestmark = pytest.mark.draws
FEET = 0.5, 64, 0.5


def plugin(app):
    icon = np.zeros((16, 16, 4), np.uint8)
    icon[2:14, 2:14] = 220, 0, 220, 255
    app.resource(Items).add("gem", icon)
    app.resource(Items).add("wand", icon, tool=Tool())
    app.on(DigStarted, lambda event: setattr(event, "seconds", 0.25))


@pytest.fixture
def game(new_game):
    game = new_game(size=(160, 90), plugins=[plugin])
    game.world.resource(Daytime).day_length = 0
    game.world.resource(Hud).hide("help")
    game.teleport(FEET, look_at=(0.5, 64.2, -1))
    return game


def magenta(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    return np.minimum(red, blue) > 2 * green + 10


def test_a_dropped_item_is_drawn_where_it_lies_in_the_light_that_is_there(game):
    (entity,) = game.world.resource(Drops).drop("gem", (0.5, 64.2, -1), velocity=(0, 0, 0), delay=99)
    step(game, 20)
    lit = game.screenshot()
    down, across = np.nonzero(shown := magenta(lit))
    assert abs(across.mean() - 80) < 3 and abs(down.mean() - 45) < 8
    game.world.get(entity, DroppedItem).stack = Stack("gem", 40)
    assert magenta(game.screenshot()).sum() > shown.sum()
    game.voxels.fill((-3, 67, -4), (3, 67, 3), "stone")
    for low, high in (((-3, -4), (3, -4)), ((-3, 3), (3, 3)), ((-3, -4), (-3, 3)), ((3, -4), (3, 3))):
        game.voxels.fill((low[0], 64, low[1]), (high[0], 66, high[1]), "stone")
    assert game.screenshot()[shown].mean() < lit[shown].mean() / 3
    game.voxels.fill((-3, 67, -4), (3, 67, 3), "air")
    game.world.get(entity, Transform).position.x += 1
    assert np.nonzero(magenta(game.screenshot()))[1].mean() > 100
    game.world.despawn(entity)
    assert not magenta(game.screenshot()).any()


def test_a_held_item_shows_in_first_and_third_person(game):
    for item, shows in (("gem", True), ("", False), ("no:such", False), ("wand", True)):
        game.world.add(game.player, Holding(item))
        game.tick(12)
        assert magenta(frame(game)).any() == shows
    game.teleport(FEET, look_at=(0.5, 60, -3))
    tap(game, "f5")
    game.settle()
    game.tick(2)
    assert magenta(game.screenshot()).any()
    tap(game, "f5")
    assert not magenta(game.screenshot()).any()


def test_cracks_grow_only_on_the_block_and_go_with_the_button(game):
    game.voxels.set((0, 64, -2), "oak_slab")
    game.teleport(FEET, look_at=(0.5, 64.5, -1.5))
    game.settle()
    whole, counts = game.screenshot().astype(int), []
    game.press("mouse_left")
    for ticks in (1, 13):
        game.tick(ticks)
        assert game.world.resource(Particles).count or counts
        game.world.resource(Particles).clear()
        down, across = np.nonzero((game.screenshot() - whole).min(axis=2) < -40)
        counts.append(len(down))
        assert np.abs(across - 80).max() < 20 and np.abs(down - 48).max() < 20
    assert counts[1] > 3 * counts[0] and len(game.world.resource(Sounds).played) == 1
    game.release("mouse_left")
    game.tick()
    assert (game.screenshot() - whole).min() > -40


def test_a_heap_that_is_picked_up_at_once_makes_one_sound(game):
    for item in ("stone", "dirt", "sand"):
        game.world.resource(Drops).drop(item, (0.5, 64.8, 0.5), velocity=(0, 0, 0))
    step(game, 2)
    assert not game.world.query(DroppedItem) and len(game.world.resource(Sounds).played) == 1
