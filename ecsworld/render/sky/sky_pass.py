"""Draws the sky under the world, and the clouds over it when they are seen from above."""

from pathlib import Path

import numpy as np
from PIL import Image

from ecsworld.core.daytime import Daytime
from ecsworld.core.sky import Sky
from ecsworld.gpu import gl
from ecsworld.gpu.state import Blend, set_state
from ecsworld.gpu.texture import Texture, cube_texture
from ecsworld.images import to_linear
from ecsworld.maths import Array
from ecsworld.render.constants import SKY_SIDES
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.sky.atmosphere import Atmosphere, atmosphere_at, overcast_colors, studio_atmosphere
from ecsworld.render.sky.noise import noise_textures
from ecsworld.render.targets import Targets

CLOUD_HEIGHT = 300.0
"""Above every block, so that clouds never cut through the world."""
_FULL_DAYLIGHT = 0.39


class SkyPass:
    def __init__(self, targets: Targets, programs: Programs) -> None:
        self.atmosphere: Atmosphere = studio_atmosphere()
        self._targets = targets
        self._programs = programs
        self._noises = noise_textures()
        self.skybox_files: tuple[Path, ...] | None = None
        self._skybox: Texture | None = None
        self._skybox_colors: dict[str, Array] = {}
        self._skybox_brightness = 1.0
        self._gloom = 0.0
        gl.glEnable(gl.GL_TEXTURE_CUBE_MAP_SEAMLESS)

    @property
    def has_skybox(self) -> bool:
        return self._skybox is not None

    def update(self, sky: Sky, clock: Daytime, gloom: float) -> None:
        for name, texture in self._noises.items():
            texture.bind(UNITS[name])
        self.atmosphere = studio_atmosphere() if sky.studio else atmosphere_at(clock.hours, clock.sun_tilt)
        if self._skybox is not None:
            # The picture dims with the day, and haze and reflections take their colours from it.
            self._skybox_brightness = min(float(self.atmosphere.colors["sky_ambient"][1]) / _FULL_DAYLIGHT, 1.0)
            self.atmosphere.colors.update(
                {name: color * self._skybox_brightness for name, color in self._skybox_colors.items()}
            )
        self._gloom = 0.0 if sky.studio else gloom
        if self._gloom:
            self.atmosphere.colors.update(overcast_colors(self.atmosphere, gloom))

    def draw_under(self) -> None:
        """Blends the sky under what is drawn, so that it shows through empty and fading pixels."""
        set_state(depth="test", blend="under")
        gl.glEnable(gl.GL_DEPTH_CLAMP)
        for pole in (1.0, -1.0):
            program = self._programs.use(self._program_for(pole))
            program.set("pole", pole)
            if self._gloom:
                program.set("gloom", self._gloom)
            if self._skybox is not None:
                program.set("skybox_brightness", self._skybox_brightness)
                self._skybox.bind(UNITS["skybox"])
            self._targets.draw_generated(3 * SKY_SIDES)
        gl.glDisable(gl.GL_DEPTH_CLAMP)

    def _program_for(self, pole: float) -> str:
        if self._skybox is not None:
            return "sky_overcast_skybox" if self._gloom else "sky_skybox"
        if pole < 0:
            return "sky_below"
        return "sky_overcast" if self._gloom else "sky_night" if self.atmosphere.night > 0 else "sky_day"

    def draw_clouds(self, blend: Blend) -> None:
        """On whatever lies beyond their layer. From below that is "atop", which leaves the sky to draw its own."""
        set_state(depth="test", blend=blend)
        self._programs.use("clouds")
        self._targets.draw_generated()

    def load_skybox(self, files: tuple[Path, ...] | None, faces: list[Array]) -> None:
        """With no faces, the ordinary sky is drawn."""
        if self._skybox is not None:
            self._skybox.delete()
        self._skybox, self.skybox_files = None, files
        if not faces:
            return
        self._skybox = cube_texture(faces)
        self._skybox.sample(gl.GL_LINEAR, gl.GL_LINEAR)
        # A subsample is enough, and spares a third copy of the faces in memory.
        step = max(len(faces[0]) // 256, 1)
        columns = (Image.fromarray(face[::step, ::step, :3]).resize((1, 16)) for face in faces)
        bands = np.array([to_linear(np.asarray(column)[:, 0] / 255) for column in columns])
        colors = {
            "zenith": bands[2].mean(axis=0),
            "horizon": bands[[0, 1, 4, 5], 7].mean(axis=0),
            "sun_glow": np.zeros(3),
        }
        self._skybox_colors = {name: np.append(color, 0) for name, color in colors.items()}
