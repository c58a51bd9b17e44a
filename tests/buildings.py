"""Buildings for the tests of light. Each is centred on x and z, with its floor at y = 0."""

import numpy as np

from ecsworld import Mesh

HALF, HEIGHT = 3.0, 3.4
"""Of the room inside."""


def wall_boxes(thickness, openings=False):
    """The low and high corners of four walls and a roof. The door is to the south, and the window to the east."""
    out = HALF + thickness
    boxes = [
        ((-out, HEIGHT, -out), (out, HEIGHT + thickness, out)),
        ((-out, 0, -out), (out, HEIGHT, -HALF)),
        ((-out, 0, -HALF), (-HALF, HEIGHT, HALF)),
    ]
    if not openings:
        return [*boxes, ((-out, 0, HALF), (out, HEIGHT, out)), ((HALF, 0, -HALF), (out, HEIGHT, HALF))]
    return [
        *boxes,
        ((-out, 0, HALF), (-0.6, HEIGHT, out)),
        ((0.6, 0, HALF), (out, HEIGHT, out)),
        ((-0.6, 2.2, HALF), (0.6, HEIGHT, out)),
        ((HALF, 0, -HALF), (out, HEIGHT, -0.4)),
        ((HALF, 0, 0.4), (out, HEIGHT, HALF)),
        ((HALF, 0, -0.4), (out, 1.2, 0.4)),
        ((HALF, 2, -0.4), (out, HEIGHT, 0.4)),
    ]


def joined(boxes):
    """One mesh of boxes. One with no thickness is a plane."""
    unit = Mesh.box()
    corners = unit.positions[unit.indices.ravel()] + 0.5
    return Mesh(np.concatenate([low + corners * np.subtract(high, low) for low, high in boxes]))


def house(thickness=0.3, openings=False):
    return joined(wall_boxes(thickness, openings))
