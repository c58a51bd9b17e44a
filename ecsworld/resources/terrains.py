"""The terrain generators, by name and version."""

from dataclasses import dataclass

from ecsworld.ecs.ledger import Ledger
from ecsworld.errors import BadValueError
from ecsworld.resources.registry import Registry
from ecsworld.voxel.terrain.base import TerrainFactory


@dataclass(frozen=True, slots=True, eq=False)
class TerrainVersion:
    name: str
    """In full: `default`, or `plugin:name`."""
    version: int
    plugin: str
    make: TerrainFactory


class Terrains(Registry[dict[int, TerrainVersion]]):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger, "terrain")

    def add_native(self, name: str, make: TerrainFactory, version: int = 1) -> None:
        self.register(name, {version: TerrainVersion(name, version, self._ledger.owner, make)})

    def find(self, name: str, version: int | None = None) -> TerrainVersion:
        """With no version, the newest."""
        versions = self[name]
        if version is not None and version not in versions:
            known = ", ".join(map(str, sorted(versions)))
            raise BadValueError(f"The terrain {name!r} has no version {version}. It has: {known}.")
        return versions[max(versions) if version is None else version]
