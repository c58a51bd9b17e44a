"""The tiling noise that clouds, water and smoke are made of."""

import functools
import math

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.texture import Texture, float_texture
from ecsworld.maths import Array

_SIDE = 256


def noise_textures() -> dict[str, Texture]:
    """By the name of their sampler. clouds.glsl and water.glsl say what the channels hold."""
    textures = {name: float_texture(levels) for name, levels in _mipmaps().items()}
    for texture in textures.values():
        texture.sample(gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR, gl.GL_REPEAT)
    return textures


@functools.cache
def _mipmaps() -> dict[str, list[Array]]:
    steps = [1 << level for level in range(_SIDE.bit_length())]
    return {
        name: [pixels.reshape(_SIDE // step, step, _SIDE // step, step, 4).mean(axis=(1, 3)) for step in steps]
        for name, pixels in _images().items()
    }


def _images() -> dict[str, Array]:
    """White noise shaped in the frequency domain, which makes it tile."""
    # RandomState's stream is frozen, so the clouds are the same with every numpy.
    spectra = np.fft.rfft2(np.random.RandomState(11).normal(size=(3, _SIDE, _SIDE)))
    along, across = np.meshgrid(np.fft.rfftfreq(_SIDE), np.fft.fftfreq(_SIDE))
    cycles = np.maximum(np.hypot(along, across) * _SIDE, 1e-3)

    def band(spectrum: Array, lowest: float, highest: float, falloff: float) -> Array:
        shape = np.exp(-((lowest / cycles) ** 4) - (cycles / highest) ** 2) / cycles**falloff
        values: Array = np.fft.irfft2(spectrum * shape)
        values /= values.std()
        return values

    def slopes(spectrum: Array) -> list[Array]:
        return [spectrum * 2j * math.pi * _SIDE * frequency for frequency in (along, across)]

    shapes, detail = 0.5 + 0.14 * band(spectra[0], 5, 70, 1.75), 0.5 + 0.16 * band(spectra[1], 6, 60, 1.5)
    smoothed = np.fft.rfft2(shapes) * np.exp(-((cycles / 60) ** 2))
    ripples = [band(slope, 10, 50, 1.6) for slope in slopes(spectra[2])]
    images = {"noise": [shapes, detail, *map(np.fft.irfft2, slopes(smoothed))], "ripples": ripples * 2}
    return {name: np.dstack(channels).astype(np.float32) for name, channels in images.items()}
