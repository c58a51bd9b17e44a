"""A plugin's own GLSL: effects, drawings, their errors, and reloading."""

import shutil
import subprocess

import numpy as np
import pygltflib as gltf
import pytest
from render_fixtures import AIR, Lab, model, texture
from support import frame, gl_objects, middle, tool, view

from ecsworld import App, EcsworldError, Hud, Passes, Time
from ecsworld.core.settings import Settings
from ecsworld.ecs.ownership import Ownership
from ecsworld.gpu.source import ShaderSource
from ecsworld.passes.program import pass_sources
from ecsworld.paths import SHADERS
from ecsworld.render import programs
from ecsworld.render.shader_files import read_glsl

INVERT = "void main() { color = vec4(1.0 - scene_color(uv), 1.0); }"
FLAT = "uniform vec3 paint; void main() { color = vec4(paint, 1.0); }"
PLACED = "in vec3 position; void main() { gl_Position = project(position); }"
WALL = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * 1.0
QUAD = [(0, 1, 2), (0, 2, 3)]
SAVED = 30
"""Ticks in which a saved file is sure to be noticed."""


def pinned(game):
    return " ".join(message.text for message in game.world.resource(Hud).messages if message.pinned)


def solid(red, green, blue):
    return f"void main() {{\n    color = vec4({red}, {green}, {blue}, 1);\n}}\n"


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_an_effect_and_a_drawing_work_at_every_quality(new_game, quality):
    game = new_game(quality=quality)
    passes = game.world.resource(Passes)
    plain = view(game, (0.5, 74, 0.5), (0.5, 64, 0.5))
    passes.add_effect("invert", INVERT)
    assert np.abs(game.screenshot().astype(int) + plain - 255).max() <= 1
    passes.enable("invert", False)
    assert (game.screenshot() == plain).all()

    passes.add_effect("depth", "void main() { color = vec4(scene_depth(uv), -scene_position(uv).y, 0, 51) / 51.0; }")
    assert np.abs(game.screenshot().astype(int) - (50, 50, 0)).max() <= 1
    passes.enable("depth", False)

    passes.add_drawing("wall", PLACED, FLAT)
    passes.set_geometry("wall", {"position": WALL[:, [0, 2, 1]] * 4}, QUAD)
    passes.set_uniforms("wall", paint="#c02040")
    passes.set_origin("wall", (0.5, 66, 0.5))
    assert middle(game.screenshot(), 2) == pytest.approx((0xC0, 0x20, 0x40), abs=8)
    passes.set_origin("wall", (0.5, 63, 0.5))
    assert (game.screenshot() == plain).all()


def test_effects_run_in_order_once_a_frame_and_under_the_hud(new_game):
    def setup(app):
        passes = app.resource(Passes)
        passes.add_effect("halve", "void main() { color = vec4(scene_color(uv) * 0.5, 1.0); }")
        passes.add_effect("swap", "void main() { color = scene_color(uv).bgrr; }")
        passes.add_effect("first", solid(0.8, 0.4, 0), order=-1)

    game = new_game(plugins=[setup], size=(320, 180))
    assert (game.screenshot() == (0, 51, 102)).all()
    shown = frame(game)
    assert tuple(shown[0, -1]) == (0, 51, 102)
    assert shown[88:92, 158:162].max() > 240


def test_uniforms_of_every_kind_arrive(game, tmp_path):
    passes = game.world.resource(Passes)
    code = """#version 330 core
    uniform float time;  // Déjà given.
    uniform int count; uniform bool on; uniform uint bits;
    uniform mat2 turn; uniform vec2 spots[4]; uniform float unused;
    uniform sampler2D picture;
    void main() {
        vec3 left = vec3(time * 60.0, resolution.x, float(count) + float(on) + float(bits));
        vec3 right = vec3((turn * vec2(1, 0)).y, spots[1].y, texture(picture, vec2(0.25)).b * 255.0);
        color = vec4(uv.x < 0.5 ? left : right, 255) / 255.0;
    }"""
    passes.add_effect("all", code)
    picture = np.full((2, 2, 3), 77, np.uint8)
    passes.set_uniforms("all", count=5, on=True, bits=10, turn=[(1, 2), (3, 4)], spots=[(5, 6), (7, 8)], unused=1)
    passes.set_uniforms("all", picture=picture)
    game.tick(9)
    pixels = game.screenshot()
    assert (tuple(pixels[0, 0]), tuple(pixels[0, -1])) == ((10, 32, 16), (3, 8, 77))


