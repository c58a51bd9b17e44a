"""Finds how a clip carries its model along, so that it can be played in place.

The hips are pinned only along the way that they travel, so their bob and sway stay, and the travel need not be even.
"""

from typing import NamedTuple

import numpy as np

from ecsworld.gltf import is_skinned
from ecsworld.gltf.model import Channel, ChannelPath, Clip, Model
from ecsworld.gltf.transforms import compose
from ecsworld.maths import Array
from ecsworld.physics.hierarchy import FIELDS, POSITION
from ecsworld.props.models.posing import PIN_SIZE

_LEAST_TRAVEL = 1e-3
"""As a part of the model's size."""
_STRIDE = 0.1
"""A node that goes this part of the model's size is pinned where it rests. Any other is pinned where it starts."""


class _Travel(NamedTuple):
    node: int
    to_model: Array
    """From its parent's space, as the clip starts."""
    track: Array
    """Its keys, turned into the model's space."""
    level: Array
    """From the first of them to the last, without the rise."""


def drifts(clip: Clip) -> bool:
    """A quick test: whether any node ends the clip away from where it began."""
    tracks = (_keys(channel) for channel in clip.channels if channel.path == "translation")
    return any(not np.allclose(keys[0], keys[-1], rtol=0, atol=1e-6) for keys in tracks)


def pins_for(model: Model, clip: Clip, size: float, up: int, looping: bool) -> Array:
    """The pins that hold it, in the order to apply them; none unless most of the model travels. up is an axis."""
    travels = _travels(model, clip, size * _LEAST_TRAVEL, up)
    if not travels:
        return np.zeros((0, PIN_SIZE))
    shares = _shares(model)
    # Siblings weigh less than their ancestor, and parents come first, so this is the topmost of the heaviest.
    top = max(travels, key=lambda travel: shares[travel.node])
    trunk = [travel for travel in travels if travel is top or shares[travel.node] > 0.5]
    # Legs and IK targets that do not hang from the hips are keyed to keep up with them.
    pairs: list[tuple[_Travel, _Travel]] = []
    carried, followers = shares[top.node], set[int]()
    for travel in travels:
        above = _lineage(model, travel.node)
        leaders = [each for each in trunk if each.node not in above]
        way = sum((each.level for each in leaders), np.zeros(3))
        keeps_up = np.linalg.norm(travel.level - way) < np.linalg.norm(way) / 2
        if keeps_up and shares[travel.node] <= 0.5 and travel is not top and followers.isdisjoint(above):
            followers.add(travel.node)
            carried += shares[travel.node] * (top.node not in above)
            pairs += [(leader, travel) for leader in leaders]
    if carried <= 0.5:
        return np.zeros((0, PIN_SIZE))
    pairs += [(travel, travel) for travel in trunk]
    return np.array([_pin(model, leader, follower, size, looping) for leader, follower in pairs])


def _pin(model: Model, leader: _Travel, follower: _Travel, size: float, looping: bool) -> tuple[float, ...]:
    length = np.linalg.norm(leader.level)
    way = leader.level / length
    home = leader.to_model @ model.nodes[leader.node].translation if length > size * _STRIDE else leader.track[0]
    # A loop up a flight of stairs would jump down as well as back. A clip that ends lying down must get there.
    back = (leader.track[-1] - leader.track[0]) / length if looping else way
    fields = (each.node * FIELDS + POSITION for each in (leader, follower))
    return *fields, way @ home, *way @ leader.to_model, *np.linalg.pinv(follower.to_model) @ back


def _travels(model: Model, clip: Clip, least: float, up: int) -> list[_Travel]:
    """The nodes that end the clip somewhere else, parents first."""
    starts = {(channel.node, channel.path): _keys(channel)[0] for channel in clip.channels}
    found = []
    for channel in sorted(clip.channels, key=lambda channel: channel.node):
        keys = _keys(channel).astype(np.float64)
        if channel.path != "translation" or (keys[0] == keys[-1]).all():
            continue
        to_model = _turn(model, model.nodes[channel.node].parent, starts)
        track = keys @ to_model.T
        level = (track[-1] - track[0]) * (np.arange(3) != up)
        # A sway whose last key falls short of its first goes nowhere.
        if np.linalg.norm(level) > least and level @ level > np.ptp(track @ level) / 2:
            found.append(_Travel(channel.node, to_model, track, level))
    return found


def _turn(model: Model, node: int, starts: dict[tuple[int, ChannelPath], Array]) -> Array:
    """A node's rotation and scale in the model's space, as a clip starts."""
    turn = np.identity(3)
    for member in _lineage(model, node):
        rotation = starts.get((member, "rotation"), model.nodes[member].rotation)
        scale = starts.get((member, "scale"), model.nodes[member].scale)
        turn = compose(np.zeros((1, 3)), rotation[None], scale[None])[0, :3, :3] @ turn
    return turn


def _shares(model: Model) -> Array:
    """The part of the model's vertices that each node moves. Where there is a skin, the rest is only its gear."""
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


def _lineage(model: Model, node: int) -> list[int]:
    line = []
    while node >= 0:
        line.append(node)
        node = model.nodes[node].parent
    return line


def _keys(channel: Channel) -> Array:
    return channel.values[:, 1] if channel.interpolation == "CUBICSPLINE" else channel.values
