"""Our blocks for those of a structure."""

from ecsworld.maths import Array
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.colors import color_name
from ecsworld.voxel.block_types.states import nearest_state, states_of
from ecsworld.voxel.structures.structure import Structure


def our_blocks(structure: Structure) -> tuple[Array, list[str], dict[str, str]]:
    """The cells, the palette that they index, and the substitutes."""
    return structure.cells, *our_palette(structure)


def our_palette(structure: Structure) -> tuple[list[str], dict[str, str]]:
    """Our state for each entry of the palette, with "air" first, and the block used for each name that we lack."""
    palette, substitutes = ["air"], {}
    for name, properties, ours in structure.palette[1:]:
        if ours or structure.format == "vox":
            palette.append(ours or color_name(name))
        elif block := built_in_blocks().get(name.removeprefix("minecraft:")):
            palette.append(str(states_of(block)[nearest_state(block, dict(properties))]))
        else:
            palette.append("stone")
            substitutes[name] = "stone"
    return palette, substitutes
