"""Draws voxel quads."""

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.gpu import gl
from ecsworld.gpu.device import is_software, max_anisotropy
from ecsworld.gpu.texture import Sampler, Texture
from ecsworld.maths import Array
from ecsworld.render.chunks.block_textures import BlockMipmaps, layer_draw_modes
from ecsworld.render.chunks.quad_ranges import quad_ranges, submit_in_parts
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.graphics import Graphics
from ecsworld.render.programs import UNITS, Programs
from ecsworld.voxel.visibility.culling import DrawLists


class VoxelPass:
    def __init__(
        self, blocks: BlockIds, textures: BlockTextures, tables: ChunkTables, programs: Programs, graphics: Graphics
    ) -> None:
        self._blocks = blocks
        self._block_textures = textures
        self._mipmaps = BlockMipmaps(textures)
        self._tables = tables
        self._programs = programs
        self._graphics = graphics
        self._textures: Texture | None = None
        self._textures_key: tuple[list[str], int, int] | None = None
        self._draws: list[str] = []
        self._draws_version = -1, -1
        self._software = is_software()
        self._nearest = Sampler(gl.GL_NEAREST_MIPMAP_LINEAR, gl.GL_NEAREST)
        self._linear = Sampler(gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR, anisotropy=max_anisotropy())
        self._ranges = quad_ranges(tables.arena)

    def draw_list(self, program: str, draws: DrawLists, which: int, caster_to_clip: Array | None = None) -> None:
        total = draws.totals[which]
        self.draw(program, draws.counts[which, :total], draws.bases[which, :total], caster_to_clip)

    def draw(self, program: str, counts: Array, bases: Array, caster_to_clip: Array | None = None) -> None:
        """One multi-draw. counts and bases are contiguous int32."""
        if not len(counts):
            return
        in_use = self._programs.use(program)
        if caster_to_clip is not None:
            in_use.set_matrix("caster_to_clip", caster_to_clip)
        self.bind_textures()
        self._tables.arena.texture.bind(UNITS["quads"])
        self._ranges.vertices.bind()
        if self._software:
            submit_in_parts(self._ranges, counts, bases)
        else:
            self._ranges.submit(counts, bases)

    def bind_textures(self) -> None:
        self._current_textures().bind(UNITS["block_textures"])
        (self._linear if self._graphics.level.fine else self._nearest).bind(UNITS["block_textures"])

    def _current_textures(self) -> Texture:
        blocks = self._blocks
        if self._draws_version != (version := (blocks.version, blocks.layers.version)):
            self._draws, self._draws_version = layer_draw_modes(blocks.states, blocks.layers.contents), version
        wanted = self._draws, self._block_textures.version, blocks.layers.version
        if self._textures is None or self._textures_key != wanted:
            if self._textures is not None:
                self._textures.delete()
            self._textures = self._mipmaps.array(blocks.layers.contents, self._draws)
            self._textures_key = wanted
        return self._textures
