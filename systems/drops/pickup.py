"""Draws dropped items to the players near them, and moves them into their inventories."""

from typing import NamedTuple

import numpy as np
from pyglm import glm

from ecsworld.components import Body, Health, Inventory, Player, Transform
from ecsworld.components.items import Stack
from ecsworld.core.time import Time
from ecsworld.drops.api import SIZE
from ecsworld.drops.events import PickedUp
from ecsworld.drops.reaching import is_clear
from ecsworld.drops.table import DropTable
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.items.api import Items
from ecsworld.maths import Vec3

REACH = 2.0
"""Blocks from the line between a player's feet and head."""
PULL_SPEED, ARRIVED = 9.0, 0.5
LONGEST_PULL = 0.3
"""Seconds, after which one that has caught on an edge arrives all the same."""
HOP = Vec3(0, 0.75, 0)
"""It may rise this far first, to get out of a hole."""
RETRY = 0.25
OFFERS = 4
"""Items that are offered to players in one step. The rest take turns."""


class _Collector(NamedTuple):
    entity: Entity
    inventory: Inventory
    feet: Vec3
    height: float


def pick_up(world: World, dt: float) -> None:
    table = world.resource(DropTable)
    if not table.update():
        return
    now, collectors = world.resource(Time).elapsed, {}
    for entity, (_, inventory, transform) in world.query(Player, Inventory, Transform):
        if (health := world.try_get(entity, Health)) is None or health.points > 0:
            height = (world.try_get(entity, Body) or Body()).height
            collectors[entity] = _Collector(entity, inventory, Vec3(transform.position), height)
    _offer(world, table, list(collectors.values()), now)
    pulled = table.rows[table.pulled_by.take(table.rows).nonzero()].tolist()
    events = [_pull(world, table, row, collectors.get(table.pulled_by.item(row)), now) for row in pulled]
    # Only once every transfer is complete, since a handler may do anything.
    for event in filter(None, events):
        world.emit(event)


def _offer(world: World, table: DropTable, collectors: list[_Collector], now: float) -> None:
    found = []
    for _, _, feet, height in collectors:
        rows = table.within([*(feet - REACH), *(feet + Vec3(REACH, height + REACH, REACH))])
        if len(rows) and len(rows := rows[np.maximum(table.retry_at[rows], table.ready_at[rows]) <= now]):
            offsets = table.bodies.feet[rows] - tuple(feet)
            offsets[:, 1] -= offsets[:, 1].clip(0, height)
            found.append(rows[((offsets**2).sum(axis=1) <= REACH**2) & (table.pulled_by[rows] == 0)])
    if not found:
        return
    rows = np.unique(np.concatenate(found))
    for row in rows[table.retry_at[rows].argsort(kind="stable")[:OFFERS]].tolist():
        table.retry_at[row] = now + RETRY
        feet, sample, limit = Vec3(*table.bodies.feet[row]), table.samples[table.kinds[row]], table.limits.item(row)
        for collector in sorted(collectors, key=lambda each: _distance(each, feet)):
            wanted = _distance(collector, feet) <= REACH and _has_room(collector.inventory, sample, limit)
            if wanted and _can_reach(world, table.bodies.entity(row), feet + Vec3(0, SIZE / 2, 0), collector):
                table.pulled_by[row], table.pulled_at[row] = collector.entity, now
                break


def _distance(collector: _Collector, point: Vec3) -> float:
    x, y, z = point - collector.feet
    return glm.length(Vec3(x, y - min(max(y, 0), collector.height), z))


def _has_room(inventory: Inventory, sample: Stack, limit: int) -> bool:
    return limit > 0 and any(it is None or (it.count < limit and it.stacks_with(sample)) for it in inventory.slots)


def _can_reach(world: World, item: Entity, start: Vec3, collector: _Collector) -> bool:
    ignored = item, collector.entity
    ends = [collector.feet + Vec3(0, collector.height * share, 0) for share in (0.4, 0.9)]
    if any(is_clear(world, start, end, ignored) for end in ends):
        return True
    return is_clear(world, start, start + HOP, ignored) and is_clear(world, start + HOP, ends[1], ignored)


def _pull(world: World, table: DropTable, row: int, collector: _Collector | None, now: float) -> PickedUp | None:
    if not table.live[row]:
        return None
    body, feet = world.get(table.bodies.entity(row), Body), Vec3(*table.bodies.feet[row])
    if collector is not None and _distance(collector, feet) <= 2 * REACH:
        way = collector.feet + Vec3(0, collector.height * 0.4, 0) - feet
        if glm.length(way) > ARRIVED and now - table.pulled_at[row] < LONGEST_PULL:
            body.velocity = glm.normalize(way) * PULL_SPEED
            return None
    else:
        collector = None
    table.pulled_by[row], body.velocity = 0, Vec3()
    if table.afloat[row]:
        table.afloat[row] = body.floats = False
    if collector is None:
        return None
    stack = world.resource(Items).renamed(table.item(row).stack)
    left = collector.inventory.add(stack)
    if (taken := stack.with_count(stack.count - left)) is None:
        return None
    table.set_count(row, left)
    return PickedUp(taken, collector.entity)
