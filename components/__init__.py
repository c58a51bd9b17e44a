"""The built-in components: plain data, with no behaviour. Those not named here are internal."""

from ecsworld.components.camera import Camera
from ecsworld.components.chunks import Chunk, SubChunkMesh
from ecsworld.components.name import Name
from ecsworld.components.player import Body, Hotbar, Player
from ecsworld.components.transform import Transform
from ecsworld.ecs.entity import Parent

__all__ = ["Body", "Camera", "Chunk", "Hotbar", "Name", "Parent", "Player", "SubChunkMesh", "Transform"]
