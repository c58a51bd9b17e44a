"""Agents for tests, and ways to watch them walk."""

import numpy as np

from ecsworld import Vec3
from ecsworld.components import Body, NavAgent, Transform


class Walker:
    def __init__(self, game, feet, target, *more, width=0.6, height=1.8, **options):
        self.game, self.transform = game, Transform(feet)
        self.agent, self.body = NavAgent(target, **options), Body(width=width, height=height)
        self.entity = game.world.spawn(self.transform, self.agent, self.body, *more)

    @property
    def feet(self):
        return Vec3(self.transform.position)

    def walk(self, seconds=30):
        """Its feet after each tick, until it has arrived or is blocked."""
        trail = []
        for _ in range(round(60 * seconds)):
            self.game.tick()
            trail.append(tuple(self.feet))
            if self.agent.state in ("arrived", "blocked"):
                break
        return np.array(trail)


def ring(game, low, high, block="stone", height=3):
    """A wall on the edge of a rectangle of cells, given by x and z."""
    game.voxels.fill((low[0], 64, low[1]), (high[0], 63 + height, high[1]), block)
    game.voxels.fill((low[0] + 1, 64, low[1] + 1), (high[0] - 1, 63 + height, high[1] - 1), "air")


def least_gap(walkers):
    feet = np.array([tuple(walker.feet) for walker in walkers])[:, ::2]
    return np.min(np.linalg.norm(feet[:, None] - feet, axis=2) + 99 * np.identity(len(feet)))
