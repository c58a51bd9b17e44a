"""The box of each Zone."""

import numpy as np

from ecsworld.collision.bodies import Bodies
from ecsworld.components import Zone
from ecsworld.core.view import View
from ecsworld.debug_view.boxes import box_edges, nearest_in_view
from ecsworld.debug_view.styles import EMPTY_ZONE, OCCUPIED_ZONE, Lines
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.zones.occupancy import Occupancy, zone_boxes

MAX_ZONES = 2000


def zone_lines(world: World, view: View) -> list[Lines]:
    if Zone not in world.resource(Store).holders or (occupancy := world.try_resource(Occupancy)) is None:
        return []
    rows, centres, halves = zone_boxes(world)
    centres = centres - np.array(view.eye)
    shown = nearest_in_view(view, centres, np.abs(halves).sum(axis=2), MAX_ZONES)
    entities = world.resource(Bodies).transforms.entities[rows[shown]]
    occupied = np.isin(entities, list(dict(occupancy.reported)))
    return [
        Lines(style, box_edges(centres[chosen], halves[chosen]))
        for style, chosen in ((EMPTY_ZONE, shown[~occupied]), (OCCUPIED_ZONE, shown[occupied]))
    ]
