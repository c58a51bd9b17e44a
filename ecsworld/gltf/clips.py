"""Reads animations as clips of validated keyframes."""

import numpy as np
import pygltflib as gltf

from ecsworld.gltf.accessors import is_usable, read_floats
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.errors import LoadError
from ecsworld.gltf.model import Channel, Clip, Doubles, Floats, Node
from ecsworld.gltf.transforms import NO_ROTATION, normalized

_TYPES = {"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3", "weights": "SCALAR"}
_MIN_KEY_GAP = 1e-6  # seconds; sampling divides by the gap between keys


class ClipReader:
    """Reads animations, with the channels that move `nodes`. `row_of` maps the file's indices to those."""

    def __init__(self, context: LoadContext, nodes: list[Node], row_of: dict[int, int]) -> None:
        self._context = context
        self._nodes = nodes
        self._row_of = row_of
        self._times: dict[int, Doubles | None] = {}  # hundreds of channels share one accessor

    def read(self, index: int) -> Clip:
        animation = self._context.document.animations[index]
        duration = 0.0
        channels: dict[tuple[int, str], tuple[Channel, str]] = {}
        for number, written in enumerate(animation.channels):
            place = f"animations[{index}].channels[{number}]"
            if written.sampler >= (count := len(animation.samplers)):
                raise LoadError(place, f"sampler {written.sampler} is out of range: the animation has {count}")
            sampler = animation.samplers[written.sampler]
            if sampler.input not in self._times:
                self._times[sampler.input] = self._read_times(sampler.input, place)
            if (times := self._times[sampler.input]) is None:
                continue
            duration = max(duration, float(times[-1]))
            if channel := self._channel(written.target, sampler, times, place):
                if (channel.node, channel.path) in channels:
                    self._context.warn(place, "Of two channels with one target, the later is used.")
                channels[channel.node, channel.path] = channel, place
        usable = self._usable(list(channels.values()))
        _normalise_rotations(usable)
        return Clip(animation.name, duration, usable)

    def _read_times(self, index: int, place: str) -> Doubles | None:
        times = read_floats(self._context, index, ("SCALAR",), place).reshape(-1).astype(np.float64)
        if not len(times) or not is_usable(times):
            self._context.warn(place, "A channel whose times are missing, NaN or infinite is skipped.")
            return None
        if (times[1:] > times[:-1]).all():
            return times
        self._context.warn(place, "Keyframe times that do not increase are moved just after the one before.")
        # The second term keeps the step from being rounded away at large times.
        steps = np.arange(len(times)) * max(_MIN_KEY_GAP, float(np.abs(times).max()) * 1e-12)
        return np.asarray(np.maximum.accumulate(times - steps) + steps)

    def _channel(
        self, target: gltf.AnimationChannelTarget, sampler: gltf.AnimationSampler, times: Doubles, place: str
    ) -> Channel | None:
        if target.path not in _TYPES:
            self._context.warn(place, "Only translation, rotation, scale and weights can be animated.")
            return None
        if (node := self._row_of.get(target.node)) is None:
            return None
        values = read_floats(self._context, sampler.output, (_TYPES[target.path],), place)
        width = len(self._nodes[node].weights) if target.path == "weights" else values.shape[1]
        parts = 3 if sampler.interpolation == "CUBICSPLINE" else 1
        if not width or values.size != len(times) * parts * width:
            self._context.warn(place, "A channel whose values do not match its times or target is skipped.")
            return None
        values = values.reshape((-1, 3, width) if parts == 3 else (-1, width))
        return Channel(node, target.path, sampler.interpolation, times, values)

    def _usable(self, channels: list[tuple[Channel, str]]) -> list[Channel]:
        # A character has thousands of tiny channels, so one check of them all saves most of the time.
        if not channels or is_usable(np.concatenate([channel.values for channel, _ in channels], axis=None)):
            return [channel for channel, _ in channels]
        usable = []
        for channel, place in channels:
            if is_usable(channel.values):
                usable.append(channel)
            else:
                self._context.warn(place, "A channel with NaN or infinite values is skipped.")
        return usable


def _normalise_rotations(channels: list[Channel]) -> None:
    keys: list[Floats] = [
        channel.values[:, 1] if channel.interpolation == "CUBICSPLINE" else channel.values
        for channel in channels
        if channel.path == "rotation"
    ]
    if keys:
        units, start = normalized(np.concatenate(keys), NO_ROTATION), 0
        for part in keys:
            part[:] = units[start : start + len(part)]
            start += len(part)
