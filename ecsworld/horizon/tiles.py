"""Which tiles are wanted, and by whom."""

from collections.abc import Collection, Hashable

from ecsworld.ecs.entity import Entity
from ecsworld.horizon.far_sites import sampler_with_sites
from ecsworld.voxel.horizon.samplers import TileSampler
from ecsworld.voxel.horizon.tile import TileKey
from ecsworld.voxel.storage.store import VoxelStore


class Tiles:
    """A tile is an entity for as long as anyone wants it. It has a TileLand once it is built."""

    def __init__(self, store: VoxelStore) -> None:
        self.entities: dict[TileKey, Entity] = {}
        self.wanted: dict[Hashable, Collection[TileKey]] = {}
        self.kept: set[TileKey] = set()
        """Those that are on screen. They last until they have been replaced there."""
        self.wants_changed = False
        self.urgent: set[TileKey] = set()
        """These are built before any chunk."""
        self.queue: list[TileKey] = []
        """The tiles that are still to be built, the next one last."""
        self.stale: set[TileKey] = set()
        """Tiles that are out of date, and are shown until they have been built again."""
        self.next_rebuild = 0.0
        """The perf_counter() before which edits are only collected."""
        self.colors_version = 0
        self.version = 0
        """Goes up whenever a tile has been uploaded or despawned."""
        self._store = store
        self._terrain: object = None
        self._sampler: TileSampler | None = None

    def want(self, owner: Hashable, keys: Collection[TileKey]) -> None:
        """Replaces all that an owner wants, in the order to build them. The latest owner to begin goes first."""
        if keys:
            self.wanted[owner] = keys
        elif self.wanted.pop(owner, None) is None:
            return
        self.wants_changed = True

    def keep(self, keys: set[TileKey]) -> None:
        if keys != self.kept:
            self.kept, self.wants_changed = keys, True

    @property
    def is_used(self) -> bool:
        return bool(self.wanted or self.entities or self.wants_changed)

    @property
    def sampler(self) -> TileSampler | None:
        """None if the terrain has no far land."""
        if self._store.terrain is not self._terrain:
            self._terrain, self._sampler = self._store.terrain, sampler_with_sites(self._store.terrain)
            self.stale.update(self.entities)
        return self._sampler

    def give_up(self) -> None:
        """For a sampler that has failed. Another terrain may bring a new one."""
        self._sampler = None
