"""Keeps a program for each pass that a plugin has added, and draws with it."""

from dataclasses import dataclass

from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.ownership import HOST
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.gpu import gl
from ecsworld.gpu.source import ShaderError
from ecsworld.gpu.state import set_state
from ecsworld.passes.geometry import GpuPassGeometry
from ecsworld.passes.passes import Pass, Passes
from ecsworld.passes.program import PassProgram, pass_sources
from ecsworld.render.graphics import Graphics
from ecsworld.render.programs import UNITS
from ecsworld.render.shader_files import ShaderFiles
from ecsworld.render.targets import Targets


@dataclass(slots=True, eq=False)
class _Slot:
    """It goes by the pass's name, so the last good program outlives a reload of its plugin."""

    spec: Pass
    files: ShaderFiles
    compiled_for: tuple[Pass, bool] | None = None
    program: PassProgram | None = None
    geometry: GpuPassGeometry | None = None
    has_drawn: bool = False

    def drop_program(self) -> None:
        for thing in (self.program, self.geometry):
            if thing is not None:
                thing.delete()
        self.program = self.geometry = None


class PluginPasses:
    def __init__(self, world: World, passes: Passes, graphics: Graphics, faults: Faults) -> None:
        self._world = world
        self._passes = passes
        self._graphics = graphics
        self._faults = faults
        self._slots: dict[str, _Slot] = {}
        self._active: list[_Slot] = []

    def update(self) -> None:
        """Frees what is gone, and compiles what is new or has been saved."""
        listed = self._passes._listed()
        if not listed and not self._slots:
            return
        for name in self._slots.keys() - listed.keys():
            self._free(self._slots.pop(name))
        for name, spec in listed.items():
            if (slot := self._slots.get(name)) is None:
                slot = self._slots[name] = _Slot(spec, ShaderFiles(self._world.resource(FileWatcher)))
            if (slot.spec.vertex is None) != (spec.vertex is None):
                slot.drop_program()
            slot.spec = spec
            if slot.files.changed or slot.compiled_for != (spec, self._graphics.level.fine):
                self._compile(slot)
        active = (slot for slot in self._slots.values() if slot.spec.enabled and slot.program is not None)
        self._active = sorted(active, key=lambda slot: slot.spec.rank)
        self._world.resource(Targets).has_effects = any(slot.spec.vertex is None for slot in self._active)

    def draw_geometry(self, solid: bool) -> None:
        for slot in self._active:
            if slot.spec.geometry is not None and (slot.spec.blend == "solid") == solid and self._use(slot):
                set_state(depth="write" if solid else "test", blend=None if solid else "over")
                assert slot.geometry is not None
                slot.geometry.draw(slot.spec.mode)

    def draw_effects(self) -> None:
        targets = self._world.resource(Targets)
        for slot in self._active:
            if slot.spec.vertex is None and self._use(slot):
                set_state(srgb=False)
                targets.output.copy_to(targets.spare)
                targets.spare.color.bind(UNITS["source"])
                (targets.resolved if self._graphics.level.fine else targets.scene).depth.bind(UNITS["scene_depth"])
                targets.output.bind()
                # What is behind the window would show through a picture that is not opaque.
                gl.glColorMask(True, True, True, False)
                targets.draw_generated()
                gl.glColorMask(True, True, True, True)

    def close(self) -> None:
        while self._slots:
            self._free(self._slots.popitem()[1])

    def _compile(self, slot: _Slot) -> None:
        slot.files.changed = False
        slot.compiled_for = slot.spec, self._graphics.level.fine
        try:
            program = PassProgram(slot.spec, pass_sources(*slot.compiled_for, slot.files.read))
        except ShaderError as error:
            self._report(slot, "code", error)
            return
        slot.drop_program()
        slot.program, self._world.resource(Screen).stale = program, True
        self._faults.clear((slot, "code"))

    def _use(self, slot: _Slot) -> bool:
        """Returns whether the pass has all that it needs."""
        spec, program, output = slot.spec, slot.program, self._world.resource(Targets).output
        assert program is not None
        program.use()
        try:
            program.send(spec.uniforms, is_effect=spec.vertex is None)
            if spec.geometry is not None and (slot.geometry is None or slot.geometry.source is not spec.geometry):
                old, slot.geometry = slot.geometry, GpuPassGeometry(spec.geometry, program.inputs)
                if old is not None:
                    old.delete()
        except EcsworldError as error:
            self._report(slot, "data", error)
            return False
        program.set("time", self._world.resource(Time).elapsed)
        program.set("resolution", output.width, output.height)
        program.set("eye", *(self._world.resource(View).eye - spec.origin))
        self._faults.clear((slot, "data"))
        slot.has_drawn = True
        return True

    def _report(self, slot: _Slot, topic: str, error: EcsworldError) -> None:
        whose = "" if slot.spec.owner == HOST else f" of the plugin {slot.spec.owner!r}"
        kept = ", and its last good shader is kept" * (topic == "code" and slot.program is not None)
        message = f"The pass {slot.spec.name!r}{whose} has an error{kept}. {error}"
        # Nobody is watching a test or a screenshot, so there a pass that has never worked must not go unseen.
        if self._world.resource(Time).lockstep and not slot.has_drawn:
            raise ShaderError(message) from None
        self._faults.pin((slot, topic), message)

    def _free(self, slot: _Slot) -> None:
        slot.drop_program()
        slot.files.close()
        for topic in ("code", "data"):
            self._faults.clear((slot, topic))
