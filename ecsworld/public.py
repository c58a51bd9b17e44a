"""Where each name that ecsworld exports comes from. `as` tells a type checker that it is exported."""

# isort: skip_file

from ecsworld.app import App as App
from ecsworld.components.mesh import Mesh as Mesh
from ecsworld.console.commands import Commands as Commands
from ecsworld.console.kinds import BlockName as BlockName
from ecsworld.ecs.entity import Entity as Entity
from ecsworld.ecs.schedule import Stage as Stage
from ecsworld.ecs.world import World as World
from ecsworld.errors import EcsworldError as EcsworldError
from ecsworld.events import (
    BlockBroken as BlockBroken,
    BlockEdit as BlockEdit,
    BlockPlaced as BlockPlaced,
    BlockUsed as BlockUsed,
    Closing as Closing,
    PropBuilt as PropBuilt,
    PropFailed as PropFailed,
    Started as Started,
)
from ecsworld.library import add_parts as add_parts, run as run
from ecsworld.maths import Cell as Cell, Point as Point, Quat as Quat, Vec3 as Vec3
from ecsworld.props.api import Props as Props
from ecsworld.props.physics import Physics as Physics
from ecsworld.resources.block_entities import BlockEntities as BlockEntities
from ecsworld.resources.block_ticks import BlockTicks as BlockTicks
from ecsworld.resources.blocks import BlockInfo as BlockInfo, Blocks as Blocks
from ecsworld.resources.daytime import Daytime as Daytime
from ecsworld.resources.hud import Hud as Hud
from ecsworld.resources.input import Input as Input
from ecsworld.resources.particles import Particles as Particles
from ecsworld.resources.passes import Passes as Passes
from ecsworld.resources.settings import Settings as Settings
from ecsworld.resources.terrains import Terrains as Terrains
from ecsworld.resources.time import Time as Time
from ecsworld.resources.voxels import RayHit as RayHit, VoxelHit as VoxelHit, Voxels as Voxels
from ecsworld.sound.sounds import Sound as Sound, Sounds as Sounds
from ecsworld.voxel.region import Region as Region
from ecsworld.voxel.terrain.new_chunk import NewChunk as NewChunk
