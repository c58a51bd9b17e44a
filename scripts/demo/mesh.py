"""Builds flat-shaded geometry from boxes, beams, prisms and turned shapes, and lays textures on it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from pyglm import glm

from demo.surfaces import Substance, Surface

Point = Sequence[float]
TEXELS = 16
"""In a metre, as on a block."""


class Vertex(NamedTuple):
    position: Point
    normal: Point
    uv: Point
    tint: Point
    joint: int


def turn(yaw: float = 0, pitch: float = 0, roll: float = 0) -> glm.dquat:
    """Degrees about z, then x, then y."""
    about_y, about_x, about_z = (
        glm.dquat(glm.dvec3(*map(math.radians, angles))) for angles in ((0, yaw, 0), (pitch, 0, 0), (0, 0, roll))
    )
    return about_y * about_x * about_z


class Mesh:
    def __init__(self) -> None:
        self.faces: dict[Substance, list[list[Vertex]]] = {}
        self.joint = 0
        """In a skinned model, the joint that carries the faces added next."""
        self._frame = glm.dmat4()

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, z: float = 0, yaw: float = 0, pitch: float = 0, roll: float = 0
    ) -> Iterator[None]:
        """Moves and turns all that is added inside the block."""
        outer = self._frame
        self._frame = outer * glm.translate(glm.dvec3(x, y, z)) * glm.mat4_cast(turn(yaw, pitch, roll))
        yield
        self._frame = outer

    def face(self, surface: Surface, corners: Sequence[Point], lit_as: Point | None = None) -> None:
        """A flat convex polygon, anticlockwise from outside. lit_as replaces its normal."""
        points = [glm.dvec3(*corner) for corner in corners]
        points = [point for i, point in enumerate(points) if glm.distance(point, points[i - 1]) > 1e-6]
        if len(points) < 3:
            return
        normal = glm.normalize(glm.cross(points[1] - points[0], points[2] - points[0]))
        right = glm.dvec3(1, 0, 0) if abs(normal.y) > 0.95 else glm.normalize(glm.dvec3(normal.z, 0, -normal.x))
        down = glm.cross(right, normal)
        if surface.substance.grained and _extent(points, down) > _extent(points, right) + 1e-6:
            right, down = down, right
        texture = surface.substance.texture
        height, width = (TEXELS, TEXELS) if texture is None else texture.shape[:2]
        facing = glm.dmat3(self._frame) * (normal if lit_as is None else glm.dvec3(*lit_as))
        self.faces.setdefault(surface.substance, []).append(
            [
                Vertex(
                    (self._frame * glm.dvec4(point, 1)).to_tuple()[:3],
                    facing.to_tuple(),
                    (glm.dot(point, right) * TEXELS / width, glm.dot(point, down) * TEXELS / height),
                    surface.tint,
                    self.joint,
                )
                for point in points
            ]
        )

    def prism(self, surface: Surface, outline: Sequence[Point], back: float, front: float, ends: bool = True) -> None:
        """A convex outline in x and y, anticlockwise from the front, drawn out along z."""
        if ends:
            self.face(surface, [(x, y, front) for x, y in outline])
            self.face(surface, [(x, y, back) for x, y in reversed(outline)])
        for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]]):
            self.face(surface, [(x0, y0, front), (x0, y0, back), (x1, y1, back), (x1, y1, front)])

    def box(self, surface: Surface, xs: Point, ys: Point, zs: Point) -> None:
        """Between two values on each axis."""
        (left, right), (low, high), (back, front) = sorted(xs), sorted(ys), sorted(zs)
        self.prism(surface, [(left, low), (right, low), (right, high), (left, high)], back, front)

    def block(self, surface: Surface, base: Point, size: Point) -> None:
        """A box by the middle of its base."""
        (x, y, z), (width, height, depth) = base, size
        self.box(surface, (x - width / 2, x + width / 2), (y, y + height), (z - depth / 2, z + depth / 2))

    def beam(self, surface: Surface, start: Point, end: Point, width: float, depth: float | None = None) -> None:
        """A bar between two points. Its depth is level, and its width at right angles to that."""
        x, y, z = (to - since for since, to in zip(start, end, strict=True))
        yaw, roll = math.degrees(math.atan2(-z, x)), math.degrees(math.atan2(y, math.hypot(x, z)))
        half = (depth or width) / 2
        with self.at(start[0], start[1], start[2], yaw=yaw, roll=roll):
            self.box(surface, (0, math.hypot(x, y, z)), (-width / 2, width / 2), (-half, half))

    def turned(self, surface: Surface, profile: Sequence[Point], sides: int = 8) -> None:
        """A profile of (radius, y), from the bottom up, swept round y. The radius is to the middle of a side."""
        for side in range(sides):
            with self.at(yaw=side * 360 / sides):
                self.side(surface, profile, sides)

    def side(self, surface: Surface, profile: Sequence[Point], sides: int) -> None:
        """The side of a turned shape that faces +z."""
        spread = math.tan(math.pi / sides)
        for (r0, y0), (r1, y1) in pairwise(profile):
            w0, w1 = r0 * spread, r1 * spread
            self.face(surface, [(-w0, y0, r0), (w0, y0, r0), (w1, y1, r1), (-w1, y1, r1)])

    def drum(self, surface: Surface, radius: float, low: float, high: float, sides: int = 8) -> None:
        reach = radius / math.cos(math.pi / sides)
        angles = [(side + 0.5) * math.tau / sides for side in range(sides)]
        with self.at(pitch=-90):
            self.prism(surface, [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles], low, high)


def _extent(points: list[glm.dvec3], axis: glm.dvec3) -> float:
    along = [glm.dot(point, axis) for point in points]
    return max(along) - min(along)
