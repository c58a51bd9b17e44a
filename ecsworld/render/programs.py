"""The built-in shader programs and their variants. Each is compiled on first use, for the current quality level."""

from collections.abc import Callable
from pathlib import Path

from ecsworld.core.file_watcher import FileWatcher
from ecsworld.gltf.model import TEXTURE_SLOTS
from ecsworld.gpu.device import is_software
from ecsworld.gpu.program import Program
from ecsworld.gpu.source import ShaderError, ShaderSource, assemble
from ecsworld.paths import SHADERS
from ecsworld.render import constants
from ecsworld.render.graphics import CASTER_NEAR, FIXTURE_RADIUS, LEVELS, SEE_THROUGH, SHADOW_DEPTH, Graphics
from ecsworld.render.shader_files import ShaderFiles, read_glsl
from ecsworld.ui.canvas import Canvas
from ecsworld.voxel import layout
from ecsworld.voxel.horizon import shadow_heights, tile
from ecsworld.voxel.walls.layout import OWNER_SPAN, POINTS

_SUFFIXES = (".glsl", ".vert", ".frag")
_BLOCKS = ("Frame", "Shadows", "Lamps", "Material")
_SAMPLERS = (
    *("quads", "block_textures", "atlas", "noise", "ripples", "skybox"),
    *("wall_owners", "instances", "instance_places", "instance_rows", "palette", "morphs"),
    *("light_volume", "shadow_map", "shadow_depths", "lamp_maps", "scene_color", "scene_depth", "source"),
    *("tiles", "tile_atlas", "land_shadow_maps", "roof_map"),
    *(f"{slot}_map" for slot in TEXTURE_SLOTS),
)
UNITS = {name: unit for names in (_BLOCKS, _SAMPLERS) for unit, name in enumerate(names)}
"""The binding point of each uniform block, and the texture unit of each sampler."""

_Variant = tuple[str, str, tuple[str, ...]]
_PASSES = {"opaque": (), "masked": ("MASKED",), "blended": ("BLENDED",)}
_SURFACES = ("voxel", "voxel"), ("prop", "prop"), ("mapped_prop", "prop", "MAPS")
_LIT: dict[str, _Variant] = {
    **{
        f"{kind}_{name}": (f"{shader}.vert", f"{shader}.frag", (*flags, *extra))
        for kind, shader, *extra in _SURFACES
        for name, flags in _PASSES.items()
    },
    "hand": ("hand.vert", "hand.frag", ()),
    "item": ("item.vert", "item.frag", ()),
    "sign_text": ("sign_text.vert", "sign_text.frag", ()),
    "crossed_voxel": ("voxel.vert", "voxel.frag", ("CROSSED",)),
    "particle_chips": ("particle.vert", "particle.frag", ()),
    "particle_puffs": ("particle.vert", "particle.frag", ("SOFT",)),
    "precipitation": ("precipitation.vert", "precipitation.frag", ()),
}
"""What lamps shine on. A software renderer would go round the loop over them even with none, so it has a variant of
each without them.
"""
_BY_LEVEL: dict[str, _Variant] = {
    **{name: (vertex, fragment, (*flags, "LAMPS")) for name, (vertex, fragment, flags) in _LIT.items()},
    **{f"lampless_{name}": variant for name, variant in _LIT.items()},
    "sky_day": ("sky.vert", "sky.frag", ()),
    **{f"sky_{name}": ("sky.vert", "sky.frag", (name.upper(),)) for name in ("night", "below", "skybox")},
    "sky_overcast": ("sky.vert", "sky.frag", ("OVERCAST", "NIGHT")),
    "sky_overcast_skybox": ("sky.vert", "sky.frag", ("OVERCAST", "SKYBOX")),
    "far_backdrop": ("far_backdrop.vert", "far_backdrop.frag", ()),
    "clouds": ("fullscreen.vert", "clouds.frag", ()),
    **{
        f"{prefix}far_{name}": (f"far_{name}.vert", f"far_{name}.frag", ("FAR", *cut))
        for name in ("blocks", "water", "slopes")
        for prefix, cut in (("", ()), ("cut_", ("CUT",)))
    },
}
VARIANTS: dict[str, _Variant] = {
    **{
        f"{name}/{level.name}": (vertex, fragment, flags + ("SHADOWS",) * bool(level.cascades) + ("FINE",) * level.fine)
        for name, (vertex, fragment, flags) in _BY_LEVEL.items()
        for level in LEVELS.values()
    },
    **{
        f"{kind}_shadow_{name}": (f"{kind}_shadow.vert", f"{kind}_shadow.frag", _PASSES[name])
        for kind in ("voxel", "prop")
        for name in ("opaque", "masked")
    },
    "voxel_lamp_opaque": ("voxel_lamp.vert", "depth_only.frag", ()),
    "voxel_lamp_masked": ("voxel_lamp.vert", "voxel_lamp.frag", ()),
    **{f"prop_lamp_{name}": ("prop_lamp.vert", "prop_lamp.frag", _PASSES[name]) for name in ("opaque", "masked")},
    "lamp_map": ("fullscreen.vert", "lamp_map.frag", ()),
    "prop_depth": ("prop.vert", "depth_only.frag", ()),
    "prop_depth_masked": ("prop.vert", "prop_depth.frag", ()),
    **{name: ("fullscreen.vert", f"{name}.frag", ()) for name in ("occlusion", "occlusion_blur", "bloom", "finish")},
    "ghost": ("ghost.vert", "ghost.frag", ("MOVED",)),
    "cracks": ("cracks.vert", "cracks.frag", ()),
    "block_interior": ("fullscreen.vert", "block_interior.frag", ()),
    **{name: (f"{name}.vert", f"{name}.frag", ()) for name in ("cave", "outline", "selection", "ui", "debug_line")},
    "map": ("ui.vert", "map.frag", ()),
    "far_depth": ("fullscreen.vert", "far_depth.frag", ()),
}
_LAND_SHADED = {name for name in VARIANTS if "/" in name and not name.startswith(("sky_", "clouds"))}
_NO_LAND_SHADOWS = "/no_land_shadows"
"""Added to one of those names. A software renderer would look the shadows up even while there are none."""
NOT_PRECOMPILED = ("debug_line",)
"""Most games never use these."""

