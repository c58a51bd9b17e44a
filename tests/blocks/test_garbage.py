"""What is no longer needed is freed, however long a game runs."""

import gc
import weakref

import pytest
from support import frame

from ecsworld import App, Blocks
from ecsworld.blocks.heap import CollectorState
from ecsworld.cli.session import PlaySession
from ecsworld.components import Hotbar
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.ownership import Ownership
from ecsworld.launch import Launch
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.systems.blocks.garbage import LARGE_LOAD, garbage
from ecsworld.ui.canvas import Canvas

pytestmark = pytest.mark.draws


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_cycle_that_was_frozen_is_freed_when_the_next_large_load_begins():
    app, cycle = App(), Cycle()
    app.add_resource(pending := PendingWork())
    app.add_resource(CollectorState())
    alive = weakref.ref(cycle)
    try:
        garbage(app.world, 0)
        del cycle
        pending["chunks"] = LARGE_LOAD
        garbage(app.world, 0)
        gc.collect()
        assert alive() is not None
        pending["chunks"] += 1
        garbage(app.world, 0)
        assert alive() is None and gc.get_freeze_count() > 1000
    finally:
        app.close()


def test_the_world_that_was_left_is_freed(game, tmp_path):
    session = PlaySession(Launch(radius=1, terrain="void", world=tmp_path / "a.world"), lockstep=True)
    try:
        left = weakref.ref(session.app)
        session.app.resource(WorldSwitch).destination = Destination(tmp_path / "b.world", 0, "void")
        session.switch_world()
        assert left() is None
    finally:
        session.close()


def test_a_changed_icon_takes_the_place_of_the_old_one(new_game):
    game = new_game(size=(320, 180))
    game.world.get(game.player, Hotbar).slots[0] = "mod:ruby"
    before, count = frame(game), len(icons(game))
    with game.world.resource(Ownership).as_owner("mod"):
        game.world.resource(Blocks).add("ruby", "#00ff00")
    assert (frame(game)[-30:] != before[-30:]).any() and len(icons(game)) == count > 0


def icons(game):
    return [key for key in game.world.resource(Canvas)._sprites if key[0] == "block"]
