"""An event and a resource: breaking ore scores points.

Run it with: ecsworld play --plugin examples/treasure.py
"""

from dataclasses import dataclass

from ecsworld import App, BlockBroken, Hud, World

POINTS = {"coal_ore": 1, "copper_ore": 2, "iron_ore": 3, "gold_ore": 5, "diamond_ore": 10}


@dataclass
class Score:
    points: int = 0


def count_ore(world: World, broken: BlockBroken) -> None:
    if broken.block in POINTS:
        score = world.resource(Score)
        score.points += POINTS[broken.block]
        world.resource(Hud).say(f"Found {broken.block.replace('_', ' ')}! Score: {score.points}")


def setup(app: App) -> None:
    app.add_resource(Score())
    app.on(BlockBroken, count_ore)
