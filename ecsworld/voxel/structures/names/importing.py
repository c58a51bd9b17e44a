"""Our blocks for those of a structure. It needs no world, and any thread may call it."""

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.colors import color_name
from ecsworld.voxel.structures.names.legacy import mod_state, modern_state, renamed_state
from ecsworld.voxel.structures.names.luanti import from_luanti
from ecsworld.voxel.structures.names.matching import Match, match_of
from ecsworld.voxel.structures.names.minecraft import NAMESPACE, from_minecraft
from ecsworld.voxel.structures.structure import ForeignBlock, Structure


def our_palette(structure: Structure) -> tuple[list[str], dict[str, str]]:
    """Our state for each entry of the palette, with "air" first, and the block used for each name that we lack."""
    palette, _, substitutes = _matched(structure)
    return palette, substitutes


def our_blocks(structure: Structure) -> tuple[Array, list[str], dict[str, str]]:
    """The cells, the palette that they index, and the substitutes.

    Unlike our_palette, it completes the doors and tall plants whose halves each hold only part of their state.
    """
    palette, matches, substitutes = _matched(structure)
    cells = structure.cells
    is_upper = np.array([match is not None and match.properties.get("half") == "upper" for match in matches])
    if structure.has_whole_states or not is_upper.any():
        return cells, palette, substitutes
    x, y, z = is_upper[cells[:, 1:]].nonzero()
    pairs, places = np.unique(np.stack([cells[x, y, z], cells[x, y + 1, z]], axis=1), axis=0, return_inverse=True)
    numbers = {text: number for number, text in enumerate(palette)}
    for pair in pairs:
        lower, upper = matches[pair[0]], matches[pair[1]]
        if lower and upper and lower.block.shape == upper.block.shape and not is_upper[pair[0]]:
            hinge = {"hinge": upper.properties.get("hinge", "")} if structure.is_legacy else {}
            for place, half in enumerate(("lower", "upper")):
                text = str(lower._replace(properties={**lower.properties, **hinge, "half": half}).state)
                if text not in numbers:
                    numbers[text] = len(palette)
                    palette.append(text)
                pair[place] = numbers[text]
    cells = cells.copy()
    cells[x, y, z], cells[x, y + 1, z] = pairs[places.ravel()].T
    return cells, palette, substitutes


def _matched(structure: Structure) -> tuple[list[str], list[Match | None], dict[str, str]]:
    """The matches are by entry, and None for one that needs none."""
    palette, substitutes = ["air"], dict[str, str]()
    matches: list[Match | None] = [None]
    for block in structure.palette[1:]:
        if block.ours or structure.format == "vox":
            palette.append(block.ours or color_name(block.name))
            matches.append(None)
            continue
        name, match = _match(block, structure)
        palette.append(str(match.state))
        matches.append(match)
        if not match.is_same:
            substitutes.setdefault(name, match.block.name)
    return palette, matches, substitutes


def _match(block: ForeignBlock, structure: Structure) -> tuple[str, Match]:
    """With the name to report it by."""
    properties = dict(block.properties)
    if structure.format == "mts":
        return block.name, from_luanti(block.name, int(properties.get("param2", 0)))
    if not structure.is_legacy:
        return block.name, from_minecraft(block.name, properties, structure.data_version)
    if structure.format != "schematic":
        name, properties = renamed_state(block.name, properties)
        is_renamed = name != block.name.casefold().removeprefix(NAMESPACE)
        return block.name + f" ({name})" * is_renamed, from_minecraft(name, properties)
    if (modern := modern_state(block) or mod_state(block)) is None:
        return f"id {block.name}", match_of("stone", False)
    return f"id {block.name} ({modern[0]})", from_minecraft(*modern)
