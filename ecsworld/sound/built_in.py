"""The built-in sounds. Each is synthesised when it is first played."""

import functools
import math
import zlib
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.sound.synthesis import Envelope, Synth
from ecsworld.sound.voices import VOICES

VARIATIONS = 4
"""Each sound has this many, so that it does not sound the same twice running."""


class PitchJitter:
    """Random changes of pitch, so that a repeated sound is not the same each time."""

    def __init__(self) -> None:
        self._random = Random(0)

    def apply(self, pitch: float) -> float:
        return pitch * self._random.uniform(0.92, 1.08)


class SoundMaterial(NamedTuple):
    """How something sounds when it is struck."""

    modes: tuple[float, ...]
    """Its resonant frequencies."""
    tone: float
    """The level of those; noise and crunch are the levels of the other two layers."""
    decay: float
    band: tuple[float, float]
    """The pass band of its noise."""
    noise: float
    crunch: float
    grains: float
    attack: float
    length: float
    """The decay time of its noise."""


MATERIALS = {
    "stone": SoundMaterial((170, 410, 930, 1480), 0.55, 0.011, (500, 3800), 0.3, 0.35, 900, 0.001, 0.018),
    "wood": SoundMaterial((185, 340, 590, 1010), 1.0, 0.028, (300, 2200), 0.2, 0.14, 500, 0.001, 0.014),
    "grass": SoundMaterial((105,), 0.45, 0.022, (1100, 6000), 0.17, 0.3, 1800, 0.018, 0.048),
    "gravel": SoundMaterial((120,), 0.45, 0.02, (450, 3400), 0.1, 0.55, 800, 0.008, 0.055),
    "sand": SoundMaterial((90,), 0.3, 0.024, (500, 3600), 0.3, 0.1, 5000, 0.03, 0.05),
    "glass": SoundMaterial((620, 1710, 2930, 4480), 0.55, 0.03, (2000, 8000), 0.22, 0.1, 400, 0.0006, 0.008),
    "snow": SoundMaterial((95,), 0.35, 0.025, (550, 1700), 0.1, 0.5, 1100, 0.04, 0.06),
    "cloth": SoundMaterial((110, 175), 0.6, 0.024, (150, 900), 0.33, 0.0, 0, 0.012, 0.035),
    "water": SoundMaterial((130,), 0.15, 0.03, (500, 3800), 0.22, 0.15, 700, 0.05, 0.08),
}


def _strike(synth: Synth, name: str, level: float, start: float, stretch: float = 1.0, tune: float = 1.0) -> None:
    material = MATERIALS[name]
    for number, mode in enumerate(material.modes):
        loudness = level * synth.vary(material.tone, 0.3) / (1 + 0.5 * number)
        synth.tone(loudness, synth.vary(mode * tune, 0.08), start, material.decay / (1 + 0.3 * number), 0.92)
    envelope = synth.envelope(start, material.attack, material.length * stretch)
    low, high = (synth.vary(edge * tune) for edge in material.band)
    synth.noise(level * material.noise, low, high, envelope)
    if material.crunch:
        synth.crunch(level * material.crunch, low, high, envelope, material.grains)
    if name == "water":
        synth.bubbles(level * 0.22, 5, start + 0.03, 0.18)


def _step(name: str, seed: int) -> Array:
    """The heel, then the toe."""
    synth = Synth(0.36, seed)
    _strike(synth, name, 1.0, 0.0, tune=0.85)
    _strike(synth, name, synth.vary(0.4, 0.3), synth.vary(0.07, 0.25))
    return synth.finish(0.24)


def _place(name: str, seed: int) -> Array:
    synth = Synth(0.3, seed)
    _strike(synth, name, 1.0, 0.0, 0.8)
    synth.tone(0.45, synth.vary(165), 0.0, 0.028, 0.55)
    return synth.finish(0.55, 1.2)


def _break(name: str, seed: int) -> Array:
    """A blow, a crumbling, and the pieces landing."""
    synth, material = Synth(0.7, seed), MATERIALS[name]
    _strike(synth, name, 1.0, 0.0, 1.6)
    synth.tone(0.5, synth.vary(130), 0.0, 0.04, 0.6)
    synth.crunch(0.15 + 0.5 * material.crunch, *material.band, synth.envelope(0.01, 0.02, 0.1), 700)
    for piece in range(4):
        _strike(synth, name, 0.42 * 0.62**piece, synth.vary(0.06 + 0.075 * piece, 0.25), 0.7, synth.vary(1.4, 0.25))
    if name == "glass":
        synth.noise(0.25, 2500, 9000, synth.envelope(0.0, 0.002, 0.06))
        for _ in range(26):
            when = synth.random.random_sample() ** 2
            synth.tone(0.4 * (1.1 - when), synth.vary(4600, 0.55), 0.42 * when, synth.vary(0.03, 0.5))
    return synth.finish(0.6, 1.5)


