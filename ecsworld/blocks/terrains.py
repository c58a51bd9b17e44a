"""The terrain generators, by name and version, and the decorators that add to them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import BUILT_IN, Ownership
from ecsworld.ecs.signatures import require_arguments
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Point, to_position
from ecsworld.voxel.terrain.base import Spawn, Terrain, TerrainFactory
from ecsworld.voxel.terrain.new_chunk import NewChunk, run_script
from ecsworld.voxel.terrain.scripted import Script, ScriptedTerrain
from ecsworld.voxel.terrain.surface_script import SurfaceFunction, run_surface


@dataclass(frozen=True, slots=True, eq=False)
class TerrainVersion:
    name: str
    """In full: `default`, or `plugin:name`."""
    version: int
    plugin: str
    ground: TerrainFactory | Script
    spawn: Spawn | None = None


class TerrainRecipe(NamedTuple):
    """A generator and its decorators. With a seed, they determine the terrain."""

    source: TerrainVersion
    decorators: tuple[Script, ...]

    def make(self, seed: int, blocks: BlockIds) -> Terrain:
        ground = self.source.ground
        start = ground if isinstance(ground, Script) else ground(seed, blocks.id)
        if isinstance(start, Script) or self.decorators:
            return ScriptedTerrain(
                start, self.decorators, seed, blocks.states, blocks.id, blocks.joins, self.source.spawn
            )
        return start


class _Decorator(NamedTuple):
    plugin: str
    name: str
    terrain: str | None
    script: Script


class Terrains(Registry[dict[int, TerrainVersion]]):
    """The terrain generators and decorators. They run on the main thread, once or more for each chunk."""

    def __init__(self, ownership: Ownership, biome_at: Callable[[int, int], str]) -> None:
        super().__init__(ownership, "terrain")
        self._biome_at = biome_at
        self._decorators: list[_Decorator] = []

    def add(
        self,
        name: str,
        generate: Callable[[NewChunk], object],
        *,
        version: int = 1,
        spawn: Point | None = None,
        surface: SurfaceFunction | None = None,
    ) -> None:
        """Adds a terrain whose chunks start as air and are filled by generate(chunk).

        A new world takes the highest version, and a saved one its own. With no spawn, the player starts on open
        ground near the origin. surface(x, z, noise) gives the heights and top blocks that are drawn to the horizon.
        """
        if not isinstance(name, str) or not name or name != name.strip() or ":" in name:
            raise BadValueError(f"A terrain's name is text without a colon, such as 'islands', not {name!r}.")
        if type(version) is not int or version < 1:
            raise BadValueError(f"A terrain's version is a whole number from 1 up, not {version!r}.")
        owner = self._ownership.owner
        feet = None if spawn is None else to_position(spawn, "A terrain's spawn")
        start = None if feet is None else Spawn((feet.x, feet.y, feet.z))
        full_name = name if owner.startswith(BUILT_IN) else f"{owner}:{name}"
        script = self._script(name, generate)
        if surface is not None:
            require_arguments(surface, "A terrain's surface", "x", "z", "noise")
            script.surface = self._ownership.guarded(partial(run_surface, name, surface))
        self._add(TerrainVersion(full_name, version, owner, script, start))

    def decorate(self, decorator: Callable[[NewChunk], object], *, terrain: str | None = None) -> None:
        """Runs decorator(chunk) on each new chunk of that terrain, or of any, after its generator."""
        name, owner = getattr(decorator, "__name__", type(decorator).__name__), self._ownership.owner
        full_name = None if terrain is None else self.find(terrain).name
        # The name seeds chunk.random, and two lambdas must not be given the same numbers.
        same_name = sum(other[:2] == (owner, name) for other in self._decorators)
        entry = _Decorator(owner, name, full_name, self._script(f"{owner}:{name}" + "'" * same_name, decorator))
        self._decorators.append(entry)
        self._ownership.on_revoke(lambda: self._decorators.remove(entry))

    def biome(self, x: float, z: float) -> str:
        """`sea`, `beach`, `plains`, `forest`, `desert`, `snow` or `mountains`, or "" if the world's terrain has none.

        It generates no chunk, and takes no notice of edits.
        """
        try:
            inside = abs(x) <= WORLD_LIMIT and abs(z) <= WORLD_LIMIT
            cell = (math.floor(x), math.floor(z)) if inside else None
        except (TypeError, ValueError):
            cell = None
        if cell is None:
            raise BadValueError(f"biome takes an x and a z within {WORLD_LIMIT:,} of the origin, not {x!r} and {z!r}.")
        return self._biome_at(*cell)

    def add_native(self, name: str, make: TerrainFactory, version: int = 1) -> None:
        """Internal: a terrain of kernels, which workers generate."""
        self._add(TerrainVersion(name, version, self._ownership.owner, make))

    def find(self, name: str, version: int | None = None) -> TerrainVersion:
        """Internal. With no version, the newest."""
        versions = self[name]
        if version is not None and version not in versions:
            known = ", ".join(map(str, sorted(versions)))
            raise BadValueError(f"The terrain {name!r} has no version {version}. It has: {known}.")
        return versions[max(versions) if version is None else version]

    def recipe(self, name: str, version: int) -> TerrainRecipe | None:
        """Internal. It takes a full name, and gives None if that terrain has gone."""
        source = self._items.get(name, {}).get(version)
        if source is None or (isinstance(source.ground, Script) and not source.ground.works):
            return None
        if not self._decorators:
            return TerrainRecipe(source, ())
        # By the plugins' names, since neither a reload nor the order of flags may change the land.
        ordered = sorted(self._decorators, key=lambda entry: entry.plugin)
        return TerrainRecipe(source, tuple(e.script for e in ordered if e.terrain in (None, name) and e.script.works))

    def _add(self, added: TerrainVersion) -> None:
        if added.name not in self._items:
            self.register(added.name, {})
        versions = self._items[added.name]
        if added.version in versions:
            raise BadValueError(f"Version {added.version} of the terrain {added.name!r} already exists.")
        versions[added.version] = added
        self._ownership.on_revoke(lambda: versions.pop(added.version))

    def _script(self, author: str, function: Callable[[NewChunk], object]) -> Script:
        require_arguments(function, "A generator or decorator", "chunk")

        def run(chunk: NewChunk) -> bool:
            run_script(chunk, author, function)
            return True

        script = Script(self._ownership.guarded(run))
        self._ownership.on_revoke(lambda: setattr(script, "works", False))
        return script
