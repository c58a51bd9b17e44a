"""Who is where: the players, the living creatures and the lately killed."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ecsworld.components import Creature, Parent, Player, Transform
from ecsworld.components.creatures import Parked
from ecsworld.core.daytime import Daytime
from ecsworld.core.game_mode import GameMode
from ecsworld.core.time import Time
from ecsworld.creatures.kinds import CreatureKind
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3

T = TypeVar("T")

RANGE = 80.0
"""Blocks, on the level. Creatures this near a player count towards the caps, and wild ones further off go."""
DAWN, DUSK = 5.5, 18.5
"""Hours."""
_MOST_KILLS = 1024


class Kill(NamedTuple):
    name: str
    x: float
    z: float
    until: float


@dataclass(slots=True)
class Kills:
    """The wild creatures that have died and still count as there. It is saved, so that reopening refills nothing."""

    recent: list[Kill] = field(default_factory=list)

    def add(self, kill: Kill, now: float) -> None:
        self.recent = [*(each for each in self.recent[-_MOST_KILLS:] if each.until > now), kill]


class Watcher(NamedTuple):
    """A player, and where its feet are."""

    entity: Entity
    player: Player
    feet: Vec3


def watchers(world: World) -> list[Watcher]:
    return [Watcher(it, player, feet_of(world, it)) for it, (player, _) in world.query(Player, Transform)]


def feet_of(world: World, entity: Entity) -> Vec3:
    """In the world, even if it has a parent."""
    transform = world.get(entity, Transform)
    return Vec3(transform.position if world.try_get(entity, Parent) is None else transform.world_matrix[3].xyz)


def level_distance(a: Vec3, b: Vec3) -> float:
    return float(((a.x - b.x) ** 2 + (a.z - b.z) ** 2) ** 0.5)


def turn_of(world: World, rows: list[T], steps: int) -> list[T]:
    """Those whose turn it is in this fixed step, if each has one in so many."""
    return rows[world.resource(Time).step % steps :: steps]


def is_night(world: World) -> bool:
    return not DAWN <= world.resource(Daytime).hours % 24 < DUSK


def is_allowed(world: World, kind: CreatureKind) -> bool:
    return kind.mode in (None, world.resource(GameMode).name) and (kind.run_if is None or bool(kind.run_if(world)))


def census(world: World, feet: Vec3, players: list[Watcher]) -> tuple[Counter[str], int]:
    """How many of each kind count as near a player, and how many wild ones there are anywhere."""
    with world.columns(Transform, Creature, without=Parked) as (entities, (transforms, _)):
        places = transforms.position[:, ::2].copy()
    squares = [((places - (spot.x, spot.z)) ** 2).sum(axis=1) for spot in (feet, *(it.feet for it in players))]
    is_near = squares[0] <= RANGE**2
    # One that has just been left behind counts until it has gone, so that a kind never has too many.
    is_left = ~is_near
    for square in squares[1:]:
        is_left &= square > RANGE**2
    creatures = [world.get(entity, Creature) for entity in entities.tolist()]
    flags = zip(creatures, is_near.tolist(), is_left.tolist(), strict=True)
    counts = Counter(creature.name for creature, near, left in flags if near or (left and creature.wild))
    now = world.resource(Time).elapsed
    counts.update(
        kill.name
        for kill in world.resource(Kills).recent
        if kill.until > now and (kill.x - feet.x) ** 2 + (kill.z - feet.z) ** 2 <= RANGE**2
    )
    return counts, sum(creature.wild for creature in creatures)