def _splash(seed: int) -> Array:
    synth = Synth(1.2, seed)
    synth.tone(0.7, synth.vary(150), 0.0, 0.05, 0.55)
    synth.noise(0.4, 350, 3000, synth.envelope(0.0, 0.006, 0.07))
    synth.noise(0.25, 1200, 7000, synth.envelope(0.04, 0.09, 0.19))
    synth.crunch(0.25, 1500, 6500, synth.envelope(0.15, 0.15, 0.22), 500)
    synth.bubbles(0.24, 45, 0.05, 0.85)
    return synth.finish(0.7, 1.2)


def _explosion(seed: int) -> Array:
    """Higher bands decay sooner. Then the debris falls."""
    synth = Synth(2.9, seed)
    for level, low, high, decay in ((0.5, 1500, 7000, 0.05), (0.7, 300, 1500, 0.17), (0.9, 90, 350, 0.4)):
        synth.noise(level, low, high, synth.envelope(0.0, 0.002, synth.vary(decay)))
    synth.noise(0.7, 30, 110, synth.envelope(0.0, 0.03, 0.7))
    synth.tone(2.2, synth.vary(105), 0.0, 0.16, 0.33)
    synth.crunch(0.16, 600, 4000, synth.envelope(0.3, 0.4, 0.55), 350)
    return synth.finish(0.95, 2.5)


def _fuse(seed: int) -> Array:
    synth = Synth(2.0, seed)
    synth.noise(0.35, 1200, 6000, synth.envelope(0.0, 0.004, 0.07))
    synth.noise(0.2, 2400, 6500, synth.envelope(0.0, 0.08, 6.0))
    synth.crunch(0.4, 1200, 6000, synth.envelope(0.0, 0.05, 6.0), 110)
    return synth.finish(0.38)


def _door_open(seed: int) -> Array:
    """The latch lifts, and the hinge creaks."""
    synth = Synth(0.55, seed)
    _latch(synth, 0.8, 0.0)
    _strike(synth, "wood", 0.45, 0.03, tune=1.25)
    _creak(synth, synth.vary(760), 0.08, synth.vary(0.3), 55)
    return synth.finish(0.45, 1.2)


def _creak(synth: Synth, ring: float, start: float, length: float, slips: float) -> None:
    """A hinge sticks and slips, at first `slips` times a second, and quicker as it gathers speed."""
    when = start
    while (share := (when - start) / length) < 1:
        for harmonic in (1.0, 2.3):
            level = synth.vary(0.3, 0.25) * math.sin(math.pi * share) / harmonic
            synth.tone(level, ring * harmonic * (1 + 0.2 * share), when, 0.004)
        when += synth.vary(1 / (slips + 2 * slips * share), 0.08)


def _door_close(seed: int) -> Array:
    """The door meets its frame, and the latch drops."""
    synth = Synth(0.4, seed)
    _strike(synth, "wood", 1.0, 0.0, 1.4, tune=0.72)
    synth.tone(0.9, synth.vary(105), 0.0, 0.045, 0.7)
    _latch(synth, 0.5, synth.vary(0.06))
    return synth.finish(0.6, 1.4)


def _latch(synth: Synth, level: float, start: float) -> None:
    for pitch in (1900, 3100):
        synth.tone(level * 0.5, synth.vary(pitch, 0.06), start, 0.007)
    synth.noise(level * 0.2, 1800, 7000, synth.envelope(start, 0.0005, 0.004))


def _click(seed: int) -> Array:
    synth = Synth(0.07, seed)
    synth.tone(1.0, synth.vary(1350, 0.02), 0.0, 0.005, 0.8)
    synth.tone(0.6, 520, 0.0, 0.008)
    synth.noise(0.2, 2000, 7000, synth.envelope(0.0, 0.0005, 0.002))
    return synth.finish(0.35)


def _pickup(seed: int) -> Array:
    """Two chimes, a fifth apart."""
    synth = Synth(0.55, seed)
    for pitch, start, decay in ((880, 0.0, 0.05), (1320, 0.07, 0.1)):
        for harmonic in (1, 2, 3):
            synth.tone(harmonic**-2, pitch * harmonic, start, decay / harmonic**0.5)
    return synth.finish(0.35)


def _chest_open(seed: int) -> Array:
    """The hasp lifts, the lid groans, and it knocks against its stay."""
    synth = Synth(0.75, seed)
    _latch(synth, 0.6, 0.0)
    _creak(synth, synth.vary(430), 0.05, 0.42, 32)
    _strike(synth, "wood", 0.3, 0.48, tune=0.9)
    return synth.finish(0.42, 1.2)


