"""A world that was saved when stairs had no corners, and chest, sign and oak_door were free names."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from ecsworld import BlockEntities, Blocks
from ecsworld.components import Hotbar


@dataclass
class Chest:
    items: list[str] = field(default_factory=list)


@dataclass
class Sign:
    words: str = ""


def chests(app):
    app.add_component(Chest)
    app.add_component(Sign)
    for name in ("chest", "sign", "oak_door"):
        app.resource(Blocks).add(name, "spruce_planks")


def test_it_opens_as_it_was(new_game, path):
    shutil.copy(Path(__file__).with_name("before_joins.world"), path)
    for _ in range(2):
        game = new_game(world=path, plugins=[chests])
        game.tick(30)
        voxels, world = game.voxels, game.world
        assert [voxels.state((0, y, -8)) for y in (64, 66)] == [
            *("roof_stairs[facing=south]", "roof_stairs[facing=south,half=top]")
        ]
        assert [voxels.state((2, y, -5)) for y in (64, 65, 66)] == [*["oak_slab[half=bottom]"] * 2, "torch[facing=up]"]
        assert [voxels.state((x, 64, -5)) for x in (5, 6, 7)] == ["chests:chest", "chests:sign", "chests:oak_door"]
        chest, sign = (world.resource(BlockEntities).find((x, 64, -5)) for x in (5, 6))
        assert (world.get(chest, Chest), world.get(sign, Sign)) == (Chest(["bricks"]), Sign("mine"))
        assert world.resource(Blocks)[world.get(game.player, Hotbar).slots[0]].name == "chests:chest"
        voxels.set((0, 65, -8), "glass")
        game.close()
