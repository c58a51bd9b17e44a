"""A game that a file's tests share, simple models to put in it, and pictures that can be asked about a place."""

import itertools
import math
from dataclasses import dataclass

import numpy as np
import PIL.Image
import pygltflib as gltf
import pytest
from gltf_fixtures import Builder, encoded
from support import frame

from ecsworld import Daytime, Hud, Props, Time, Vec3
from ecsworld.components import Camera, Player, Prop, Transform
from ecsworld.core.settings import Settings
from ecsworld.core.sky import Sky
from ecsworld.core.view import View
from ecsworld.images import to_linear
from ecsworld.maths import angles_towards, heading
from ecsworld.testing import Game

RED, GREEN, BLUE = range(3)
GROUND = 64
AIR = np.array([8.0, 100.0, 8.0])
"""A place well above the ground, and in the middle of a chunk."""
LEVEL = 0.5
"""The brightness of the primary colours here. It is low enough that tone mapping leaves it alone."""
COLORS = {"red": (LEVEL, 0, 0), "green": (0, LEVEL, 0), "blue": (0, 0, LEVEL), "black": (0, 0, 0), "grey": (0.3,) * 3}
FACING = {
    "+z": ((1, 0, 0), (0, 1, 0)),
    "-z": ((-1, 0, 0), (0, 1, 0)),
    "+x": ((0, 0, -1), (0, 1, 0)),
    "-x": ((0, 0, 1), (0, 1, 0)),
    "+y": ((1, 0, 0), (0, 0, -1)),
    "-y": ((1, 0, 0), (0, 0, 1)),
}
"""What is to the right and up, on a square that faces each way."""
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def square(middle=(0, 0, 0), size=1, facing="+z"):
    """The arguments of Builder.mesh. size may be a width and a height."""
    axes = np.array(FACING[facing])
    return {
        "POSITION": (_CORNERS * size) @ axes + middle,
        "NORMAL": np.array([np.cross(*axes)] * 4),
        "TEXCOORD_0": _CORNERS * (1, -1) + 0.5,
        "indices": np.array([0, 1, 2, 0, 2, 3]),
    }


def joined(*squares):
    whole = {name: np.concatenate([part[name] for part in squares]) for name in squares[0]}
    return whole | {"indices": np.concatenate([part["indices"] + 4 * n for n, part in enumerate(squares)])}


def cube(middle=(0, 0, 0), size=1):
    return joined(*(square(np.cross(*axes) * size / 2 + middle, size, way) for way, axes in FACING.items()))


def paint(b, color="grey", alpha=1.0, *, lit=False, metallic=0.0, roughness=1.0, image=None, **fields):
    """A material; unlit unless told otherwise, so that its colour on the screen is known."""
    pbr = gltf.PbrMetallicRoughness(
        baseColorFactor=[*COLORS.get(color, color), alpha],
        metallicFactor=metallic,
        roughnessFactor=roughness,
        baseColorTexture=None if image is None else gltf.TextureInfo(index=texture(b, image)),
    )
    extensions = fields.pop("extensions", {}) | ({} if lit else {"KHR_materials_unlit": {}})
    return b.material(pbrMetallicRoughness=pbr, extensions=extensions, **fields)


def texture(b, rows):
    """From rows of 8-bit texels, unfiltered."""
    b.document.samplers.append(gltf.Sampler(magFilter=gltf.NEAREST, minFilter=gltf.NEAREST))
    return b.texture(encoded(PIL.Image.fromarray(np.array(rows, np.uint8))), sampler=len(b.document.samplers) - 1)


def model(shape=None, color="red", *alpha, **material):
    """One shape, at a node called "shape"."""
    b = Builder()
    b.node(name="shape", mesh=b.mesh(**shape or square(), material=paint(b, color, *alpha, **material)))
    return b


