"""Compiles and draws the passes that plugins have added."""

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
class _GpuPass:
    """A pass's GPU objects. They are kept by its name, so the last good program survives a reload of its plugin."""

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
        self._entries: dict[str, _GpuPass] = {}
        self._active: list[_GpuPass] = []

    def update(self) -> None:
        """Frees the passes that were removed, and compiles those that are new or whose files have changed."""
        listed = self._passes._listed()
        if not listed and not self._entries:
            return
        for name in self._entries.keys() - listed.keys():
            self._free(self._entries.pop(name))
        for name, spec in listed.items():
            if (entry := self._entries.get(name)) is None:
                entry = self._entries[name] = _GpuPass(spec, ShaderFiles(self._world.resource(FileWatcher)))
            if (entry.spec.vertex is None) != (spec.vertex is None):
                entry.drop_program()
            entry.spec = spec
            if entry.files.changed or entry.compiled_for != (spec, self._graphics.level.fine):
                self._compile(entry)
        active = (entry for entry in self._entries.values() if entry.spec.enabled and entry.program is not None)
        self._active = sorted(active, key=lambda entry: entry.spec.rank)
        targets = self._world.resource(Targets)
        targets.has_effects = any(entry.spec.vertex is None for entry in self._active)
        targets.needs_far_depth = targets.has_effects or any(not entry.spec.fog for entry in self._active)

    def draw_geometry(self, solid: bool) -> None:
        for entry in self._active:
            if entry.spec.geometry is not None and (entry.spec.blend == "solid") == solid and self._use(entry):
                set_state(depth="write" if solid else "test", blend=None if solid else "over")
                assert entry.geometry is not None
                entry.geometry.draw(entry.spec.mode)

    def draw_effects(self) -> None:
        targets = self._world.resource(Targets)
        for entry in self._active:
            if entry.spec.vertex is None and self._use(entry):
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
        while self._entries:
            self._free(self._entries.popitem()[1])

    def _compile(self, entry: _GpuPass) -> None:
        entry.files.changed = False
        entry.compiled_for = entry.spec, self._graphics.level.fine
        try:
            program = PassProgram(entry.spec, pass_sources(*entry.compiled_for, entry.files.read))
        except ShaderError as error:
            self._report(entry, "code", error)
            return
        entry.drop_program()
        entry.program, self._world.resource(Screen).stale = program, True
        self._faults.clear((entry, "code"))

    def _use(self, entry: _GpuPass) -> bool:
        """Binds a pass's program and inputs. Returns False, and reports why, if an input is missing or wrong."""
        spec, program, output = entry.spec, entry.program, self._world.resource(Targets).output
        assert program is not None
        program.use()
        try:
            program.send(spec.uniforms, is_effect=spec.vertex is None)
            if spec.geometry is not None and (entry.geometry is None or entry.geometry.source is not spec.geometry):
                old, entry.geometry = entry.geometry, GpuPassGeometry(spec.geometry, program.inputs)
                if old is not None:
                    old.delete()
        except EcsworldError as error:
            self._report(entry, "data", error)
            return False
        program.set("time", self._world.resource(Time).elapsed)
        program.set("resolution", output.width, output.height)
        program.set("eye", *(self._world.resource(View).eye - spec.origin))
        self._faults.clear((entry, "data"))
        entry.has_drawn = True
        return True

    def _report(self, entry: _GpuPass, topic: str, error: EcsworldError) -> None:
        whose = "" if entry.spec.owner == HOST else f" of the plugin {entry.spec.owner!r}"
        kept = ", and its last good shader is kept" * (topic == "code" and entry.program is not None)
        message = f"The pass {entry.spec.name!r}{whose} has an error{kept}. {error}"
        # Nobody sees the HUD in a test or a screenshot, so there a pass that has never worked raises.
        if self._world.resource(Time).lockstep and not entry.has_drawn:
            raise ShaderError(message) from None
        self._faults.pin((entry, topic), message)

    def _free(self, entry: _GpuPass) -> None:
        entry.drop_program()
        entry.files.close()
        for topic in ("code", "data"):
            self._faults.clear((entry, topic))
