"""Chooses how a terrain's tiles are sampled."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ecsworld.voxel.horizon.default_land import sample_default
from ecsworld.voxel.horizon.scripted_land import sample_scripted
from ecsworld.voxel.horizon.simple_lands import sample_classic, sample_flat
from ecsworld.voxel.horizon.tile import TileKey, TileSurface
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.flat import FlatTerrain
from ecsworld.voxel.terrain.scripted import ScriptedTerrain


class TileSampler(NamedTuple):
    sample: Callable[[TileKey], TileSurface | None]
    """It gives None if a plugin's function has failed. The terrain then has no far land."""
    main_thread: bool = False
    """Whether it runs a plugin's Python, which no worker may."""


def sampler_for(terrain: Terrain) -> TileSampler | None:
    """None if the terrain cannot be sampled without generating its chunks."""
    if isinstance(terrain, DefaultTerrain):
        return TileSampler(partial(sample_default, terrain))
    if isinstance(terrain, ClassicTerrain):
        return TileSampler(partial(sample_classic, terrain))
    if isinstance(terrain, FlatTerrain):
        return TileSampler(partial(sample_flat, terrain))
    if isinstance(terrain, ScriptedTerrain) and terrain.native is not None:
        return sampler_for(terrain.native)
    if isinstance(terrain, ScriptedTerrain) and terrain.has_surface:
        return TileSampler(partial(sample_scripted, terrain), main_thread=True)
    return None
