"""The built-in components: plain data, with no behaviour. Those not named here are internal."""

from ecsworld.components.animals import Wander
from ecsworld.components.block_ticks import AtBlock
from ecsworld.components.blocks import Chunk, ChunkLoader
from ecsworld.components.bodies import Body
from ecsworld.components.camera import Camera, Follow
from ecsworld.components.collision import Collider
from ecsworld.components.creatures import Creature, Hunter
from ecsworld.components.doors import Door
from ecsworld.components.drops import DroppedItem
from ecsworld.components.health import Health
from ecsworld.components.home import Home
from ecsworld.components.horizon import HorizonTile
from ecsworld.components.hud import Label
from ecsworld.components.items import Inventory, Loot
from ecsworld.components.map_marker import MapMarker
from ecsworld.components.name import Name
from ecsworld.components.navigation import NavAgent
from ecsworld.components.player import Aim, Avatar, Controlled, Holding, Hotbar, Intent, Player
from ecsworld.components.props import Animation, Light, Material, Primitive, Prop
from ecsworld.components.render import SubChunkMesh
from ecsworld.components.rigid_bodies import RigidBody
from ecsworld.components.signs import Sign
from ecsworld.components.transform import Transform
from ecsworld.components.zones import Zone
from ecsworld.ecs.entity import Parent

__all__ = [
    "Aim",
    "Animation",
    "AtBlock",
    "Avatar",
    "Body",
    "Camera",
    "Chunk",
    "ChunkLoader",
    "Collider",
    "Controlled",
    "Creature",
    "Door",
    "DroppedItem",
    "Follow",
    "Health",
    "Holding",
    "Home",
    "HorizonTile",
    "Hotbar",
    "Hunter",
    "Intent",
    "Inventory",
    "Label",
    "Light",
    "Loot",
    "MapMarker",
    "Material",
    "Name",
    "NavAgent",
    "Parent",
    "Player",
    "Primitive",
    "Prop",
    "RigidBody",
    "Sign",
    "SubChunkMesh",
    "Transform",
    "Wander",
    "Zone",
]
