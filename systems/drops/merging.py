"""Merges a dropped item that has come to rest with like ones beside it."""

from ecsworld.core.time import Time
from ecsworld.drops.api import SIZE
from ecsworld.drops.reaching import is_clear
from ecsworld.drops.table import DropTable
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3

REACH = Vec3(0.7, 0.2, 0.7)
BUDGET = 4
"""Searches and merges in one step. The rest wait."""


def merge_drops(world: World, dt: float) -> None:
    table = world.resource(DropTable)
    if not table.update() or not len(rows := table.rows[table.unmerged[table.rows]]):
        return
    now, left = world.resource(Time).elapsed, BUDGET
    has_room = (table.counts[rows] < table.limits[rows]) & ~table.is_apart[rows]
    table.unmerged[rows[~has_room]] = False
    for row in rows[has_room & table.bodies.asleep[rows] & (table.ready_at[rows] <= now)][:BUDGET].tolist():
        if left > 0 and table.live[row]:
            table.unmerged[row] = False
            left -= 1 + _merge_into(world, table, row, now, left)


def _merge_into(world: World, table: DropTable, row: int, now: float, most: int) -> int:
    """Returns how many others it looked at."""
    bodies = table.bodies
    middle = Vec3(*bodies.feet[row]) + Vec3(0, SIZE / 2, 0)
    near = table.within([*(middle - REACH), *(middle + REACH)])
    near = near[(table.kinds[near] == table.kinds[row]) & (table.counts[near] < table.limits[near]) & (near != row)]
    near = near[(table.ready_at[near] <= now) & ~table.is_apart[near] & (table.pulled_by[near] == 0)][:most]
    for other in near.tolist():
        moved = min(table.counts.item(other), table.limits.item(row) - table.counts.item(row))
        if (
            moved
            and table.live[other]
            and is_clear(world, middle, Vec3(*bodies.feet[other]) + Vec3(0, SIZE / 2, 0), ())
        ):
            table.set_count(row, table.counts.item(row) + moved)
            table.set_count(other, table.counts.item(other) - moved)
    return len(near)
