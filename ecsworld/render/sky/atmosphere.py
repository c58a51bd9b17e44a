"""The colours of the sky and its light, by the height of the sun. All are linear."""

import math
from bisect import bisect
from dataclasses import dataclass

import numpy as np

from ecsworld.maths import Array

_HEIGHTS = (-0.30, -0.14, -0.03, 0.05, 0.2, 0.5, 1.0)
"""The sine of the sun's elevation at each keyframe: night, twilight, afterglow, sunset, evening, day, noon."""
_KEYFRAMES = {
    "zenith": (
        (0.002, 0.005, 0.018), (0.010, 0.018, 0.070), (0.040, 0.065, 0.210), (0.070, 0.130, 0.370),
        (0.085, 0.215, 0.580), (0.090, 0.280, 0.760), (0.085, 0.280, 0.790),
    ),
    "horizon": (
        (0.011, 0.020, 0.048), (0.055, 0.052, 0.125), (0.330, 0.200, 0.280), (0.560, 0.330, 0.300),
        (0.660, 0.600, 0.620), (0.520, 0.700, 0.900), (0.520, 0.710, 0.920),
    ),
    "sun_glow": (
        (0.0, 0.0, 0.0), (0.24, 0.06, 0.04), (1.15, 0.26, 0.03), (1.00, 0.30, 0.0),
        (0.66, 0.36, 0.06), (0.26, 0.20, 0.09), (0.20, 0.17, 0.10),
    ),
    "key_color": (
        (0.095, 0.135, 0.300), (0.035, 0.050, 0.110), (0.0, 0.0, 0.0), (2.300, 0.900, 0.260),
        (1.650, 1.060, 0.540), (1.100, 0.940, 0.680), (0.820, 0.730, 0.570),
    ),
    "sky_ambient": (
        (0.040, 0.056, 0.150), (0.080, 0.090, 0.210), (0.260, 0.225, 0.360), (0.450, 0.370, 0.470),
        (0.410, 0.420, 0.560), (0.330, 0.415, 0.600), (0.320, 0.400, 0.570),
    ),
    "ground_ambient": (
        (0.024, 0.034, 0.085), (0.045, 0.045, 0.095), (0.130, 0.095, 0.115), (0.260, 0.175, 0.160),
        (0.330, 0.280, 0.240), (0.380, 0.370, 0.310), (0.420, 0.410, 0.350),
    ),
    "cloud_light": (
        (0.034, 0.046, 0.080), (0.110, 0.070, 0.120), (0.780, 0.270, 0.260), (1.250, 0.600, 0.340),
        (1.250, 0.980, 0.760), (1.120, 1.100, 1.060), (1.120, 1.110, 1.090),
    ),
    "cloud_shade": (
        (0.008, 0.012, 0.026), (0.028, 0.028, 0.066), (0.130, 0.095, 0.190), (0.270, 0.190, 0.300),
        (0.440, 0.430, 0.550), (0.530, 0.620, 0.780), (0.560, 0.650, 0.800),
    ),
}  # fmt: skip
_COLORS = np.pad(np.array(list(_KEYFRAMES.values())), ((0, 0), (0, 0), (0, 1))).swapaxes(0, 1).copy()
_SLOPES = np.diff(_COLORS, axis=0) / np.diff(_HEIGHTS)[:, None, None]
_HIDES_THE_SUN = 0.6
"""The gloom at which its disc has gone, as in sky.frag."""
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722, 0.0])
_CLOUD_TINT = np.array([0.88, 1.0, 1.2, 0.0])
_OVERCAST = {
    "zenith": ("horizon", 0.42, 0.12),
    "horizon": ("horizon", 0.56, 0.2),
    "sun_glow": ("sun_glow", 0.13, 0.8),
    "key_color": ("key_color", 0.12, 0.4),
    "sky_ambient": ("sky_ambient", 1.08, 0.3),
    "ground_ambient": ("ground_ambient", 0.62, 0.3),
    "cloud_light": ("horizon", 0.58, 0.25),
    "cloud_shade": ("horizon", 0.27, 0.15),
}
"""For each colour under clouds: the clear one that it is made from, a factor on that, and the share of its hue kept."""
_MOON_SWITCH_HEIGHT = -0.03
"""The key light is black at this height, so the switch from sun to moon is not seen."""
_MIN_LIGHT_HEIGHT = 0.09
"""The key light stops sinking here. Any lower, and flat ground would get none of the sunset."""


@dataclass(frozen=True, slots=True)
class Atmosphere:
    sky_rotation: Array
    """From the world to the rotating sky. Its first row points at the sun."""
    key_direction: Array
    night: float
    """How brightly the stars shine, from 0 to 1."""
    colors: dict[str, Array]


def atmosphere_at(hours: float, sun_tilt: float) -> Atmosphere:
    """The sun rises in the east (+x) at 6:00 and leans south (+z) by sun_tilt degrees."""
    angle, tilt = (hours - 6) / 12 * math.pi, math.radians(sun_tilt)
    sin, cos, up, south = math.sin(angle), math.cos(angle), math.cos(tilt), math.sin(tilt)
    sky_rotation = np.array([(cos, sin * up, sin * south), (-sin, cos * up, cos * south), (0.0, -south, up)])
    height = sin * up
    first = bisect(_HEIGHTS, height, 1, len(_HEIGHTS) - 1) - 1
    colors = _COLORS[first] + _SLOPES[first] * max(height - _HEIGHTS[first], 0.0)
    night = min(max((0.02 - height) / 0.2, 0.0), 1.0)
    key = np.array(key_direction_at(hours, sun_tilt))
    return Atmosphere(sky_rotation, key, night, dict(zip(_KEYFRAMES, colors, strict=True)))


def overcast_colors(atmosphere: Atmosphere, gloom: float) -> dict[str, Array]:
    clear, colors = atmosphere.colors, {}
    # Little of a low sun gets through the clouds.
    dusk = float(np.interp(atmosphere.sky_rotation[0, 1], (-0.2, 0.05, 0.45), (1.0, 0.58, 1.0)))
    for name, (source, factor, hue) in _OVERCAST.items():
        grey = clear[source] @ _LUMINANCE * _CLOUD_TINT
        clouded = (grey + (clear[source] - grey) * hue) * factor * (dusk if name.endswith("ambient") else 1.0)
        colors[name] = clear[name] + (clouded - clear[name]) * gloom
    colors["key_color"][3] = min(gloom / _HIDES_THE_SUN, 1.0)
    return colors


def key_direction_at(hours: float, sun_tilt: float) -> tuple[float, float, float]:
    """Towards the sun, or by night the moon."""
    angle, tilt = (hours - 6) / 12 * math.pi, math.radians(sun_tilt)
    height = math.sin(angle) * math.cos(tilt)
    side = 1 if height > _MOON_SWITCH_HEIGHT else -1
    x, y, z = side * math.cos(angle), max(side * height, _MIN_LIGHT_HEIGHT), side * math.sin(angle) * math.sin(tilt)
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length


def studio_atmosphere() -> Atmosphere:
    given = {
        "zenith": (0.42, 0.45, 0.5),
        "horizon": (0.13, 0.15, 0.19),
        "key_color": (0.78, 0.76, 0.72),
        "sky_ambient": (0.62, 0.63, 0.65),
        "ground_ambient": (0.27, 0.26, 0.25),
    }
    colors = {name: np.array([*given.get(name, (0.0, 0.0, 0.0)), 0.0]) for name in _KEYFRAMES}
    return Atmosphere(np.identity(3), np.array([-0.36, 0.72, 0.593]), 0.0, colors)
