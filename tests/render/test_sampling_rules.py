"""Two rules of OpenGL that Mesa forgives and other drivers do not."""

import ctypes
import re
import subprocess
from collections import defaultdict

import PIL.Image
import pygltflib as gltf
import pytest
from render_fixtures import AIR, Lab, model, skinned, square, texture
from support import OUTPUT, tool

from ecsworld import Particles
from ecsworld.components import Light, Transform
from ecsworld.core.sky import Sky
from ecsworld.gpu import gl
from ecsworld.gpu.device import get_integer
from ecsworld.render.programs import VARIANTS, sources

_DERIVATIVE = re.compile(r"(texture(Proj)?(Offset)?|dPd[xy]|fwidth) \(")
_BRANCH = re.compile(r"Test condition and select|Loop with|switch|logical-(and|or)")


def undefined_derivatives(tree):
    """The lines that take a derivative in a branch or a loop, or after a discard or an early return.

    tree is glslang's syntax tree. Every branch counts, uniform or not, but its condition is outside it.
    """
    steps, branches = defaultdict(list), []
    for line, indent, node in re.findall(r"^\d+:(\d+|\?)( +)(.*)", tree, re.MULTILINE):
        depth = len(indent) + len(line)
        branches = [branch for branch in branches if branch[0] < depth - 1]
        if node.startswith("Function Definition: "):
            function, left = node.split()[2], False
        elif _BRANCH.match(node):
            branches.append([depth, not node.startswith("Test")])
        elif node in ("true case", "false case"):
            branches.append([depth - 2, True])
        elif node.startswith("Branch: Kill"):
            steps[function].append(("discard", line, False))
        elif node.startswith("Branch: Return"):
            left |= any(inside for _, inside in branches)
        elif node.startswith("Function Call: ") or _DERIVATIVE.match(node):
            step = node.split()[2] if node.startswith("Function") else "derivative"
            steps[function].append((step, line, left or any(inside for _, inside in branches)))

    def run(function, in_branch):
        for step, line, inside in steps[function]:
            if step in ("discard", "derivative"):
                yield step, line, in_branch or inside
            else:
                yield from run(step, in_branch or inside)

    found, discarded = [], False
    for step, line, in_branch in run("main(", False):
        discarded |= step == "discard"
        found += [int(line)] * (step == "derivative" and (in_branch or discarded))
    return found


