"""Outlines the aimed block."""

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.hud import Hud
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.gpu.state import set_state
from ecsworld.player.local import aimed_block
from ecsworld.render.programs import Programs
from ecsworld.render.targets import Targets
from ecsworld.voxel.storage.store import VoxelStore

VERTICES = 12 * 6


def outline(world: World, dt: float) -> None:
    hit = aimed_block(world)
    if hit is None or not world.resource(Hud).visible:
        return
    boxes = np.array(world.resource(BlockIds).states[world.resource(VoxelStore).block(*hit.position)].outline)
    if not len(boxes):
        return
    corner = hit.position - np.array(world.resource(View).eye)
    targets = world.resource(Targets)
    targets.scene.bind()
    set_state(depth="test", blend="over")
    program = world.resource(Programs).use("outline")
    program.set("low", *(corner + boxes[:, :3].min(axis=0)))
    program.set("high", *(corner + boxes[:, 3:].max(axis=0)))
    targets.draw_generated(VERTICES)
