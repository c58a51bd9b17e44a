"""Where each name that ecsworld exports comes from. `as` tells a type checker that it is exported."""

# isort: skip_file

from ecsworld.core.app import App as App
from ecsworld.components.mesh import Mesh as Mesh
from ecsworld.console.commands import Commands as Commands
from ecsworld.console.argument_types import BlockName as BlockName
from ecsworld.ecs.entity import Entity as Entity
from ecsworld.ecs.packed.decorator import packed as packed
from ecsworld.core.conditions import every as every
from ecsworld.ecs.schedule import Stage as Stage
from ecsworld.ecs.world import World as World
from ecsworld.errors import EcsworldError as EcsworldError
from ecsworld.blocks.events import BlockAboutToBeUsed as BlockAboutToBeUsed
from ecsworld.blocks.events import BlockBroken as BlockBroken
from ecsworld.blocks.events import BlockEdit as BlockEdit
from ecsworld.blocks.events import BlockPlaced as BlockPlaced
from ecsworld.blocks.events import BlockUsed as BlockUsed
from ecsworld.core.events import Closing as Closing
from ecsworld.props.events import AnimationFinished as AnimationFinished
from ecsworld.props.events import PropBuilt as PropBuilt
from ecsworld.props.events import PropFailed as PropFailed
from ecsworld.core.events import Started as Started
from ecsworld.standalone import add_parts as add_parts
from ecsworld.standalone import run as run
from ecsworld.maths import Cell as Cell, Point as Point, Quat as Quat, Vec3 as Vec3
from ecsworld.player.start import send_home as send_home
from ecsworld.props.api import Props as Props
from ecsworld.collision.physics import Physics as Physics
from ecsworld.navigation.api import Navigation as Navigation
from ecsworld.zones.events import Entered as Entered, Left as Left
from ecsworld.rigid_bodies.events import Collided as Collided
from ecsworld.block_ticks.block_entities import BlockEntities as BlockEntities
from ecsworld.block_ticks.ticks import BlockTicks as BlockTicks
from ecsworld.blocks.api import BlockInfo as BlockInfo
from ecsworld.blocks.api import Blocks as Blocks
from ecsworld.components.items import Stack as Stack
from ecsworld.items.api import Items as Items
from ecsworld.items.info import ItemInfo as ItemInfo, Tool as Tool
from ecsworld.items.recipes import Recipe as Recipe, Recipes as Recipes
from ecsworld.drops.api import Drops as Drops
from ecsworld.drops.events import PickedUp as PickedUp
from ecsworld.player.events import DigStarted as DigStarted, ItemUsed as ItemUsed
from ecsworld.blocks.events import BlockDislodged as BlockDislodged
from ecsworld.health.events import Damage as Damage, Died as Died, Hurt as Hurt
from ecsworld.creatures.api import Creatures as Creatures
from ecsworld.core.game_mode import GameMode as GameMode
from ecsworld.core.daytime import Daytime as Daytime
from ecsworld.core.hud import Hud as Hud
from ecsworld.core.input import Input as Input
from ecsworld.particles.particles import Particles as Particles
from ecsworld.passes.passes import Passes as Passes
from ecsworld.screens.screens import Screens as Screens
from ecsworld.core.settings import Settings as Settings
from ecsworld.blocks.terrains import Terrains as Terrains
from ecsworld.core.time import Time as Time
from ecsworld.components.ray_hits import RayHit as RayHit
from ecsworld.components.ray_hits import VoxelHit as VoxelHit
from ecsworld.blocks.voxels import Voxels as Voxels
from ecsworld.sound.sounds import Sound as Sound, Sounds as Sounds
from ecsworld.weather.weather import Weather as Weather
from ecsworld.voxel.region import Region as Region
from ecsworld.voxel.terrain.new_chunk import NewChunk as NewChunk