def trees(texts, folder):
    paths = [folder / f"{number}.frag" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    result = subprocess.run([tool("glslangValidator"), "-i", *paths], check=True, **OUTPUT)
    found = result.stdout.split("Shader version:")[1:]
    assert len(found) == len(texts)
    return found


def test_no_shader_takes_a_derivative_where_its_neighbours_may_not(tmp_path):
    texts = {sources(name)[1].text: name for name in VARIANTS}
    found = dict(zip(texts.values(), map(undefined_derivatives, trees(texts, tmp_path)), strict=True))
    assert {name: lines for name, lines in found.items() if lines} == {}


def test_that_check_tells_right_from_wrong(tmp_path):
    start = """#version 330 core
        uniform sampler2D map; in vec2 uv; out vec4 color;
        vec4 look() { return texture(map, uv); }
        void cut() { if (uv.x < 0.0) discard; }
    """
    wrong = [
        "cut(); color = look();",
        "if (uv.x < 0.0) { color = look(); }",
        "if (uv.x < 0.0) { color.x = 1.0; } else { color.x = fwidth(uv.x); }",
        "if (uv.x < 0.0) { return; } color.x = dFdx(uv.x);",
        "for (int i = 0; i < int(uv.x); i++) { color += look(); }",
        "color = uv.x < 0.0 ? look() : vec4(0.0);",
        "color.x = float(uv.x < 0.0 && look().x < 0.5);",
    ]
    right = [
        "color = look(); cut();",
        "if (look().a < 0.5) { discard; } color = textureLod(map, uv, 0.0);",
        "if (uv.x < 0.0) { color.x = 1.0; } color += look();",
    ]
    texts = [f"{start}void main() {{ {body} }}" for body in wrong + right]
    found = [bool(undefined_derivatives(tree)) for tree in trees(texts, tmp_path)]
    assert found == [True] * len(wrong) + [False] * len(right)


def samplers_in_use():
    """The name of each sampler of the current program, and the texture that is bound for it."""
    bindings = {
        gl.GL_TEXTURE_BINDING_2D: (gl.GL_SAMPLER_2D,),
        gl.GL_TEXTURE_BINDING_3D: (gl.GL_SAMPLER_3D,),
        gl.GL_TEXTURE_BINDING_2D_ARRAY: (gl.GL_SAMPLER_2D_ARRAY, gl.GL_SAMPLER_2D_ARRAY_SHADOW),
        gl.GL_TEXTURE_BINDING_CUBE_MAP: (gl.GL_SAMPLER_CUBE, gl.GL_SAMPLER_CUBE_SHADOW),
        gl.GL_TEXTURE_BINDING_BUFFER: (gl.GL_SAMPLER_BUFFER, gl.GL_UNSIGNED_INT_SAMPLER_BUFFER),
    }
    program, active = get_integer(gl.GL_CURRENT_PROGRAM), get_integer(gl.GL_ACTIVE_TEXTURE)
    count, unit, kind, name = gl.GLint(), gl.GLint(), gl.GLenum(), ctypes.create_string_buffer(99)
    gl.glGetProgramiv(program, gl.GL_ACTIVE_UNIFORMS, count)
    for index in range(count.value):
        gl.glGetActiveUniform(program, index, len(name), None, gl.GLint(), kind, name)
        for binding in (binding for binding, kinds in bindings.items() if kind.value in kinds):
            gl.glGetUniformiv(program, gl.glGetUniformLocation(program, name), unit)
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit.value)
            yield name.value.decode(), get_integer(binding)
    gl.glActiveTexture(active)


@pytest.mark.parametrize("terrain", ["void", "flat"])
def test_every_sampler_has_a_texture_at_every_draw(new_game, tmp_path, monkeypatch, terrain):
    seen = set()

    def watched(draw):
        return lambda *arguments: (seen.update(samplers_in_use()), draw(*arguments))

    game = new_game(terrain=terrain, quality="low")
    for name in ("Arrays", "ArraysInstanced", "Elements", "ElementsInstanced", "ElementsBaseVertex"):
        monkeypatch.setattr(gl, f"glDraw{name}", watched(getattr(gl, f"glDraw{name}")))
    monkeypatch.setattr(gl, "glMultiDrawElementsBaseVertex", watched(gl.glMultiDrawElementsBaseVertex))
    lab = Lab(game, tmp_path)
    for size in (0.1, 2):
        lab.world.resource(Particles).burst(AIR, count=5, size=size, soft=size > 1)
    lab.next_frame()
    posed = lab.place(skinned(square(), {}))
    lab.look()
    lab.world.despawn(posed)
    mapped = model(alphaMode="BLEND", lit=True)
    mapped.document.materials[0].emissiveTexture = gltf.TextureInfo(index=texture(mapped, [[(9, 9, 9)]]))
    lab.place(mapped)
    lab.spawn(Light(), Transform(AIR + 1))
    if terrain == "flat":
        lab.fill((7, 99, 6), (7, 99, 6), "water")
        PIL.Image.new("RGB", (2, 2)).save(tmp_path / "sky.png")
        lab.world.resource(Sky).skybox = (tmp_path / "sky.png",) * 6
    for quality in ("low", "high"):
        lab.set_quality(quality)
        lab.next_frame()
        lab.look()
    assert {"palette", "morphs", "block_textures", "shadow_map", "normal_map"} <= {name for name, _ in seen}
    assert {name for name, bound in seen if not bound} == set()
