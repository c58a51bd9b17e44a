"""Where each name that ecsworld exports comes from."""

from ecsworld.app import App
from ecsworld.components.mesh import Mesh
from ecsworld.console.commands import Commands
from ecsworld.console.kinds import BlockName
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.events import BlockBroken, BlockEdit, BlockPlaced, BlockUsed, Closing, PropBuilt, PropFailed, Started
from ecsworld.library import add_parts, run
from ecsworld.maths import Cell, Point, Quat, Vec3
from ecsworld.props.api import Props
from ecsworld.props.physics import Physics
from ecsworld.resources.block_ticks import BlockTicks
from ecsworld.resources.blocks import BlockInfo, Blocks
from ecsworld.resources.daytime import Daytime
from ecsworld.resources.hud import Hud
from ecsworld.resources.input import Input
from ecsworld.resources.particles import Particles
from ecsworld.resources.passes import Passes
from ecsworld.resources.settings import Settings
from ecsworld.resources.terrains import Terrains
from ecsworld.resources.time import Time
from ecsworld.resources.voxels import Hit, RayHit, Voxels
from ecsworld.sound.sounds import Sound, Sounds
from ecsworld.voxel.region import Region
from ecsworld.voxel.terrain.new_chunk import NewChunk

__all__ = [
    "App",
    "BlockBroken",
    "BlockEdit",
    "BlockInfo",
    "BlockName",
    "BlockPlaced",
    "BlockTicks",
    "BlockUsed",
    "Blocks",
    "Cell",
    "Closing",
    "Commands",
    "Daytime",
    "EcsworldError",
    "Entity",
    "Hit",
    "Hud",
    "Input",
    "Mesh",
    "NewChunk",
    "Particles",
    "Passes",
    "Physics",
    "Point",
    "PropBuilt",
    "PropFailed",
    "Props",
    "Quat",
    "RayHit",
    "Region",
    "Settings",
    "Sound",
    "Sounds",
    "Stage",
    "Started",
    "Terrains",
    "Time",
    "Vec3",
    "Voxels",
    "World",
    "add_parts",
    "run",
]
