"""A terrain with Python code in it: a plugin's generator, or decorators on any generator. Main thread only.

Each chunk is drafted alone, and then takes what its own draft and the eight around it placed, in a fixed order.
So the order of loading cannot matter.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.joining.generated import joined_column
from ecsworld.voxel.joining.tables import JoinTables
from ecsworld.voxel.layout import AIR, NEIGHBOURS, Key
from ecsworld.voxel.terrain.base import BlockIds, Spawn, Terrain
from ecsworld.voxel.terrain.new_chunk import NewChunk, finish
from ecsworld.voxel.terrain.pieces import Pieces, stamp, stamp_priorities
from ecsworld.voxel.terrain.safe_spawn import find_safe_spawn
from ecsworld.voxel.terrain.surface_script import SurfaceScript, Tops

CACHED_DRAFTS = 1024
CACHED_PIECES = 4096
"""Chunks: enough for the rings that are being loaded. One that is evicted is drafted again."""


class NoTerrainError(Exception):
    """The generator has failed or been removed, so the chunk cannot be made."""


@dataclass(slots=True, eq=False)
class Script:
    """A plugin's function."""

    run: Callable[[NewChunk], bool | None]
    """Returns None if it failed."""
    works: bool = True
    surface: SurfaceScript | None = None
    """Only a generator may have one."""


class ScriptedTerrain:
    def __init__(
        self,
        ground: Terrain | Script,
        decorators: Sequence[Script],
        seed: int,
        states: Sequence[BlockState],
        block_id: BlockIds,
        joins: Callable[[], JoinTables],
        spawn: Spawn | None = None,
    ) -> None:
        self.native = None if isinstance(ground, Script) else ground
        """The built-in terrain under the decorators, if the generator is no plugin's."""
        self._generator = ground if isinstance(ground, Script) else None
        self._scripts = [ground, *decorators] if isinstance(ground, Script) else list(decorators)
        self._seed, self.states, self.block_id, self._spawn = seed, states, block_id, spawn
        self._joins = joins
        self._priorities = stamp_priorities(states)
        self._drafts: dict[Key, ChunkColumn] = {}
        self._pieces: dict[Key, Pieces] = {}
        self._busy = False
        self.below = AIR if self.native is None else self.native.below

    @property
    def works(self) -> bool:
        return self._generator is None or self._generator.works

    @property
    def has_surface(self) -> bool:
        return self._generator is not None and self._generator.surface is not None

    def tops(self, x: Array, z: Array) -> Tops | None:
        """What the generator's surface function gives. None if it has none, or has failed or been removed."""
        if (generator := self._generator) is None or generator.surface is None or not generator.works:
            return None
        tops = generator.surface(x, z, self._seed, self.block_id)
        generator.works &= tops is not None
        return tops

    def prepare(self, key: Key) -> bool:
        """Drafts at most one of the chunks that this one needs. Returns whether it had them all already."""
        for dx, dz in NEIGHBOURS:
            if (key[0] + dx, key[1] + dz) not in self._pieces:
                self._cache_draft((key[0] + dx, key[1] + dz))
                return False
        return True

    def column(
        self, x: int, z: int, tree_limits: Array | None = None, keeps_piece: Callable[[Cell], bool] | None = None
    ) -> ChunkColumn:
        """`keeps_piece` says whether to keep a piece with that anchor."""
        column = self._stamped(x, z, tree_limits, keeps_piece)
        return joined_column(column, lambda dx, dz: self._stamped(x + dx, z + dz, None, None), self._joins())

    def spawn(self) -> Spawn:
        if self._spawn is None:
            preferred = None if self.native is None else self.native.spawn()
            try:
                self._spawn = find_safe_spawn(self.column, self.states, preferred)
            except NoTerrainError:
                return Spawn((0.5, 128, 0.5), flying=True)
        return self._spawn

    def _stamped(
        self, x: int, z: int, tree_limits: Array | None, keeps_piece: Callable[[Cell], bool] | None
    ) -> ChunkColumn:
        key = x, z
        while True:
            scripts = self._scripts
            pieces = [piece for dx, dz in NEIGHBOURS for piece in self._pieces_of((x + dx, z + dz)).get(key, ())]
            if tree_limits is None or self.native is None:
                column = self._drafts.pop(key, None) or self._draft(key)[0]
            else:
                column = self._draft(key, tree_limits)[0]
            if scripts is self._scripts:  # Or a decorator failed on the way, and some of these pieces may be its.
                break
        pieces = [piece for piece in pieces if keeps_piece is None or keeps_piece(piece.anchor)]
        if not pieces:
            return column
        if len(self._priorities) < len(self.states):
            self._priorities = stamp_priorities(self.states)
        cells = column.dense()
        for piece in pieces:
            stamp(piece, key, cells, self._priorities)
        return ChunkColumn.from_dense(cells)

    def _pieces_of(self, key: Key) -> Pieces:
        return self._pieces[key] if key in self._pieces else self._cache_draft(key)

    def _cache_draft(self, key: Key) -> Pieces:
        column, pieces = self._draft(key)
        self._drafts[key], self._pieces[key] = column, pieces
        for kept, most in ((self._drafts, CACHED_DRAFTS), (self._pieces, CACHED_PIECES)):
            if len(kept) > most:
                del kept[next(iter(kept))]
        return pieces

    def _draft(self, key: Key, tree_limits: Array | None = None) -> tuple[ChunkColumn, Pieces]:
        if self._busy:
            raise BadValueError(
                "A generator or decorator cannot ask for other chunks, which may not exist yet."
                " Work on the chunk that it is given, and use chunk.place for what crosses its border."
            )
        while self.works:
            start = None if self.native is None else self.native.column(*key, tree_limits)
            chunk = NewChunk(key, self._seed, start, self.states, self.block_id)
            if all(self._run(script, chunk) for script in self._scripts):
                return finish(chunk, self._joins())
            # The half-made chunk is thrown away, with every draft that the script ran on.
            self._scripts = [script for script in self._scripts if script.works]
            self._drafts.clear()
            self._pieces.clear()
        raise NoTerrainError

    def _run(self, script: Script, chunk: NewChunk) -> bool:
        self._busy = True
        try:
            script.works = script.works and bool(script.run(chunk)) and script.works
        finally:
            self._busy = False
        return script.works
