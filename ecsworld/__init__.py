"""An entity-component-system game framework with a voxel sandbox.

The public API is the __all__ of this module, ecsworld.components, ecsworld.widgets and ecsworld.testing, and of those
classes only the members that the manual describes. All else is internal.
"""

from typing import TYPE_CHECKING

# ruff: noqa: F405
__all__ = [
    "AnimationFinished",
    "App",
    "BlockAboutToBeUsed",
    "BlockBroken",
    "BlockDislodged",
    "BlockEdit",
    "BlockEntities",
    "BlockInfo",
    "BlockName",
    "BlockPlaced",
    "BlockTicks",
    "BlockUsed",
    "Blocks",
    "Cell",
    "Closing",
    "Collided",
    "Commands",
    "Creatures",
    "Damage",
    "Daytime",
    "Died",
    "DigStarted",
    "Drops",
    "EcsworldError",
    "Entered",
    "Entity",
    "GameMode",
    "Hud",
    "Hurt",
    "Input",
    "ItemInfo",
    "ItemUsed",
    "Items",
    "Left",
    "Mesh",
    "Navigation",
    "NewChunk",
    "Particles",
    "Passes",
    "Physics",
    "PickedUp",
    "Point",
    "PropBuilt",
    "PropFailed",
    "Props",
    "Quat",
    "RayHit",
    "Recipe",
    "Recipes",
    "Region",
    "Screens",
    "Settings",
    "Sound",
    "Sounds",
    "Stack",
    "Stage",
    "Started",
    "Terrains",
    "Time",
    "Tool",
    "Vec3",
    "VoxelHit",
    "Voxels",
    "Weather",
    "World",
    "add_parts",
    "every",
    "packed",
    "run",
    "send_home",
]

if TYPE_CHECKING:
    from ecsworld.public import *  # noqa: F403
else:
    # On first use, so that `ecsworld --help` does not wait for numpy.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'ecsworld' has no attribute {name!r}")
        from ecsworld import public

        globals().update({each: getattr(public, each) for each in __all__})
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
