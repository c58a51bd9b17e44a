"""Spawns wild creatures around the players, trying one spot at a time."""

import math
from dataclasses import dataclass
from random import Random

from ecsworld.blocks.terrains import Terrains
from ecsworld.core.settings import Settings
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.creatures.api import MOST_WILD, Creatures
from ecsworld.creatures.habitats import NEAREST, PLAIN_VIEW, find_height, may_spawn
from ecsworld.creatures.kinds import CreatureKind
from ecsworld.creatures.population import Watcher, census, is_allowed, is_night, watchers
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Cell, Vec3
from ecsworld.voxel.layout import SIZE

TRY_STEPS = 5
"""Fixed steps from one try to the next."""
_PATIENCE, _SLOW_STEPS = 60, 20
"""After that many tries have failed in a row, as they do once the land is full, they are this far apart."""
FURTHEST = 56.0
MOST_NEAR_A_PLAYER = 48
FIRST_SECOND = 1.0
"""Of game time. Until then the land and the scene's props are loading."""
OPENING_SECONDS = 6.0
"""For this long, a new world's first animals are put in view, so that it does not look empty."""
_OPENING_ANIMALS = 6
_NEAREST_HUNTER = 24.0
"""Out of its sight, so that it does not attack at once."""
_HERD_SPREAD = 3
_TRIES_FOR_EACH = 3


@dataclass(slots=True)
class _Herd:
    """A group whose first member has spawned."""

    kind: CreatureKind
    player: Entity
    cells: list[Cell]
    size: int
    tries: int
    in_view: bool


class SpawnCreatures:
    def __init__(self) -> None:
        self._herd: _Herd | None = None
        self._tries = self._failures = 0

    def __call__(self, world: World, dt: float) -> None:
        time = world.resource(Time)
        steps = TRY_STEPS if self._failures < _PATIENCE else _SLOW_STEPS
        if time.step % steps or time.elapsed < FIRST_SECOND or not (players := watchers(world)):
            return
        random = Random(f"{world.resource(StartOptions).seed} creatures {time.step}")
        if (herd := self._herd) is None:
            self._tries += 1
            self._herd = _start_herd(world, players[self._tries % len(players)], players, random)
            self._failures = self._failures + 1 if self._herd is None else 0
        elif len(herd.cells) < herd.size and herd.tries > 0:
            _add_to_herd(world, herd, players, random)
        else:
            self._herd = None


def _is_due(world: World, kind: CreatureKind) -> bool:
    in_time = kind.when in ("always", "dark") or (kind.when == "night") == is_night(world)
    return in_time and kind.weight > 0 and is_allowed(world, kind)


def _with_room(world: World, kinds: list[CreatureKind], feet: Vec3, players: list[Watcher]) -> list[CreatureKind]:
    """Those of which one more may be near a place."""
    counts, wild = census(world, feet, players)
    is_full = wild >= MOST_WILD or counts.total() >= MOST_NEAR_A_PLAYER
    return [] if is_full else [kind for kind in kinds if counts[kind.name] < kind.most]


def _start_herd(world: World, player: Watcher, players: list[Watcher], random: Random) -> _Herd | None:
    in_view = world.resource(Time).elapsed < OPENING_SECONDS and random.random() < 0.8
    in_view = in_view and census(world, player.feet, players)[0].total() < _OPENING_ANIMALS
    furthest = min(FURTHEST, SIZE * (world.resource(Settings).radius + 1))
    if in_view:
        yaw, distance = player.player.yaw + random.uniform(-32, 32), random.uniform(NEAREST, PLAIN_VIEW)
    else:
        yaw, distance = random.uniform(0, 360), random.uniform(NEAREST, furthest)
    x = math.floor(player.feet.x - distance * math.sin(math.radians(yaw)))
    z = math.floor(player.feet.z - distance * math.cos(math.radians(yaw)))
    if not world.resource(Surroundings).is_simulated(x, z):
        return None
    biome = world.resource(Terrains).biome(x, z)
    kinds = [kind for kind in world.resource(Creatures).kinds.values() if kind.biomes is None or biome in kind.biomes]
    kinds = [kind for kind in kinds if _is_due(world, kind) and not (in_view and kind.nature.hunts)]
    if distance < min(_NEAREST_HUNTER, 0.6 * furthest):
        kinds = [kind for kind in kinds if not kind.nature.hunts]
    if not kinds or not (kinds := _with_room(world, kinds, player.feet, players)):
        return None
    [kind] = random.choices(kinds, [kind.weight for kind in kinds])
    size = random.randint(*kind.group)
    herd = _Herd(kind, player.entity, [], size, _TRIES_FOR_EACH * size, in_view)
    y = find_height(world, kind, x, z, player.feet.y, random)
    return herd if y is not None and _spawn_at(world, herd, (x, y, z), players, random) else None


def _add_to_herd(world: World, herd: _Herd, players: list[Watcher], random: Random) -> None:
    herd.tries -= 1
    kind, land, (x, y, z) = herd.kind, world.resource(Surroundings), herd.cells[0]
    feet = next((player.feet for player in players if player.entity == herd.player), None)
    is_defined = world.resource(Creatures).kinds.get(kind.name) is kind
    if feet is None or not (is_defined and _is_due(world, kind) and _with_room(world, [kind], feet, players)):
        herd.tries = 0
        return
    spread = max(_HERD_SPREAD, math.ceil(kind.nature.width * math.sqrt(herd.size)))
    x, z = x + random.randint(-spread, spread), z + random.randint(-spread, spread)
    if not land.is_simulated(x, z) or any(math.hypot(x - it[0], z - it[2]) < 2 for it in herd.cells):
        return
    if (kind.biomes is None or world.resource(Terrains).biome(x, z) in kind.biomes) and (
        floors := land.floors(x, z, y - 2, y + 2)
    ):
        _spawn_at(world, herd, (x, floors[-1], z), players, random)


def _spawn_at(world: World, herd: _Herd, cell: Cell, players: list[Watcher], random: Random) -> bool:
    if not may_spawn(world, herd.kind, cell, players, in_view=herd.in_view):
        return False
    herd.cells.append(cell)
    feet = Vec3(cell[0] + 0.5, cell[1], cell[2] + 0.5)
    return world.resource(Creatures).create(herd.kind, feet, random.uniform(0, 360), wild=True) is not None