def _chest_close(seed: int) -> Array:
    """The lid drops on a hollow box, and the hasp rattles."""
    synth = Synth(0.45, seed)
    _strike(synth, "wood", 1.0, 0.0, 1.2, tune=0.85)
    synth.tone(0.7, synth.vary(140), 0.0, 0.06, 0.9)
    for bounce in range(3):
        _latch(synth, 0.5 * 0.55**bounce, synth.vary(0.04 + 0.05 * bounce))
    return synth.finish(0.55, 1.4)


def _hit(seed: int) -> Array:
    synth = Synth(0.25, seed)
    synth.tone(1.0, synth.vary(230), 0.0, 0.03, 0.4)
    synth.noise(0.45, 250, 1400, synth.envelope(0.0, 0.001, 0.025))
    synth.noise(0.4, 1200, 5000, synth.envelope(0.0, 0.0005, 0.009))
    return synth.finish(0.6, 2.0)


def _eat(seed: int) -> Array:
    """Three bites, each softer, and a swallow."""
    synth = Synth(0.9, seed)
    for bite in range(3):
        start, soft = bite * synth.vary(0.19, 0.06), 0.72**bite
        synth.crunch(0.6 * soft, 700 * soft, 4800 * soft, synth.envelope(start, 0.012, 0.035), 1600)
        synth.tone(0.4, synth.vary(150), start, 0.02, 0.7)
    synth.tone(0.45, synth.vary(170), 0.62, 0.03, 2.2)
    return synth.finish(0.45, 2.2)


def _craft(seed: int) -> Array:
    """Three taps of a mallet, and the ring of the last."""
    synth = Synth(0.65, seed)
    for tap, level in enumerate((0.7, 0.6, 1.0)):
        _strike(synth, "wood", level, tap * synth.vary(0.105, 0.06), tune=1.5 + 0.2 * tap)
    for pitch, level in ((1568, 0.3), (2352, 0.15)):
        synth.tone(level, pitch, 0.21, 0.09)
    return synth.finish(0.45, 1.2)


def _tool_break(seed: int) -> Array:
    """The handle snaps, and the head rings and clatters away."""
    synth = Synth(0.7, seed)
    _strike(synth, "wood", 0.8, 0.0, tune=1.7)
    synth.crunch(0.6, 1200, 7000, synth.envelope(0.0, 0.001, 0.03), 2500)
    ring = synth.vary(1250)
    for start, level in ((0.005, 0.5), (0.2, 0.25), (0.33, 0.13), (0.41, 0.06)):
        for mode in (1.0, 2.76, 4.1):
            synth.tone(synth.vary(level, 0.3) / mode**0.5, ring * mode, start, 0.06 / mode**0.5, 0.96)
    return synth.finish(0.55, 1.4)


def _rain(seed: int) -> Array:
    """The hiss of far drops, and the patter of near ones."""
    synth = Synth(5.8, seed)
    steady = Envelope(0, np.ones(len(synth.time)))
    synth.noise(0.06, 700, 4200, steady)
    synth.noise(0.045, 150, 900, steady)
    synth.crunch(0.26, 900, 5500, steady, 220)
    for _ in range(130):
        synth.tone(synth.vary(0.17, 0.8), synth.vary(1500, 0.6), synth.random.uniform(0, 5.8), 0.004, 1.4)
    return synth.finish_loop(0.45, 0.3)


_RECIPES: dict[str, Callable[[int], Array]] = {
    **{
        f"{action}_{material}": functools.partial(recipe, material)
        for action, recipe in (("step", _step), ("break", _break), ("place", _place))
        for material in MATERIALS
    },
    "splash": _splash,
    "explosion": _explosion,
    "fuse": _fuse,
    "door_open": _door_open,
    "door_close": _door_close,
    "click": _click,
    "pickup": _pickup,
    "chest_open": _chest_open,
    "chest_close": _chest_close,
    "hit": _hit,
    "eat": _eat,
    "craft": _craft,
    "tool_break": _tool_break,
    "rain": _rain,
    **VOICES,
}
NAMES = tuple(_RECIPES)
RANGE_SCALES = {"explosion": 5.0}
"""Multiplies the distance at which a sound is heard."""
SLOW_TO_SYNTHESISE = ("explosion", "splash", "fuse")
"""Synthesised in advance, because doing it on demand would be an audible delay."""


@functools.cache
def synthesise(name: str, variation: int) -> Array:
    return _RECIPES[name](zlib.crc32(f"{name} {variation}".encode()))
