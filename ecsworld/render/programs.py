"""The shader programs, compiled on first use."""

from ecsworld.gpu.program import Program
from ecsworld.gpu.source import assemble
from ecsworld.paths import SHADERS
from ecsworld.voxel import layout

UNITS = {"Frame": 0, "quads": 0, "block_textures": 1, "atlas": 2}
"""The binding point of each uniform block, and the texture unit of each sampler."""

VARIANTS: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "voxel_opaque": ("voxel.vert", "voxel.frag", ()),
    "voxel_masked": ("voxel.vert", "voxel.frag", ("MASKED",)),
    "voxel_blended": ("voxel.vert", "voxel.frag", ("BLENDED",)),
    "sky": ("fullscreen.vert", "sky.frag", ()),
    "outline": ("outline.vert", "outline.frag", ()),
    "ui": ("ui.vert", "ui.frag", ()),
}

_FLAGS = ("TURNED", "TWO_SIDED", "GLOWS", "FLIPPED", "LIQUID")
_NUMBERS = (
    *(name for name in vars(layout) if name.endswith("_SHIFT")),
    *("WRAP", "CORNER_BITS", "MAX_LIGHT", "DIAGONAL_A", "PLANT_RANGE"),
)
_CONSTANTS = {name: f"{getattr(layout, name)}{'u' * (name in _FLAGS)}" for name in _NUMBERS + _FLAGS}


def sources(name: str) -> tuple[str, str]:
    vertex, fragment, switches = VARIANTS[name]
    defines = _CONSTANTS | dict.fromkeys(switches, "1")
    return assemble(SHADERS / vertex, defines), assemble(SHADERS / fragment, defines)


class Programs:
    def __init__(self) -> None:
        self._compiled: dict[str, Program] = {}

    def use(self, name: str) -> Program:
        if name not in self._compiled:
            self._compiled[name] = Program(name, *sources(name), UNITS)
        program = self._compiled[name]
        program.use()
        return program
