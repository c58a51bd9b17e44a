"""The colours of the sky and its light, by the height of the sun. All are linear."""

import math
from dataclasses import dataclass

import numpy as np

from ecsworld.voxel.layout import Array

# ruff: noqa: E501
# The sine of the sun's elevation, then: zenith, horizon, glow round the sun, key light, sky and ground ambient.
_KEYFRAMES = (
    (-0.30, (0.002, 0.004, 0.014), (0.010, 0.017, 0.040), (0, 0, 0), (0.050, 0.070, 0.125), (0.030, 0.042, 0.085), (0.012, 0.016, 0.030)),
    (-0.14, (0.010, 0.018, 0.065), (0.050, 0.050, 0.115), (0.22, 0.06, 0.04), (0.020, 0.028, 0.050), (0.060, 0.070, 0.135), (0.025, 0.025, 0.045)),
    (-0.03, (0.045, 0.075, 0.220), (0.330, 0.220, 0.300), (1.10, 0.28, 0.04), (0, 0, 0), (0.200, 0.185, 0.290), (0.100, 0.075, 0.090)),
    (0.06, (0.075, 0.150, 0.400), (0.600, 0.400, 0.360), (1.25, 0.46, 0.05), (1.250, 0.520, 0.170), (0.320, 0.290, 0.390), (0.190, 0.135, 0.120)),
    (0.22, (0.095, 0.240, 0.620), (0.620, 0.620, 0.680), (0.62, 0.36, 0.08), (1.150, 0.800, 0.450), (0.390, 0.430, 0.560), (0.250, 0.220, 0.180)),
    (0.50, (0.105, 0.300, 0.780), (0.540, 0.710, 0.900), (0.26, 0.20, 0.09), (0.880, 0.780, 0.590), (0.440, 0.520, 0.660), (0.290, 0.280, 0.240)),
    (1.00, (0.100, 0.300, 0.800), (0.540, 0.720, 0.920), (0.20, 0.17, 0.10), (0.740, 0.680, 0.550), (0.470, 0.550, 0.680), (0.330, 0.320, 0.280)),
)  # fmt: skip
_HEIGHTS = [frame[0] for frame in _KEYFRAMES]
_COLORS = np.array([[(*color, 0) for color in frame[1:]] for frame in _KEYFRAMES])
COLOR_NAMES = ("zenith", "horizon", "sun_glow", "key_color", "sky_ambient", "ground_ambient")
_MOON_TAKES_OVER = -0.03
"""The key light is black at this height, so it changes sides unseen."""


@dataclass(frozen=True, slots=True)
class Atmosphere:
    sun: tuple[float, float, float]
    key_direction: tuple[float, float, float]
    colors: dict[str, Array]


def atmosphere_at(hours: float, sun_tilt: float) -> Atmosphere:
    """The sun rises in the east (+x) at 6:00 and leans south (+z) by sun_tilt degrees."""
    angle, tilt = (hours - 6) / 12 * math.pi, math.radians(sun_tilt)
    sun = math.cos(angle), math.sin(angle) * math.cos(tilt), math.sin(angle) * math.sin(tilt)
    place = float(np.interp(sun[1], _HEIGHTS, range(len(_HEIGHTS))))
    first = min(int(place), len(_HEIGHTS) - 2)
    colors = _COLORS[first] + (_COLORS[first + 1] - _COLORS[first]) * (place - first)
    key = sun if sun[1] > _MOON_TAKES_OVER else (-sun[0], -sun[1], -sun[2])
    return Atmosphere(sun, key, dict(zip(COLOR_NAMES, colors, strict=True)))
