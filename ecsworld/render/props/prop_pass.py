"""Draws queued primitives, one instanced call for each batch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ecsworld.gltf.model import TEXTURE_SLOTS, GltfMaterial, GltfSampler
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer
from ecsworld.gpu.device import is_software
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_enabled
from ecsworld.gpu.texture import BufferTexture, Sampler, Texture, image_texture
from ecsworld.maths import Array
from ecsworld.render.depth_bias import DepthBias, set_depth_bias
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.props.gpu_model import ATTRIBUTES, GpuGeometry, GpuMaterial, GpuModel, GpuModels, anisotropy_for
from ecsworld.render.props.instances import Batch, Batches
from ecsworld.render.props.queue import PropQueue, SolidProps

ALL_HEIGHTS = (-1e30, 1e30)
_NO_MIPMAPS = GltfSampler(min_filter=GltfSampler().mag_filter)
_COLORS = ATTRIBUTES.index("colors")


@dataclass(frozen=True, slots=True)
class Blending:
    slab: tuple[float, float] = ALL_HEIGHTS
    """The heights, relative to the eye, between which to draw."""
    indices: Buffer | None = None
    """An index buffer with the triangles sorted."""


@dataclass(frozen=True, slots=True)
class _Drawable:
    """What a draw needs to know of a batch. It is worked out once, since a frame makes hundreds of draws."""

    batch: Batch
    material: GpuMaterial
    buffers: GpuGeometry
    is_posed: bool
    is_alpha_tested: bool
    programs: tuple[str, str]
    """For when it is solid, and blended."""
    maps: list[tuple[int, Texture, Sampler]]
    """With their units, the base colour first."""
    layout: tuple[int, int, int]
    """The last three of the shader's `draw`."""
    mode: int
    index_count: int


_Run = tuple[_Drawable, int, int, bool]
"""One instanced call: its first record, how many it draws, and whether they are mirrored."""


class _CullState:
    """Face culling and winding. A pass starts and ends with back faces culled and anticlockwise fronts."""

    def __init__(self) -> None:
        self._now = False, False

    def set(self, double_sided: bool, mirrored: bool) -> None:
        if (double_sided, mirrored) != self._now:
            self._now = double_sided, mirrored
            set_enabled(gl.GL_CULL_FACE, not double_sided)
            gl.glFrontFace(gl.GL_CW if mirrored else gl.GL_CCW)