_FLAGS = ("TURNED", "TWO_SIDED", "GLOWS", "FLIPPED", "LIQUID")
_NUMBERS = (
    *(name for name in vars(layout) if name.endswith("_SHIFT")),
    *("WRAP", "CORNER_BITS", "MAX_LIGHT", "DIAGONAL_A", "PLANT_RANGE"),
)
_CONSTANTS = {name: f"{getattr(layout, name)}{'u' * (name in _FLAGS)}" for name in _NUMBERS + _FLAGS}
_CONSTANTS |= {"SHADOW_DEPTH": str(SHADOW_DEPTH), "CASTER_NEAR": str(CASTER_NEAR)}
_CONSTANTS |= {"FIXTURE_RADIUS": str(FIXTURE_RADIUS), "SEE_THROUGH": str(SEE_THROUGH)}
_CONSTANTS |= {name: str(value) for name, value in vars(constants).items() if name.isupper()}
_CONSTANTS |= {"WATER_MARK": str(1 / 16)}  # See far_color in far_tiles.glsl.
_CONSTANTS |= {"WALL_POINTS": str(POINTS), "OWNER_SPAN": str(OWNER_SPAN)}
_LAND_NUMBERS = ("MAPS", "MAP_SIZE", "MAP_CELL", "MAP_REACH", "MAP_STEPS")
_CONSTANTS |= {f"LAND_{name}": str(getattr(shadow_heights, name)) for name in _LAND_NUMBERS}
_TILE_NUMBERS = (
    *("PATCH_CELLS", "ATLAS_COLUMNS", "SHORE", "DEPTH_RANGE", "MAX_SLOPE", "HEIGHT_STEPS", "WATER_DROP", "QUAD_MARGIN"),
    *("KIND_SHIFT", "SLOT_SHIFT", "GROUND_QUAD", "LEAF_QUAD", "GLOWING_QUAD"),
)
_FAR_CONSTANTS = {name: str(getattr(tile, name)) for name in _TILE_NUMBERS}
_FAR_CONSTANTS |= {"TILE_CELLS": str(tile.CELLS), "TILE_SAMPLES": str(tile.SAMPLES)}
_CONSTANTS |= {"DEEP_LEVEL": str(layout.DEEP_LIGHT / layout.MAX_LIGHT)}


def sources(name: str, read: Callable[[Path], str] = read_glsl) -> tuple[ShaderSource, ShaderSource]:
    vertex, fragment, flags = VARIANTS[name.removesuffix(_NO_LAND_SHADOWS)]
    flags += ("LAND_SHADOWS",) * (not name.endswith(_NO_LAND_SHADOWS))
    defines = _CONSTANTS | (_FAR_CONSTANTS if "FAR" in flags else {}) | dict.fromkeys(flags, "1")
    return assemble([SHADERS / vertex], defines, read), assemble([SHADERS / fragment], defines, read)


class Programs:
    def __init__(self, graphics: Graphics, watcher: FileWatcher) -> None:
        self._graphics = graphics
        self._compiled: dict[str, Program] = {}
        self._texts: dict[str, list[str]] = {}
        self.files = ShaderFiles(watcher)
        self.lampless = False
        """Whether to use the variants without lamps."""
        self.land_shadows = False
        """Whether the land may cast shadows."""
        self._software = is_software()
        self.error: ShaderError | None = None
        """The compile error, while a program is running an older version of its files."""
        self._initial_texts = {path: read_glsl(path) for path in SHADERS.iterdir() if path.suffix in _SUFFIXES}

    def use(self, name: str) -> Program:
        if self.lampless and name in _LIT:
            name = f"lampless_{name}"
        if name in _BY_LEVEL:
            name = f"{name}/{self._graphics.level.name}"
        if self._software and not self.land_shadows and name in _LAND_SHADED:
            name += _NO_LAND_SHADOWS
        if name not in self._compiled:
            try:
                self._compile(name, self.files.read)
            except ShaderError as error:
                # Its files may have been broken since the start, before it was first needed.
                self._compile(name, lambda path: self._initial_texts.get(path) or read_glsl(path))
                self.error = error
        program = self._compiled[name]
        program.use()
        return program

    def reload(self) -> None:
        """Recompiles each program whose text has changed. One that fails keeps its last good version."""
        self.error, self.files.changed = None, False
        for name in list(self._compiled):
            try:
                self._compile(name, self.files.read)
            except ShaderError as error:
                self.error = self.error or error

    def close(self) -> None:
        self.files.close()

    def _compile(self, name: str, read: Callable[[Path], str]) -> None:
        vertex, fragment = sources(name, read)
        if [vertex.text, fragment.text] != self._texts.get(name):
            program = Program(" and ".join(VARIANTS[name.removesuffix(_NO_LAND_SHADOWS)][:2]), vertex, fragment, UNITS)
            if name in self._compiled:
                self._compiled[name].delete()
            self._compiled[name], self._texts[name] = program, [vertex.text, fragment.text]


def create_canvas(programs: Programs) -> Canvas:
    """Gives the UI toolkit's canvas its shader, so that it is precompiled and reloaded like the others."""
    return Canvas(lambda: programs.use("ui"), UNITS["atlas"])