def test_a_picture_keeps_its_mipmaps_after_a_prop_with_maps_is_drawn(game, tmp_path):
    lab, passes = Lab(game, tmp_path), game.world.resource(Passes)
    code = "uniform sampler2D stripes; void main() { color = textureLod(stripes, vec2(0.25), 1.0); }"
    passes.add_effect("stripes", code)
    passes.set_uniforms("stripes", stripes=np.uint8([[(0, 0, 0), (255, 255, 255)]]))
    mapped = model(lit=True)
    mapped.document.materials[0].emissiveTexture = gltf.TextureInfo(index=texture(mapped, [[(9, 9, 9)]]))
    lab.place(mapped, AIR)
    assert np.abs(lab.look().pixels - 127.5).max() < 1  # Without its mipmaps it would be black.


def test_a_drawing_is_instanced_blended_and_exact_far_from_the_origin(new_game):
    def picture(x):
        passes.set_origin("panes", (x, 70, -4))
        return view(game, (x, 70, 0), (x, 70, -4))

    game = new_game(terrain="void")
    passes = game.world.resource(Passes)
    vertex = "in vec3 position; in float shift; void main() { gl_Position = project(position + vec3(shift, 0, 0)); }"
    passes.add_drawing("panes", vertex, "void main() { color = vec4(0, 0, 0, 0.5); }", blend="alpha")
    sky = picture(0).astype(float)
    passes.set_geometry("panes", {"position": WALL}, QUAD, instances={"shift": [-2, 2]})
    near = picture(0)
    assert (near[9, 16] == sky[9, 16]).all()
    for x in (9, 22):
        assert near[9, x] / sky[9, x] == pytest.approx([0.5 ** (1 / 2.2)] * 3, abs=0.02)
    assert np.abs(picture(4096 * 5000).astype(int) - near).max() <= 1


def test_an_error_in_a_string_names_the_plugin_and_its_line(new_game, tmp_path):
    plugin = tmp_path / "shady.py"
    plugin.write_text(
        "from ecsworld import Passes\n"
        'CODE = """\\\nvoid main() {\n    color = nonsense;\n}\n"""\n'
        'def setup(app):\n    app.resource(Passes).add_effect("bad", CODE)\n'
    )
    with pytest.raises(EcsworldError, match=r"'bad' of the plugin 'shady'.*shady\.py:4: .*nonsense"):
        new_game(plugins=[plugin]).tick()


def test_in_play_an_error_is_on_screen_until_the_file_is_mended(game, tmp_path, caplog):
    shader, shared = tmp_path / "paint.frag", tmp_path / "shared.glsl"
    shader.write_text('// One.\n#include "shared.glsl"\nvoid main() { color = paint(); }\n')
    game.world.resource(Time).lockstep = False
    game.world.resource(Passes).add_effect("paint", shader)
    game.tick()
    assert f"{shader}:2: There is no shader file {shared}" in pinned(game)

    def save(text, encoding="utf-8"):
        shared.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        game.tick(SAVED)
        return tuple(game.screenshot()[0, 0])

    assert save('#include "shared.glsl"\nvec4 paint() { return vec4(1, 0, 0, 1); }', "utf-16") == (255, 0, 0)
    assert pinned(game) == ""
    assert save("\n\nvec4 paint() { return vec4(0, 1, 0, 1) }\n") == (255, 0, 0)
    assert f"{shared}:3: " in pinned(game) and "last good" in pinned(game)
    assert save("vec4 paint() { return vec4(0, 0, 1, 1); }", "utf-8-sig") == (0, 0, 255)
    assert pinned(game) == ""
    assert len(caplog.records) == 2