class PropPass:
    def __init__(self, batches: Batches, on_gpu: GpuModels, programs: Programs) -> None:
        self._batches = batches
        self._on_gpu = on_gpu
        self._programs = programs
        self._white = image_texture(np.full((1, 1, 4), 255, np.uint8), gl.GL_RGBA8)
        self._no_floats = BufferTexture()
        self._samplers: dict[GltfSampler, Sampler] = {}
        self._drawables = WeakKeyDictionary[GpuModel, dict[int, _Drawable]]()
        self._bound_maps: dict[int, tuple[int, Texture, Sampler]] = {}
        """By unit, during one list of runs."""
        self._software = is_software()
        self._modes = {"triangles": gl.GL_TRIANGLES, "lines": gl.GL_LINES, "points": gl.GL_POINTS}
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)

    def draw(self, queue: PropQueue, runs: Iterable[tuple[int, int, int]], blending: Blending | None = None) -> None:
        """It expects back faces to be culled."""
        bound, name, culling = None, None, _CullState()
        indices = blending.indices if blending else None
        for drawable, first, count, mirrored in self._bound_runs(queue.texture, runs):
            if drawable.programs[blending is not None] != name:
                program = self._programs.use(name := drawable.programs[blending is not None])
                if blending:
                    program.set("slab", *blending.slab)
            if drawable.material is not bound:
                bound = drawable.material
                self._bind_material(drawable, len(drawable.maps))
            culling.set(drawable.batch.material.double_sided, mirrored)
            self._draw(program, drawable, first, count, indices)
        culling.set(False, False)

    def draw_depth(self, queue: SolidProps) -> None:
        """A depth pre-pass, so that a software renderer shades nothing that props hide. On a GPU it is a loss."""
        if self._software and len(queue.rows):
            # A character hides too little to be worth skinning twice. What is layered needs its depth all the same.
            runs = [run for run in queue.runs(0, queue.first_layered) if not self._batches[run[0] >> 1].is_skinned]
            if runs := [*runs, *queue.runs(queue.first_layered)]:
                self._draw_depth(queue, runs, opaque=True, alpha_tested=False)

    def draw_solid(self, queue: SolidProps) -> None:
        """Draws the opaque and masked primitives.

        Layered ones are shaded last, biased a little in front of the depth that they wrote, with depth writes off. So
        of any number in one plane the last is seen whole, and the bias does not grow with their number.
        """
        if not len(queue.rows):
            return
        set_depth_bias(DepthBias.PROPS)
        self.draw(queue, queue.runs(0, queue.first_layered))
        if layered := queue.runs(queue.first_layered):
            self._draw_depth(queue, layered, opaque=not self._software, alpha_tested=True)
            set_depth_bias(DepthBias.DECALS)
            gl.glDepthMask(False)
            self.draw(queue, layered)
            gl.glDepthMask(True)

    def _draw_depth(
        self, queue: PropQueue, runs: Iterable[tuple[int, int, int]], opaque: bool, alpha_tested: bool
    ) -> None:
        batches, culling, was_tested = self._batches, _CullState(), None
        wanted = (run for run in runs if (alpha_tested if _is_alpha_tested(batches[run[0] >> 1].material) else opaque))
        gl.glColorMask(False, False, False, False)
        for drawable, first, count, mirrored in self._bound_runs(queue.texture, wanted):
            if (tested := drawable.is_alpha_tested) != was_tested:
                was_tested, program = tested, self._programs.use("prop_depth_masked" if tested else "prop_depth")
            if tested:
                self._bind_material(drawable)
            culling.set(drawable.batch.material.double_sided, mirrored)
            self._draw(program, drawable, first, count)
        culling.set(False, False)
        gl.glColorMask(True, True, True, True)

    def draw_casters(self, queue: PropQueue, caster_to_clip: Array) -> None:
        was_tested, matrix_set = None, set()
        for drawable, first, count, _ in self._bound_runs(queue.texture, queue.runs()):
            if (alpha_tested := drawable.batch.material.alpha_mode != "OPAQUE") != was_tested:
                was_tested = alpha_tested
                program = self._programs.use("prop_shadow_masked" if alpha_tested else "prop_shadow_opaque")
            if alpha_tested not in matrix_set:
                matrix_set.add(alpha_tested)
                program.set_matrix("caster_to_clip", caster_to_clip)
            if alpha_tested:
                self._bind_material(drawable)
            self._draw(program, drawable, first, count)

    def draw_for_lamp(
        self, rows: BufferTexture, runs: Iterable[tuple[int, int, int]], caster_to_clip: Array, own_model: bool
    ) -> None:
        """Draws casters into a face of a lamp's map. own_model is as prop_lamp.frag describes."""
        was_tested = None
        for drawable, first, count, _ in self._bound_runs(rows, runs):
            if (alpha_tested := drawable.batch.material.alpha_mode != "OPAQUE") != was_tested:
                was_tested = alpha_tested
                program = self._programs.use("prop_lamp_masked" if alpha_tested else "prop_lamp_opaque")
                program.set_matrix("caster_to_clip", caster_to_clip)
                program.set_ints("own_model", own_model)
            if alpha_tested:
                self._bind_material(drawable)
            self._draw(program, drawable, first, count)

    def _bound_runs(self, rows: BufferTexture, runs: Iterable[tuple[int, int, int]]) -> Iterator[_Run]:
        """Yields the runs whose models are uploaded, each with its vertex inputs bound."""
        missing, posed, asset, model, drawables = None, None, None, None, {}
        self._bound_maps = {}
        for key, first, count in runs:
            if (batch := self._batches[key >> 1]).asset is not asset:
                asset, model = batch.asset, self._on_gpu.get(batch.asset)
                drawables = {} if model is None else self._drawables.setdefault(model, {})
            if model is None or not model.ready:
                continue
            if (drawable := drawables.get(key >> 1)) is None or drawable.batch is not batch:
                drawable = drawables[key >> 1] = self._drawable(batch, model)
            buffers = drawable.buffers
            if missing is None:
                rows.bind(UNITS["instance_rows"])
                # Some drivers fail on a sampler with no texture, even one that is never read.
                self._no_floats.bind(UNITS["palette"])
                self._no_floats.bind(UNITS["morphs"])
            if drawable.is_posed and model is not posed:
                (posed := model).palette().bind(UNITS["palette"])
            if buffers.morphs is not None:
                buffers.morphs.bind(UNITS["morphs"])
            # A missing attribute reads a constant, which drawing with an array there leaves undefined.
            if buffers.missing != missing:
                for location in buffers.missing:
                    if missing is None or location not in missing:
                        gl.glVertexAttrib4f(location, *[float(location == _COLORS)] * 4)
                missing = buffers.missing
            yield drawable, first, count, key & 1 == 1

    def _drawable(self, batch: Batch, model: GpuModel) -> _Drawable:
        geometry, buffers = batch.asset.prepared.geometries[batch.geometry], model.geometries[batch.geometry]
        material, is_alpha_tested = model.materials[batch.material_index], _is_alpha_tested(batch.material)
        mapped = len(material.textures) > ("base_color" in material.textures)
        name, (targets, more) = f"{'mapped_' * mapped}prop", buffers.layout
        return _Drawable(
            batch,
            material,
            buffers,
            geometry.joints is not None or buffers.morphs is not None,
            is_alpha_tested,
            (f"{name}_{'masked' if is_alpha_tested else 'opaque'}", f"{name}_blended"),
            [self._map(material, slot) for slot in (TEXTURE_SLOTS if mapped else TEXTURE_SLOTS[:1])],
            (targets, geometry.mode == "triangles", more),
            self._modes[geometry.mode],
            len(geometry.indices),
        )

    def _map(self, material: GpuMaterial, slot: str) -> tuple[int, Texture, Sampler]:
        texture, use = material.textures.get(slot, (self._white, None))
        sampling = _NO_MIPMAPS if use is None else use.sampler
        if sampling not in self._samplers:
            wrap, anisotropy = (sampling.wrap_s, sampling.wrap_t), anisotropy_for(sampling)
            self._samplers[sampling] = Sampler(sampling.min_filter, sampling.mag_filter, wrap, anisotropy)
        return UNITS[f"{slot}_map"], texture, self._samplers[sampling]

    def _bind_material(self, drawable: _Drawable, maps: int = 1) -> None:
        drawable.material.uniforms.bind(UNITS["Material"])
        for binding in drawable.maps[:maps]:
            unit, texture, sampler = binding
            _, last_texture, last_sampler = self._bound_maps.get(unit, (unit, None, None))
            self._bound_maps[unit] = binding
            if texture is not last_texture:
                texture.bind(unit)
            if sampler is not last_sampler:
                sampler.bind(unit)

    def _draw(
        self, program: Program, drawable: _Drawable, first: int, count: int, indices: Buffer | None = None
    ) -> None:
        program.set_ints("draw", first, *drawable.layout)
        vertices = drawable.buffers.vertices
        if indices is None:
            vertices.bind()
        else:
            vertices.read_indices(indices)
        gl.glDrawElementsInstanced(drawable.mode, drawable.index_count, gl.GL_UNSIGNED_INT, None, count)
        if indices is not None:
            vertices.read_indices(drawable.buffers.indices)


def _is_alpha_tested(material: GltfMaterial) -> bool:
    return material.alpha_mode != "OPAQUE" or material.transmission > 0
