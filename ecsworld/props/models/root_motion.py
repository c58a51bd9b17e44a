"""Finds a clip's root motion, and makes the pins that cancel it, so that the clip plays in place.

The hips are pinned only along their direction of travel, so they still bob and sway, and their speed may vary.
"""

from typing import NamedTuple

import numpy as np

from ecsworld.gltf import is_skinned
from ecsworld.gltf.model import Channel, ChannelPath, Clip, Model
from ecsworld.gltf.transforms import compose
from ecsworld.maths import Array
from ecsworld.physics.matrices import FIELDS, POSITION
from ecsworld.props.models.posing import PIN_SIZE

_MIN_TRAVEL = 1e-3
"""As a fraction of the model's size."""
_STRIDE = 0.1
"""A node that travels this fraction of the model's size is pinned at its rest position. Any other is pinned where the
clip starts it.
"""


class _Travel(NamedTuple):
    node: int
    to_model: Array
    """From its parent's space, as the clip starts."""
    track: Array
    """Its position keyframes, rotated into the model's space."""
    horizontal: Array
    """From the first keyframe to the last, without the vertical part."""


def may_have_root_motion(clip: Clip) -> bool:
    """A quick test: whether any node ends the clip away from where it began."""
    tracks = (_keys(channel) for channel in clip.channels if channel.path == "translation")
    return any(not np.allclose(keys[0], keys[-1], rtol=0, atol=1e-6) for keys in tracks)


def pins_for(model: Model, clip: Clip, size: float, up: int, looping: bool) -> Array:
    """The pins that cancel a clip's root motion, in order; none unless most of the model travels. up is an axis."""
    travels = _travels(model, clip, size * _MIN_TRAVEL, up)
    if not travels:
        return np.zeros((0, PIN_SIZE))
    shares = _vertex_shares(model)
    # Siblings weigh less than their ancestor, and parents come first, so this is the topmost of the heaviest.
    top = max(travels, key=lambda travel: shares[travel.node])
    trunk = [travel for travel in travels if travel is top or shares[travel.node] > 0.5]
    # Legs and IK targets that are not descendants of the hips are keyframed to keep up with them.
    pairs: list[tuple[_Travel, _Travel]] = []
    carried, followers = shares[top.node], set[int]()
    for travel in travels:
        above = _ancestry(model, travel.node)
        leaders = [each for each in trunk if each.node not in above]
        direction = sum((each.horizontal for each in leaders), np.zeros(3))
        keeps_up = np.linalg.norm(travel.horizontal - direction) < np.linalg.norm(direction) / 2
        if keeps_up and shares[travel.node] <= 0.5 and travel is not top and followers.isdisjoint(above):
            followers.add(travel.node)
            carried += shares[travel.node] * (top.node not in above)
            pairs += [(leader, travel) for leader in leaders]
    if carried <= 0.5:
        return np.zeros((0, PIN_SIZE))
    pairs += [(travel, travel) for travel in trunk]
    return np.array([_pin(model, leader, follower, size, looping) for leader, follower in pairs])


def _pin(model: Model, leader: _Travel, follower: _Travel, size: float, looping: bool) -> tuple[float, ...]:
    length = np.linalg.norm(leader.horizontal)
    direction = leader.horizontal / length
    origin = leader.to_model @ model.nodes[leader.node].translation if length > size * _STRIDE else leader.track[0]
    # A loop up a flight of stairs would jump down as well as back. A clip that ends lying down must get there.
    correction = (leader.track[-1] - leader.track[0]) / length if looping else direction
    fields = (each.node * FIELDS + POSITION for each in (leader, follower))
    return *fields, direction @ origin, *direction @ leader.to_model, *np.linalg.pinv(follower.to_model) @ correction


def _travels(model: Model, clip: Clip, min_distance: float, up: int) -> list[_Travel]:
    """The nodes that end the clip somewhere else, parents first."""
    starts = {(channel.node, channel.path): _keys(channel)[0] for channel in clip.channels}
    found = []
    for channel in sorted(clip.channels, key=lambda channel: channel.node):
        keys = _keys(channel).astype(np.float64)
        if channel.path != "translation" or (keys[0] == keys[-1]).all():
            continue
        to_model = _basis(model, model.nodes[channel.node].parent, starts)
        track = keys @ to_model.T
        horizontal = (track[-1] - track[0]) * (np.arange(3) != up)
        # A sway whose last keyframe falls short of its first is not travel.
        if np.linalg.norm(horizontal) > min_distance and horizontal @ horizontal > np.ptp(track @ horizontal) / 2:
            found.append(_Travel(channel.node, to_model, track, horizontal))
    return found


def _basis(model: Model, node: int, starts: dict[tuple[int, ChannelPath], Array]) -> Array:
    """A node's rotation and scale in the model's space, as a clip starts."""
    basis = np.identity(3)
    for member in _ancestry(model, node):
        rotation = starts.get((member, "rotation"), model.nodes[member].rotation)
        scale = starts.get((member, "scale"), model.nodes[member].scale)
        basis = compose(np.zeros((1, 3)), rotation[None], scale[None])[0, :3, :3] @ basis
    return basis


def _vertex_shares(model: Model) -> Array:
    """The fraction of the model's vertices that each node moves. If there is a skin, unskinned meshes do not count."""
    counts = np.zeros(len(model.nodes))
    for number, node in enumerate(model.nodes):
        for geometry in model.meshes[node.mesh] if node.mesh is not None else ():
            if not model.skins:
                counts[number] += len(geometry.positions)
            elif is_skinned(node, geometry):
                assert node.skin is not None and geometry.joints is not None and geometry.weights is not None
                joints = model.skins[node.skin].joints[geometry.joints.ravel()]
                counts += np.bincount(joints, geometry.weights.ravel(), len(counts))
    counts /= max(counts.sum(), 1)
    for number in reversed(range(len(counts))):
        if (parent := model.nodes[number].parent) >= 0:
            counts[parent] += counts[number]
    return counts.round(6)


def _ancestry(model: Model, node: int) -> list[int]:
    chain = []
    while node >= 0:
        chain.append(node)
        node = model.nodes[node].parent
    return chain


def _keys(channel: Channel) -> Array:
    return channel.values[:, 1] if channel.interpolation == "CUBICSPLINE" else channel.values
