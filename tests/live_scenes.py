"""Scenes on disk that change under a running game."""

import itertools
import tomllib

import numpy as np
import pygltflib as gltf
from gltf_fixtures import Builder

from ecsworld import Hud, Props
from ecsworld.components import Transform

RED, GREEN, BLUE = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1)
_QUADS = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


def box(path, color=RED, size=(1, 1, 1), texture=None):
    """An unlit box that stands on its origin."""
    b = Builder()
    corners = np.array(list(itertools.product((-0.5, 0.5), (0, 1), (-0.5, 0.5)))) * size
    pbr = gltf.PbrMetallicRoughness(baseColorFactor=list(color))
    if texture is not None:
        pbr = gltf.PbrMetallicRoughness(baseColorTexture=gltf.TextureInfo(index=b.texture(texture)))
    material = b.material(pbrMetallicRoughness=pbr, extensions={"KHR_materials_unlit": {}})
    indices = [quad[corner] for quad in _QUADS for corner in (0, 1, 2, 0, 2, 3)]
    b.show(POSITION=corners, TEXCOORD_0=np.zeros((8, 2)), indices=indices, material=material)
    path.parent.mkdir(parents=True, exist_ok=True)
    return b.write(path, lambda root: root.update(extensionsUsed=["KHR_materials_unlit"]))


def prop(name=None, **keys):
    """Values are TOML text."""
    table = {"model": '"box.glb"'} | ({"name": f'"{name}"'} if name else {}) | keys
    return "[[props]]\n" + "".join(f"{key} = {value}\n" for key, value in table.items()) + "\n"


class Live:
    def __init__(self, folder, new_game):
        self.folder, self.path, self._new_game = folder, folder / "scene.toml", new_game
        box(folder / "box.glb")

    def open(self, text, **options):
        if text is not None:
            self.path.write_bytes(text if isinstance(text, bytes) else text.encode())
        self.game = self._new_game(scene=self.path, **options)
        self.world = self.game.world
        self.look((0.5, 64.5, -4.5))
        return self.game

    def look(self, target):
        self.game.teleport((0.5, 64, 0.5), look_at=target)
        self.game.tick()

    def save(self, text):
        self.path.write_text(text, encoding="utf-8")
        self.wait()

    def wait(self):
        """Half of the second that a reload may take."""
        self.game.tick(30)

    def find(self, name):
        return self.world.resource(Props).find(name)

    def place(self, name):
        return tuple(round(part, 6) for part in self.world.get(self.find(name), Transform).world_matrix[3].xyz)

    def on_disk(self):
        return tomllib.loads(self.path.read_text(encoding="utf-8"))["props"]

    def said(self):
        return "\n".join(message.text for message in self.world.resource(Hud).messages)

    def pinned(self):
        return "\n".join(message.text for message in self.world.resource(Hud).messages if message.pinned)