def test_built_in_shaders_reload_with_their_includes(new_game, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(
        programs, "SHADERS", shutil.copytree(SHADERS, tmp_path / "shaders", copy_function=shutil.copyfile)
    )
    game, tone = new_game(terrain="void"), tmp_path / "shaders" / "tone.glsl"
    game.tick()
    tone.write_text("vec3 finish(vec3 color) { return vec3(1, 0, 1); }")
    game.tick(SAVED)
    assert (game.screenshot() == (255, 0, 255)).all()
    tone.write_text("\nvec3 finish(vec3 color) { return oops; }")
    game.tick(SAVED)
    assert (game.screenshot() == (255, 0, 255)).all()
    assert f"{tone}:2: " in pinned(game)
    game.world.resource(Settings).quality = "medium"
    assert game.screenshot()[0, 0, 1] > 50, "A program that is first needed now is built as it was at the start."
    tone.write_text("vec3 finish(vec3 color) { return vec3(0, 1, 0); }")
    game.tick(SAVED)
    assert (game.screenshot() == (0, 255, 0)).all() and pinned(game) == ""


def test_a_plugin_that_goes_leaves_nothing_and_one_that_comes_back_broken_keeps_its_shader(new_game, caplog):
    def version(effect):
        def setup(app):
            passes = app.resource(Passes)
            passes.add_effect("paint", effect)
            passes.add_drawing("wall", PLACED, "uniform sampler2D t; void main() { color = texture(t, vec2(0)); }")
            passes.set_geometry("wall", {"position": WALL}, QUAD)
            passes.set_uniforms("wall", t=np.zeros((4, 4, 3)))

        return setup

    apps = []
    game = new_game(plugins=[apps.append])
    (app,) = apps
    plain, before = game.screenshot(), gl_objects()
    app.add_plugin(version(solid(0, 1, 0)), "painter")
    game.tick()
    assert gl_objects() != before
    app.remove_plugin("painter")
    app.add_plugin(version("void main() { oops; }"), "painter")
    assert (game.screenshot() == (0, 255, 0)).all() and "'painter'" in pinned(game)
    app.remove_plugin("painter")
    assert np.abs(game.screenshot().astype(int) - plain).max() < 4
    assert gl_objects() == before and pinned(game) == ""


def test_what_does_not_fit_the_shader_is_named(game):
    passes = game.world.resource(Passes)
    mistakes = [
        (lambda name: passes.set_uniforms(name, pain=1), "no uniform called 'pain'. Did you mean 'paint'"),
        (lambda name: passes.set_uniforms(name, paint=(1, 2)), "takes 3 numbers, and was given 2"),
        (lambda name: passes.set_geometry(name, {"positions": WALL[:3]}), "no array for the input 'position'"),
    ]
    for number, (mistake, said) in enumerate(mistakes):
        passes.add_drawing(name := f"wall{number}", PLACED, FLAT)
        passes.set_geometry(name, {"position": WALL}, QUAD)
        mistake(name)
        with pytest.raises(EcsworldError, match=said):
            game.tick()
        passes.enable(name, False)
    vertex = "out vec2 lost; void main() { lost = vec2(time); gl_Position = vec4(0); }"
    passes.add_drawing("apart", vertex, "in vec3 lost; void main() { color = vec4(lost, 1); }")
    with pytest.raises(EcsworldError, match=r"test_passes.py:\d+: .*lost"):
        game.tick()


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda passes: passes.add_effect("wall", FLAT), "already exists"),
        (lambda passes: passes.add_effect("a", "test_pases.py"), "no shader file.*Did you mean 'test_passes.py'"),
        (lambda passes: passes.add_effect("a", 3), "GLSL in a string"),
        (lambda passes: passes.add_drawing("a", PLACED, FLAT, blend="over"), "one of solid, alpha, add"),
        (lambda passes: passes.enable("wal"), "Did you mean 'wall'"),
        (lambda passes: passes.set_uniforms("wall", paint=float("nan")), "must be finite"),
        (lambda passes: passes.set_uniforms("wall", paint=None), "array of numbers"),
        (lambda passes: passes.set_geometry("wall", WALL), "arrays by name"),
        (lambda passes: passes.set_geometry("wall", {"position": WALL}), "3 at a time"),
        (lambda passes: passes.set_geometry("wall", {"position": WALL}, [0, 1, 4]), "from 0 to 3"),
        (lambda passes: passes.set_geometry("wall", {"a": WALL, "b": [1]}), "a has 4, b has 1"),
        (lambda passes: passes.set_geometry("flat", 3), "is an effect"),
    ],
)
def test_a_bad_call_is_refused_at_once_with_no_opengl(call, said):
    passes = Passes(App().resource(Ownership))
    passes.add_drawing("wall", PLACED, FLAT)
    passes.add_effect("flat", FLAT)
    with pytest.raises(EcsworldError, match=said):
        call(passes)


@pytest.mark.parametrize(
    "log", ["0:2(7): error: bad", "0(2) : error C1008: bad", "WARNING: 0:1: odd\nERROR: 0:2: bad\nERROR: 1 errors."]
)
def test_each_drivers_line_numbers_are_understood(log):
    assert ShaderSource("", ["a:5", "b:9"]).explain(log) == "b:9: bad"


def test_what_wraps_a_plugins_shaders_is_glsl_330(tmp_path):
    passes = Passes(Ownership())
    passes.add_effect("invert", INVERT)
    for blend in ("solid", "alpha", "add"):
        passes.add_drawing(blend, PLACED, FLAT, blend=blend, fog=blend != "add")
    paths = tmp_path / "shader.vert", tmp_path / "shader.frag"
    for spec in passes._listed().values():
        for path, source in zip(paths, pass_sources(spec, spec.blend == "alpha", read_glsl), strict=True):
            path.write_text(source.text)
        result = subprocess.run([tool("glslangValidator"), "-l", *paths], capture_output=True, text=True, check=False)
        assert result.returncode == 0 and "WARNING" not in result.stdout, result.stdout
