"""Creatures: the public API for saying what lives where, and for spawning one."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from ecsworld.blocks.traits import to_group
from ecsworld.components import Collider, Creature, Prop, Transform
from ecsworld.components.items import to_count
from ecsworld.core.game_mode import to_mode
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.registry import Registry, short_name
from ecsworld.creatures.kinds import BIOME_NAMES, TIMES, CreatureKind, to_choice, to_components, to_names, to_span
from ecsworld.ecs.copying import copies_of
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ownership import HOST, Ownership, is_built_in
from ecsworld.ecs.signatures import require_arguments
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Point, Vec3, heading, to_number, to_position
from ecsworld.voxel.block_types.definitions import YIELDING
from ecsworld.voxel.layout import HEIGHT

MOST_WILD = 128
"""In the whole world, apart from those that are parked."""


class _Kinds(Registry[CreatureKind]):
    def _is_built_in(self, full_name: str) -> bool:
        return full_name.startswith(YIELDING)


class Creatures:
    """The kinds of creature. Iterating gives their names: `plugin:name`, or a built-in one's plain name."""

    def __init__(self, world: World, ownership: Ownership) -> None:
        self._world = world
        self._ownership = ownership
        self._registry = _Kinds(ownership, "creature")
        self.kinds: dict[str, CreatureKind] = {}
        """Internal: by the name that a Creature has."""

    def __iter__(self) -> Iterator[str]:
        return iter(list(self.kinds))

    def __contains__(self, name: str) -> bool:
        return isinstance(name, str) and self.find(name) is not None

    def add(
        self,
        name: str,
        components: Iterable[object] | Callable[[], Iterable[object]],
        *,
        biomes: str | Iterable[str] | None = None,
        on: str | Iterable[str] | None = None,
        heights: tuple[int, int] | None = None,
        when: str = "always",
        mode: str | None = None,
        group: int | tuple[int, int] = (1, 3),
        most: int = 6,
        weight: float = 1.0,
        respawn: float = 240.0,
        voice: str | os.PathLike[str] | None = None,
        run_if: Callable[[World], object] | None = None,
    ) -> str:
        """Defines a kind of creature, which then spawns near the players. Returns its full name.

        Each one gets copies of the components, or what that function returns. on names blocks and #groups. most
        counts those near one player, and one that has died counts for respawn seconds more.
        """
        owner = self._ownership.owner
        if (short := short_name(name, owner)) is None:
            raise BadValueError(f"A creature's name is made of letters, digits, _ and -, not {name!r:.60}.")
        full = short if owner == HOST or is_built_in(owner) else f"{owner}:{short}"
        if full in self.kinds:
            raise BadValueError(f"The creature {full!r} already exists.")
        try:
            if not isinstance(voice, str | os.PathLike | None):
                raise BadValueError(f"voice is a built-in sound or the path of a file, not {voice!r:.60}.")
            if run_if is not None:
                require_arguments(run_if, "run_if", "world")
            places = None if biomes is None else to_names(biomes, "biomes")
            kind = CreatureKind(
                full,
                self._maker(short, components),
                None if places is None else frozenset(to_choice(it, "A biome", BIOME_NAMES) for it in places),
                None if on is None else tuple(f"#{to_group(it)}" if it[0] == "#" else it for it in to_names(on, "on")),
                None if heights is None else to_span(heights, "heights", 0, HEIGHT),
                to_choice(when, "when", TIMES),
                None if mode is None else to_mode(mode),
                to_span(group, "group", 1, MOST_WILD),
                to_count(most, "most", 0, MOST_WILD),
                to_number(weight, "weight", 0, 1e9),
                to_number(respawn, "respawn", 0, 1e6),
                voice,
                None if run_if is None else self._ownership.guarded(run_if),
            )
        except BadValueError as error:
            raise BadValueError(f"Creature {short!r}: {error}") from None
        self._registry.register(YIELDING + short if is_built_in(owner) else full, kind)
        self.kinds[full] = kind
        self._ownership.on_revoke(partial(self.kinds.pop, full))
        return full

    def spawn(self, name: str, position: Point) -> Entity:
        """Puts one there, whatever the place, the time and the numbers. It stays until it dies."""
        kind, feet = self._registry[name], to_position(position, "A creature's position")
        if (entity := self.create(kind, feet, 180.0, wild=False)) is None:
            raise BadValueError(f"The creature {kind.name!r} cannot be spawned, because its plugin has failed.")
        return entity

    # The rest is internal.

    def find(self, name: str) -> CreatureKind | None:
        """The kind that a Creature names. A scene may give a short name."""
        if name in self.kinds or (":" in name and not name.startswith(YIELDING)):
            return self.kinds.get(name)
        with suppress(BadValueError):
            return self._registry[name]
        return None

    def create(self, kind: CreatureKind, feet: Vec3, yaw: float, *, wild: bool) -> Entity | None:
        if (made := kind.make()) is None:
            return None
        parts = {type(part): part for part in made}
        scale = given.scale if isinstance(given := parts.get(Transform), Transform) else 1
        if Prop in parts:
            parts.setdefault(Collider, Collider("box"))  # Its triangles would be posed again for every test.
        parts |= {Transform: Transform(feet, heading(yaw), scale), Creature: Creature(kind.name, wild=wild)}
        return self._world.spawn(*parts.values())

    def _maker(self, name: str, components: object) -> Callable[[], list[object] | None]:
        if callable(components) and not isinstance(components, type):
            require_arguments(components, "A function for components")
            return self._ownership.guarded(partial(_call_for_components, name, components))
        originals = self._copies(to_components(components))
        return partial(self._copies, originals)

    def _copies(self, parts: list[object]) -> list[object]:
        shared = self._world, *self._world.resource(PluginRegistry).internals.resources.made.values()
        return [copies_of(part, 1, shared)[0] for part in parts]


def _call_for_components(name: str, function: Callable[[], object]) -> list[object]:
    made = function()
    try:
        return to_components(made)
    except BadValueError as error:
        raise BadValueError(f"Creature {name!r}: {error}") from None
