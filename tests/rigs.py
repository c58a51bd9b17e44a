"""Small models with bones and morph targets."""

import math

import numpy as np
from gltf_fixtures import Builder


def turn(axis, degrees):
    """As glTF writes it."""
    half = math.radians(degrees) / 2
    return [*(np.identity(3)["xyz".index(axis)] * math.sin(half)).tolist(), math.cos(half)]


def clip(b, name, *channels):
    """One clip, from the arguments of Builder.clip for each of its channels."""
    first = len(b.document.animations)
    for channel in channels:
        b.clip(*channel)
    whole, *others = b.document.animations[first:]
    for number, other in enumerate(others, 1):
        other.channels[0].sampler = number
        whole.channels += other.channels
        whole.samplers += other.samplers
    whole.name, b.document.animations[first + 1 :] = name, []


def bind(b, pieces, inverse_binds=None, **fields):
    """One skinned primitive. pieces has each bone's triangles."""
    points = [np.reshape(triangles, (-1, 3)) for triangles in pieces.values()]
    joints = [(joint, 0, 0, 0) for joint, piece in enumerate(points) for _ in piece]
    bound = {"JOINTS_0": b.accessor(joints, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * len(joints)}
    mesh = b.mesh(POSITION=np.concatenate(points), **bound, **fields)
    return b.node(mesh=mesh, skin=b.skin(list(pieces), inverse_binds))


def moved_by(kind, triangles, still=(), **fields):
    """A model whose node 0, "mover", carries triangles as its mesh or as a bone. Those in still stay."""
    b = Builder()
    mover = b.node(name="mover", **fields)
    if kind == "bone":
        bind(b, {mover: triangles, b.node(): still} if len(still) else {mover: triangles})
    else:
        b.document.nodes[mover].mesh = b.mesh(POSITION=np.reshape(triangles, (-1, 3)))
        if len(still):
            b.show(POSITION=np.reshape(still, (-1, 3)))
    return b


def morphing(triangles, target):
    """Its node 0 has one morph target, which takes the triangles to those given."""
    b, points = Builder(), np.reshape(triangles, (-1, 3))
    b.show(POSITION=points, targets=[{"POSITION": b.accessor(np.reshape(target, (-1, 3)) - points)}])
    return b
