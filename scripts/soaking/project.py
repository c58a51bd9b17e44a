"""The scene, model and plugin that are played, and written again as a user would."""

import shutil
from pathlib import Path

from ecsworld.scene.demo import BUNDLED

MODELS = ("well", "cart", "windmill")

_PROPS = """
[[props]]
name = "changing"
model = "changing.glb"
position = [-4, -4]
level_ground = true

[[props]]
name = "visitor {number}"
model = "models/{model}.glb"
position = [{x}, 4]
level_ground = true
"""

_PLUGIN = '''
from dataclasses import dataclass

import numpy as np

from ecsworld import Blocks, Commands, Hud, Input, Mesh, Passes, Started
from ecsworld.components import Prop, Transform

TABLE = np.ones(1_000_000)  # Large, so that a version that is never freed shows.


@dataclass
class Bobbing:
    seconds: float = 0.0


@dataclass
class Score:
    frames: int = 0


def place(world, _):
    for entity, _ in world.query(Bobbing):
        world.despawn(entity)
    world.spawn(Prop(Mesh.sphere(0.5 + {number} % 7 / 10)), Transform((3, 75, -8)), Bobbing())


def bob(world, dt):
    world.resource(Score).frames += 1
    for _, (bobbing, transform) in world.query(Bobbing, Transform):
        bobbing.seconds += dt
        transform.position.y = 75 + np.sin(bobbing.seconds)


def version() -> str:
    """Says which version is running."""
    return "version {number}"


def setup(app):
    app.add_component(Bobbing)
    app.add_resource(Score(), saved=True)
    app.add_system(bob)
    app.on(Started, place)
    app.resource(Blocks).add("ruby", "#c020{number:02x}")
    app.resource(Commands).add(version)
    app.resource(Input).add_action("wave", "n")
    app.resource(Passes).add_effect("tint", "void main() {{ color = vec4(scene_color(uv) * 0.99{number}, 1.0); }}")
'''


class Project:
    def __init__(self, folder: Path) -> None:
        self.scene, self.model, self.plugin = folder / "scene.toml", folder / "changing.glb", folder / "bobbing.py"
        self.world, self.other_world = folder / "soak.world", folder / "other.world"
        shutil.copytree(BUNDLED.parent / "models", folder / "models", copy_function=shutil.copyfile)
        self.write_scene(0, MODELS[0], 0)
        self.write_model(MODELS[0])
        self.write_plugin(0)

    def write_scene(self, number: int, model: str, x: int) -> None:
        text = BUNDLED.read_text(encoding="utf-8") + _PROPS.format(number=number, model=model, x=x)
        self.scene.write_text(text, encoding="utf-8")

    def write_model(self, name: str) -> None:
        shutil.copyfile(self.scene.parent / "models" / f"{name}.glb", self.model)

    def write_plugin(self, number: int) -> None:
        self.plugin.write_text(_PLUGIN.format(number=number % 256), encoding="utf-8")
