"""A post-processing effect: the world as ink and watercolour. N switches it off and on.

Run it with: ecsworld play --plugin examples/ink.py
"""

from dataclasses import dataclass

from ecsworld import App, Input, Passes, World

INK = """
uniform vec3 ink, paper;
uniform float strength;

void main() {
    // On a flat surface 1 / depth changes evenly, so where it bends there is an edge.
    vec2 pen = vec2(max(round(resolution.y / 720.0), 1.0)) / resolution, across = vec2(pen.x, 0), up = vec2(0, pen.y);
    float depth = scene_depth(uv);
    float bend = abs(depth / scene_depth(uv + across) + depth / scene_depth(uv - across) - 2.0)
               + abs(depth / scene_depth(uv + up) + depth / scene_depth(uv - up) - 2.0);
    float line = smoothstep(0.6, 1.6, bend / pen.y) * exp(-depth / 90.0) * pow(1.0 - scene_far(uv), 4.0);

    vec3 wash = paper * pow(scene_color(uv), vec3(0.62));
    float margin = smoothstep(0.40, 0.52, pow(length(pow(abs(uv - 0.5), vec2(3))), 1.0 / 3.0));
    vec3 drawn = mix(mix(wash, ink, line * 0.85), paper, margin);
    color = vec4(mix(scene_color(uv), drawn, strength), 1.0);
}
"""


@dataclass
class Ink:
    on: bool = True
    strength: float = 1.0


def fade(world: World, dt: float) -> None:
    ink = world.resource(Ink)
    ink.on ^= world.resource(Input).pressed("ink")
    ink.strength = min(max(ink.strength + (3 if ink.on else -3) * dt, 0.0), 1.0)
    world.resource(Passes).set_uniforms("ink", strength=ink.strength)
    world.resource(Passes).enable("ink", ink.strength > 0)


def setup(app: App) -> None:
    app.resource(Passes).add_effect("ink", INK)
    app.resource(Passes).set_uniforms("ink", ink="#2b2230", paper="#fbf3e0", strength=1)
    app.resource(Input).add_action("ink", "n")
    app.add_resource(Ink())
    app.add_system(fade)
