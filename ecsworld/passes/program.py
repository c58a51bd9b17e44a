"""A plugin's shaders, wrapped in ours and compiled."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ecsworld.errors import did_you_mean
from ecsworld.files.snippet import Snippet
from ecsworld.geometry.arrays import to_pixels
from ecsworld.gpu import gl
from ecsworld.gpu.program import Program, ShaderInput
from ecsworld.gpu.source import ShaderError, ShaderSource, assemble
from ecsworld.gpu.texture import EDITING_UNIT, Texture, image_texture
from ecsworld.gpu.uniforms import set_uniform
from ecsworld.maths import Array
from ecsworld.passes.passes import Pass
from ecsworld.passes.shader_code import Code
from ecsworld.paths import SHADERS
from ecsworld.render.programs import UNITS

MAX_SAMPLERS = 4
_FIRST_UNIT = max(EDITING_UNIT, *UNITS.values()) + 1
"""Past the engine's units, some of which keep a sampler object bound. OpenGL 3.3 has at least 48."""
_UNITS = {"Frame": UNITS["Frame"], "pass_colors": UNITS["source"], "pass_depths": UNITS["scene_depth"]}
_BUILT_IN = re.compile(r"^[ \t]*(uniform +(float +time|vec2 +resolution|vec3 +eye)|out +vec4 +color) *;", re.MULTILINE)
_BUILT_IN_UV = re.compile(r"^[ \t]*in +vec2 +uv *;", re.MULTILINE)
_DECLARED = re.compile(r"\buniform\s+\w+\s+([^;{]+);")


def pass_sources(spec: Pass, fine: bool, read: Callable[[Path], str]) -> tuple[ShaderSource, ShaderSource]:
    def own(code: Code, is_fragment: bool = True) -> Snippet:
        snippet = Snippet(read(code), code, 1) if isinstance(code, Path) else code
        # A plugin may redeclare a built-in input. The duplicate is removed.
        text = _BUILT_IN.sub(lambda found: found[0] if found[1][0] == "o" and not is_fragment else "", snippet.text)
        if not re.search(r"\bmain\b|#\s*include", text):
            raise ShaderError(f"{snippet.file}:{snippet.line}: A shader needs a function void main().")
        return replace(snippet, text=_BUILT_IN_UV.sub("", text) if spec.vertex is None else text)

    if spec.vertex is None:
        vertex = assemble([SHADERS / "effect.vert"], {}, read)
        return vertex, assemble([SHADERS / "effect.glsl", own(spec.fragment)], {}, read)
    defines = dict.fromkeys([f"BLEND_{spec.blend.upper()}", *["FINE"] * fine, *["FOGGED"] * spec.fog], 1)
    vertex = assemble([SHADERS / "drawing.glsl", own(spec.vertex, is_fragment=False)], {}, read)
    parts = SHADERS / "drawing_start.glsl", own(spec.fragment), SHADERS / "drawing_end.glsl"
    return vertex, assemble(parts, defines, read)


class PassProgram(Program):
    def __init__(self, spec: Pass, sources: tuple[ShaderSource, ShaderSource]) -> None:
        codes = (code for code in (spec.vertex, spec.fragment) if code is not None)
        places = (str(code) if isinstance(code, Path) else f"{code.file}:{code.line}" for code in codes)
        self._textures: dict[str, Texture] = {}  # First, since a failed compile calls delete.
        super().__init__(" and ".join(places), *sources, _UNITS)
        self._texts = sources[0].text, sources[1].text
        self.inputs = self.attributes()
        self._uniforms = self.uniforms()
        self._samplers = [name for name, each in self._uniforms.items() if _is_sampler(each) and name not in _UNITS]
        self._sent: dict[str, Array] = {}
        if len(self._samplers) > MAX_SAMPLERS:
            self.delete()
            raise ShaderError(f"A pass has at most {MAX_SAMPLERS} samplers, and this has {len(self._samplers)}.")
        for unit, name in enumerate(self._samplers, _FIRST_UNIT):
            self.set_ints(name, unit)

    def send(self, values: dict[str, Array], is_effect: bool) -> None:
        """Uploads the uniforms that have changed. The program must be in use."""
        for name, value in values.items():
            if self._sent.get(name) is value:
                continue
            if name in self._samplers:
                self._upload(name, value, is_effect)
            elif name in self._uniforms:
                set_uniform(name, self._uniforms[name], value)
            else:
                self._require_declared(name)
            self._sent[name] = value
        for unit, name in enumerate(self._samplers, _FIRST_UNIT):
            if name not in self._textures:
                raise ShaderError(f"The sampler {name!r} has no picture. Give it one with set_uniforms.")
            self._textures[name].bind(unit)

    def delete(self) -> None:
        super().delete()
        for texture in self._textures.values():
            texture.delete()

    def _upload(self, name: str, value: Array, is_effect: bool) -> None:
        pixels = to_pixels(value, f"The picture for {name!r}")
        if name in self._textures:
            self._textures[name].delete()
        texture = self._textures[name] = image_texture(pixels, gl.GL_RGBA8 if is_effect else gl.GL_SRGB8_ALPHA8)
        texture.sample(gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR, gl.GL_REPEAT)
        texture.make_mipmaps()

    def _require_declared(self, name: str) -> None:
        """The driver drops a uniform that has no effect, and setting that one is no mistake."""
        lists = (found for text in self._texts for found in _DECLARED.findall(text))
        declared = {word for names in lists for word in re.findall(r"(?:^|,)\s*(\w+)", names)}
        if name not in declared:
            raise ShaderError(f"Its shaders have no uniform called {name!r}.{did_you_mean(name, declared)}")


def _is_sampler(uniform: ShaderInput) -> bool:
    return bool(uniform.kind == gl.GL_SAMPLER_2D)
