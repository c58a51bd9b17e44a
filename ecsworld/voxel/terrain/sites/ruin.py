"""Lays out a ruin."""

import numpy as np

from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.terrain.sites.dice import Dice
from ecsworld.voxel.terrain.sites.ground import Ground
from ecsworld.voxel.terrain.sites.lots import Footing, Lot, survey_lots
from ecsworld.voxel.terrain.sites.plans import FloorPlan, blocks_of, plan_file
from ecsworld.voxel.terrain.sites.site import Site, SitePart
from ecsworld.voxel.terrain.sites.weathering import add_moss, add_vines, crumble

_VINE_PERCENTS = {"temperate": 22, "cold": 8, "desert": 0}


def plan_ruin(ground: Ground, dice: Dice, x: int, z: int, climate: str) -> Site | None:
    """With its entrance at that x and z. None if the ground will not do."""
    file = plan_file("ruin")
    plan, style = dice.choice(list(file.plans.values())), dice.choice(file.styles[climate])
    if (footing := first_footing(ground, dice, plan, x, z)) is None:
        return None
    *under, building = footing.parts(style, blocks_of(plan, style, footing.lot.turns))
    # A border leaves room for vines on the outer walls.
    ids = np.full(np.add(building.ids.shape, (0, 2, 2)), UNEDITED, np.uint16)
    ids[:, 1:-1, 1:-1] = building.ids
    crumble(ids, dice, style.id("w"))
    add_moss(ids, dice, 45)
    add_moss(under[0].ids, dice, 60)
    add_vines(ids, dice, _VINE_PERCENTS[climate])
    west, y, north = building.corner
    parts = [*under, SitePart((west - 1, y, north - 1), ids)]
    clearings = [footing.lot.area.grown(ground.tree_reach), footing.lot.approach.grown(ground.tree_reach - 2)]
    return Site("ruin", footing.doorstep, parts, clearings)


def first_footing(ground: Ground, dice: Dice, plan: FloorPlan, x: int, z: int) -> Footing | None:
    """Tries the plan facing each way."""
    footings = (survey_lots(ground, [Lot(plan, x, z, turns)])[0] for turns in dice.shuffled(range(4)))
    return next(filter(None, footings), None)