def skinned(shape, joint, color="red", **material):
    """A shape bound wholly to node 0, which has the given fields. The mesh's own node is far away, to no effect."""
    b, count = Builder(), len(shape["POSITION"])
    skin = b.skin([b.node(name="joint", **joint)])
    bound = {"JOINTS_0": b.accessor([(0, 0, 0, 0)] * count, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * count}
    b.node(mesh=b.mesh(**shape, **bound, material=paint(b, color, **material)), skin=skin, translation=[0, 50, 0])
    return b


def sun_at(hours, tilt=0):
    """Towards the sun, which rises in the east at 6:00 and leans south."""
    angle, tilt = math.radians((hours - 6) * 15), math.radians(tilt)
    return np.array([math.cos(angle), math.sin(angle) * math.cos(tilt), math.sin(angle) * math.sin(tilt)])


@dataclass
class Picture:
    pixels: np.ndarray
    eye: np.ndarray
    to_clip: np.ndarray

    @classmethod
    def of(cls, game, take=Game.screenshot):
        pixels, view = take(game), game.world.resource(View)
        return cls(pixels, np.array(view.eye), np.array(view.view_projection))

    @property
    def light(self):
        return to_linear(self.pixels / 255)

    def pixel(self, point):
        """The row and column that show a point."""
        x, y, _, w = self.to_clip @ (*(point - self.eye), 1)
        assert abs(x) < w and abs(y) < w, f"{point} is out of the picture"
        height, width, _ = self.pixels.shape
        return int((1 - y / w) / 2 * height), int((1 + x / w) / 2 * width)

    def at(self, point, reach=0):
        """The linear colour where a point is shown."""
        row, column = self.pixel(point)
        patch = self.pixels[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1]
        return to_linear(patch / 255).mean(axis=(0, 1))

    def brightness(self, point, reach=1):
        return self.at(point, reach).mean()

    def name_at(self, point):
        """Which of COLORS is there, if any."""
        return next((name for name, color in COLORS.items() if np.allclose(self.at(point), color, atol=0.03)), None)

    def where(self, name):
        """Which pixels are of one of COLORS."""
        return (np.abs(self.light - COLORS[name]) < 0.03).all(axis=-1)

    def difference(self, other):
        """For each pixel, in steps of 1/255."""
        return np.abs(self.pixels.astype(int) - other.pixels).max(axis=-1)


class Lab:
    """Flat ground under a stopped noon sun that is straight overhead. Whatever is done through it is undone."""

    _numbers = itertools.count()

    def __init__(self, game, folder):
        self.game, self.world, self.folder = game, game.world, folder
        self.props, self.clock = self.world.resource(Props), self.world.resource(Daytime)
        self._entities, self._filled = [], []
        self.clock.hours, self.clock.day_length, self.clock.sun_tilt = 12, 0, 0
        self.world.resource(Time).elapsed = 0.0
        self.world.resource(Sky).skybox = None
        self.world.resource(Hud).messages.clear()
        self.world.resource(Hud).visible = False
        self.world.get(game.player, Player).flying = True
        game.teleport((0, 200, 0))
        self.set_quality("low")
        self._lens, self._camera = Camera(), Transform()
        self.spawn(self._lens, self._camera)
        self.aim(AIR + Vec3(0, 0, 4), AIR)

    def set_quality(self, name):
        self.world.resource(Settings).quality = name

    def spawn(self, *components):
        self._entities.append(self.world.spawn(*components))
        return self._entities[-1]

    def write(self, builder):
        return builder.write(self.folder / f"model{next(self._numbers)}.glb")

    def place(self, source, position=AIR, *components, **transform):
        """A prop, from a Builder or a path."""
        path = self.write(source) if isinstance(source, Builder) else source
        return self.spawn(Prop(path), Transform(position, **transform), *components)

    def fill(self, low, high, block):
        self._filled.append((low, high))
        self.game.voxels.fill(low, high, block)

    def room(self, low, high, block="plaster"):
        """Walls all round the given cells."""
        self.fill(tuple(np.subtract(low, 1)), tuple(np.add(high, 1)), block)
        self.fill(low, high, "air")

    def aim(self, eye, target, field_of_view=70):
        self._camera.position = eye
        self._camera.rotation = heading(*angles_towards(Vec3(*eye), Vec3(*target)))
        self._lens.field_of_view = field_of_view

    def look(self, *aim):
        """With no arguments, from where it last looked; at first, that is at AIR from 4 blocks south."""
        if aim:
            self.aim(*aim)
        return Picture.of(self.game)

    def next_frame(self):
        """As play draws it, with its budgets and tolerances."""
        return Picture.of(self.game, frame)

    def look_down(self, spot, height):
        """With north at the top."""
        return self.look(np.add(spot, (0, height, 1e-4)), spot)

    def undo(self):
        for entity in self._entities:
            self.world.despawn(entity)
        for (left, bottom, back), (right, top, front) in self._filled:
            for low, high, block in ((0, GROUND - 2, "stone"), (GROUND - 1, GROUND - 1, "grass"), (GROUND, 255, "air")):
                if max(low, bottom) <= min(high, top):
                    self.game.voxels.fill((left, max(low, bottom), back), (right, min(high, top), front), block)


def lab_fixtures(**options):
    """The fixtures shared_game and lab. Every new Game compiles its shaders again."""

    @pytest.fixture(scope="module")
    def shared_game():
        with Game(**{"terrain": "flat", "radius": 2, "size": (128, 96), **options}) as game:
            yield game

    @pytest.fixture
    def lab(shared_game, tmp_path):
        lab = Lab(shared_game, tmp_path)
        yield lab
        lab.undo()

    return shared_game, lab
