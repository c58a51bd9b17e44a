"""Reads a plugin's or a texture pack's PNG again when it has been saved."""

from ecsworld.blocks.textures import BlockTextures
from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FilesChanged, FileWatcher
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.voxel.block_types.textures import from_file


def texture_reloading(world: World, dt: float) -> None:
    """Keeps the watched files in step with the textures in use."""
    if (textures := world.try_resource(BlockTextures)) is not None:
        world.resource(FileWatcher).watch(BlockTextures, textures.files.values())


def reload_textures(world: World, event: FilesChanged) -> None:
    if event.key is not BlockTextures or (textures := world.try_resource(BlockTextures)) is None:
        return
    for path in event.paths:
        if not (names := [name for name, source in textures.files.items() if source == path]):
            continue
        try:
            pixels = from_file(path)
        except BadValueError as error:
            world.resource(Faults).show_warning(f"{error} The texture stays as it was.")
            continue
        for name in names:
            textures.put(name, pixels, path)
