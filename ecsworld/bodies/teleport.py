"""Moves a body at once, with no motion in between."""

from ecsworld.components import Body, Transform
from ecsworld.maths import Point, Vec3, to_position


def teleport(transform: Transform, body: Body, feet: Point) -> None:
    """The body arrives at rest."""
    transform.position = to_position(feet)
    body.velocity, body.moved, body.stepped, body.on_ground = Vec3(), Vec3(), 0.0, False
