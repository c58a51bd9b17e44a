"""The plugin that does for ecsworld what init.lua and frames.c do for Luanti."""

import os
import time
from contextlib import ExitStack

from harness import engine_only

from ecsworld import App, Stage, World
from ecsworld.components import Player
from ecsworld.core.pending_work import PendingWork
from ecsworld.render.chunks.queue import VoxelQueue

TURN = 6
"""Seconds."""


class Probe(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._log = self.enter_context(open("frames.log", "w", buffering=1))  # noqa: SIM115, PTH123
        self._stubs = self.enter_context(ExitStack())
        self._drawing = True

    def __call__(self, world: World, dt: float) -> None:
        now = time.monotonic()
        print(now, world.resource(PendingWork).total, 2 * world.resource(VoxelQueue).quads, file=self._log)
        if self._drawing == os.access("engine_only", os.F_OK):
            self._drawing = not self._drawing
            self._stubs.close() if self._drawing else self._stubs.enter_context(engine_only())
        for _, (player,) in world.query(Player):
            player.yaw = now / TURN % 1 * 360


def setup(app: App) -> None:
    app.add_resource(probe := Probe())
    app.add_system(probe, Stage.UI, after="present")
