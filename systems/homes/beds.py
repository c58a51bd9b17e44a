"""Using a bed makes it a player's home, and passes the night."""

import math

from ecsworld.blocks.events import BlockUsed
from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Transform
from ecsworld.components.home import Home
from ecsworld.core.daytime import Daytime
from ecsworld.core.hud import FADE_SECONDS, Hud
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.maths import Cell, Vec3, angles_towards
from ecsworld.physics.sweep import overlaps, standing_box
from ecsworld.player.local import local_player
from ecsworld.player.placing import cells_of
from ecsworld.voxel.block_types.placement import WAYS
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.cells import plus
from ecsworld.voxel.storage.store import VoxelStore

SUNRISE, MORNING, SUNSET = 6.0, 6.5, 18.0
_STEP_UP, _STEP_DOWN = 0.6, 1.0
"""How far the floor beside a bed may be from the one that it stands on."""


def take_click(world: World, cell: Cell) -> None:
    """Having an on_use is what makes a block usable. bed_used does the work, since it is told which player."""


def bed_used(world: World, event: BlockUsed) -> None:
    """One sleeper passes the night for all, since a player that a script steers might never go to bed."""
    bed, clock, hud = world.resource(VoxelStore).state(event.position), world.resource(Daytime), world.resource(Hud)
    if bed.type.shape != "bed" or event.by is None or (transform := world.try_get(event.by, Transform)) is None:
        return
    spots = _spots_beside(world, event.position, bed, world.try_get(event.by, Body) or Body())
    on_top = Vec3(*event.position) + Vec3(0.5, max((box[4] for box in bed.collision), default=0), 0.5)
    feet = min(spots, key=lambda spot: math.dist(spot, transform.position), default=on_top)
    yaw, _ = angles_towards(Vec3(*WAYS[bed.properties["facing"]]), Vec3())
    world.add(event.by, Home(feet, yaw=yaw))
    is_local = event.by == local_player(world)
    if not SUNRISE <= clock.hours % 24 < SUNSET:
        clock.hours, hud.fade_ends = MORNING, world.resource(Time).elapsed + FADE_SECONDS
        hud.say("Good morning. Your home is by this bed." if is_local else "Another player has slept until morning.")
    elif is_local:
        hud.say("Your home is now by this bed. At night, you can sleep here.")


def _spots_beside(world: World, cell: Cell, bed: BlockState, body: Body) -> list[Vec3]:
    """Where a body can stand next to either half, on a dry floor."""
    solids, halves, spots = world.resource(Solids), cells_of(cell, bed), []
    for x, y, z in sorted({plus(half, way) for half in halves for way in WAYS.values()}.difference(halves)):
        around = standing_box((x + 0.5, y - _STEP_DOWN - 0.1, z + 0.5), body.width, body.height + _STEP_DOWN + 1)
        boxes = [box for box in solids.boxes(around) if overlaps(box, around)]
        if floors := [box[4] for box in boxes if box[4] <= y + _STEP_UP]:
            feet = Vec3(x + 0.5, max(floors), z + 0.5)
            room = standing_box(tuple(feet), body.width, body.height)
            if not any(overlaps(room, box) for box in boxes) and solids.liquid_at(*feet + Vec3(0, 0.01, 0)) is None:
                spots.append(feet)
    return spots
