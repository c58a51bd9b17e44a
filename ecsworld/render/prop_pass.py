"""Draws queued primitives, one instanced call for each batch."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from ecsworld.gltf.model import TEXTURE_SLOTS, Material
from ecsworld.gltf.model import Sampler as Sampling
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer
from ecsworld.gpu.device import is_software, most_anisotropy
from ecsworld.gpu.program import Program
from ecsworld.gpu.texture import Sampler, image_texture
from ecsworld.props.library import Batch, Models
from ecsworld.render.gpu_model import ATTRIBUTES, GpuMaterial, GpuModel, GpuModels
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.prop_queue import PropQueue
from ecsworld.voxel.layout import Array

EVERYWHERE = (-1e30, 1e30)
_PLAIN = Sampling(min_filter=Sampling().mag_filter)
_COLORS = ATTRIBUTES.index("colors")


@dataclass(frozen=True, slots=True)
class Blending:
    slab: tuple[float, float] = EVERYWHERE
    """The heights, relative to the eye, between which to draw."""
    indices: Buffer | None = None
    """The triangles in another order."""


class PropPass:
    def __init__(self, models: Models, on_gpu: GpuModels, programs: Programs) -> None:
        self._models = models
        self._on_gpu = on_gpu
        self._programs = programs
        self._white = image_texture(np.full((1, 1, 4), 255, np.uint8), gl.GL_RGBA8)
        self._samplers: dict[Sampling, Sampler] = {}
        self._software = is_software()
        self._anisotropy = most_anisotropy()
        self._modes = {"triangles": gl.GL_TRIANGLES, "lines": gl.GL_LINES, "points": gl.GL_POINTS}
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)

    def draw(self, queue: PropQueue, runs: Iterable[tuple[int, int, int]], blending: Blending | None = None) -> None:
        """It expects back faces to be culled."""
        bound = None
        for key, first, count in runs:
            batch = self._models.batches[key >> 1]
            if (model := self._uploaded(batch)) is None:
                continue
            material, textures = batch.material, model.materials[batch.material_index]
            mapped = len(textures.textures) > ("base_color" in textures.textures)
            kind = "blended" if blending else "masked" if _is_cut(material) else "opaque"
            program = self._programs.use(f"{'mapped_' * mapped}prop_{kind}")
            if textures is not bound:
                self._bind_material(bound := textures, TEXTURE_SLOTS if mapped else TEXTURE_SLOTS[:1])
            if blending:
                program.set("slab", *blending.slab)
            with _facing(material.double_sided, mirrored=bool(key & 1)):
                self._draw(program, queue, batch, model, first, count, blending.indices if blending else None)

    def draw_depth(self, queue: PropQueue) -> None:
        """Spares a software renderer from shading what opaque props hide. On a GPU the extra calls cost more."""
        if not self._software or not len(queue.rows):
            return
        program = self._programs.use("prop_depth")
        gl.glColorMask(False, False, False, False)
        for key, first, count in queue.runs():
            batch = self._models.batches[key >> 1]
            if (model := self._uploaded(batch)) is not None and not _is_cut(batch.material):
                with _facing(batch.material.double_sided, mirrored=bool(key & 1)):
                    self._draw(program, queue, batch, model, first, count, None)
        gl.glColorMask(True, True, True, True)

    def draw_casters(self, queue: PropQueue, caster_to_clip: Array) -> None:
        aimed = set()
        for key, first, count in queue.runs():
            batch = self._models.batches[key >> 1]
            if (model := self._uploaded(batch)) is None:
                continue
            cut = batch.material.alpha_mode != "OPAQUE"
            program = self._programs.use("prop_shadow_masked" if cut else "prop_shadow_opaque")
            if cut not in aimed:
                aimed.add(cut)
                program.set_matrix("caster_to_clip", caster_to_clip)
            if cut:
                self._bind_material(model.materials[batch.material_index], TEXTURE_SLOTS[:1])
            self._draw(program, queue, batch, model, first, count, None)

    def _uploaded(self, batch: Batch) -> GpuModel | None:
        model = self._on_gpu.get(batch.asset)
        return model if model is not None and model.ready else None

    def _bind_material(self, material: GpuMaterial, slots: Iterable[str]) -> None:
        material.uniforms.bind(UNITS["Material"])
        for slot in slots:
            texture, use = material.textures.get(slot, (self._white, None))
            sampling = _PLAIN if use is None else use.sampler
            if sampling not in self._samplers:
                smooth = sampling.min_filter == gl.GL_LINEAR_MIPMAP_LINEAR and sampling.mag_filter == gl.GL_LINEAR
                wrap = sampling.wrap_s, sampling.wrap_t
                self._samplers[sampling] = Sampler(
                    sampling.min_filter, sampling.mag_filter, wrap, self._anisotropy * smooth
                )
            texture.bind(UNITS[f"{slot}_map"])
            self._samplers[sampling].bind(UNITS[f"{slot}_map"])

    def _draw(
        self,
        program: Program,
        queue: PropQueue,
        batch: Batch,
        model: GpuModel,
        first: int,
        count: int,
        indices: Buffer | None,
    ) -> None:
        geometry, buffers = batch.asset.prepared.geometries[batch.geometry], model.geometries[batch.geometry]
        queue.records.bind(UNITS["instances"])
        if geometry.joints is not None or buffers.morphs is not None:
            model.palette().bind(UNITS["palette"])
        if buffers.morphs is not None:
            buffers.morphs.bind(UNITS["morphs"])
        targets = 0 if geometry.morphs is None else len(geometry.morphs.positions)
        program.set_ints("draw", first, targets, geometry.mode == "triangles")
        buffers.vertices.read_indices(indices or buffers.indices)
        # A missing attribute reads a constant, which drawing with an array there leaves undefined.
        for location in buffers.missing:
            value = float(location == _COLORS)
            gl.glVertexAttrib4f(location, value, value, value, value)
        gl.glDrawElementsInstanced(self._modes[geometry.mode], len(geometry.indices), gl.GL_UNSIGNED_INT, None, count)


def _is_cut(material: Material) -> bool:
    return material.alpha_mode != "OPAQUE" or material.transmission > 0


@contextmanager
def _facing(double_sided: bool, mirrored: bool) -> Iterator[None]:
    if double_sided:
        gl.glDisable(gl.GL_CULL_FACE)
    if mirrored:
        gl.glFrontFace(gl.GL_CW)
    yield
    if mirrored:
        gl.glFrontFace(gl.GL_CCW)
    if double_sided:
        gl.glEnable(gl.GL_CULL_FACE)
