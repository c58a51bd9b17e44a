"""The built-in components: plain data, with no behaviour. Those not named here are internal."""

from ecsworld.components.at_block import AtBlock
from ecsworld.components.camera import Camera
from ecsworld.components.chunks import Chunk, SubChunkMesh
from ecsworld.components.collider import Collider
from ecsworld.components.name import Name
from ecsworld.components.player import Body, Hotbar, Player
from ecsworld.components.props import Animation, Light, Material, Primitive, Prop
from ecsworld.components.transform import Transform
from ecsworld.components.wander import Wander
from ecsworld.ecs.entity import Parent

__all__ = [
    "Animation",
    "AtBlock",
    "Body",
    "Camera",
    "Chunk",
    "Collider",
    "Hotbar",
    "Light",
    "Material",
    "Name",
    "Parent",
    "Player",
    "Primitive",
    "Prop",
    "SubChunkMesh",
    "Transform",
    "Wander",
]
