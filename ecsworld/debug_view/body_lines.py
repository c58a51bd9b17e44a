"""The box of each Body."""

from itertools import repeat

import numpy as np

from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, Camera, Player, Transform
from ecsworld.components.player import FollowsPlayer
from ecsworld.core.view import View
from ecsworld.debug_view.boxes import box_edges, nearest_in_view
from ecsworld.debug_view.styles import AWAKE_BODY, SLEEPING_BODY, Lines
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.player.local import local_player

MAX_BODIES = 2000


def body_lines(world: World, view: View) -> list[Lines]:
    if Body not in world.resource(Store).holders or (bodies := world.try_resource(Bodies)) is None:
        return []
    table, transforms = bodies.table, bodies.transforms
    rows = table.live.nonzero()[0]
    for viewer in _viewers(world, view):
        rows = rows[table.entities[rows] != viewer]
    # Bodies.feet would miss those that were spawned or moved since the last fixed step.
    places = np.fromiter(map(transforms.row_of.get, table.entities[rows].tolist(), repeat(-1)), np.int64, len(rows))
    rows, places = rows[places >= 0], places[places >= 0]
    width, height = (table.by_name[name].values[rows] for name in ("width", "height"))
    extents = np.column_stack([width, height, width]) / 2
    centres = transforms.by_name["position"].values[places] - np.array(view.eye) + extents * (0, 1, 0)
    shown = nearest_in_view(view, centres, extents, MAX_BODIES)
    asleep = bodies.asleep[rows[shown]]
    return [
        Lines(style, box_edges(centres[chosen], extents[chosen, None] * np.identity(3)))
        for style, chosen in ((SLEEPING_BODY, shown[asleep]), (AWAKE_BODY, shown[~asleep]))
    ]


def _viewers(world: World, view: View) -> list[Entity | None]:
    """The players whose own boxes would be in the way of the camera."""
    found: list[Entity | None] = []
    for entity, (_, body, transform) in world.query(Player, Body, Transform):
        x, y, z = view.eye - transform.position
        if max(abs(x), abs(z)) <= body.width / 2 and 0 <= y <= body.height:
            found.append(entity)
    # A following camera trails by up to a step, which takes it out of a fast player's box.
    cameras = [entity for entity, (camera, _) in world.query(Camera, Transform) if camera.active]
    if cameras and world.try_get(cameras[-1], FollowsPlayer) is not None:
        found.append(local_player(world))
    return found
