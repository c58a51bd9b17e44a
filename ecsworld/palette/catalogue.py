"""Which blocks the palette lists, under which tab and in what order, and its search."""

import functools

from ecsworld.blocks.ids import BlockIds
from ecsworld.voxel.block_types.definitions import YIELDING, BlockType

ALL = "All"
_BUILT_IN_TABS = ("Wood", "Stone", "Colours", "Glass", "Furniture", "Nature")
_WOODS = ("oak", "birch", "spruce", "cherry", "maple", "dark")
_FAMILIES = (
    *(f"{wood}_{part}" for wood in _WOODS for part in ("log", "planks", "door", "trapdoor")),
    *("^stone$", "smooth_stone", "cobblestone", "sandstone", "granite", "slate", "marble$", "plaster"),
    *("^bricks", "mud_bricks", "roof_tiles", "thatch", "stone_bricks"),
    *("wool", "carpet", "concrete", "_terracotta", "glass$", "glass_pane", "^grass", "snowy_grass"),
)
"""A built-in lies with the first of these in its material's name, or else after them all. ^ and $ are its ends."""
_DYES = (
    *("white", "light_gray", "gray", "black", "brown", "red", "orange", "yellow"),
    *("lime", "green", "cyan", "light_blue", "blue", "purple", "magenta", "pink"),
)
_CUT_SHAPES = ("slab", "stairs", "wall", "fence", "gate")
"""These lie after the cube that they are cut from."""


def blocks_by_tab(blocks: BlockIds) -> dict[str, list[str]]:
    """The blocks that a hotbar can hold, with ALL first. Placeholders are not listed."""
    defined = {state.type.name: state.type for state in blocks.states}
    kinds = {name: defined[name] for name in blocks if defined[name].shape != "empty"}
    titles = {tab.casefold(): tab for tab in (ALL, *_BUILT_IN_TABS)}
    tabs: dict[str, list[str]] = {tab: [] for tab in titles.values()}
    for name in _in_families(kinds):
        tab = kinds[name].category or (name.rpartition(":")[0] or "other").replace("_", " ")
        tabs.setdefault(titles.setdefault(tab.casefold(), tab[:1].upper() + tab[1:]), []).append(name)
    tabs[ALL] = [name for names in tabs.values() for name in names]
    return {tab: names for tab, names in tabs.items() if names or tab == ALL}


def search(names: list[str], text: str) -> list[str]:
    """The names that contain every word. An exact match comes first, and then prefix matches."""

    def plain(name: str) -> str:
        return " ".join(name.casefold().replace("_", " ").split())

    def rank(name: str) -> tuple[bool, bool]:
        short = plain(name.rpartition(":")[2])
        return short != wanted, not short.startswith(wanted)

    wanted = plain(text)
    return sorted((name for name in names if all(word in plain(name) for word in wanted.split())), key=rank)


def _in_families(kinds: dict[str, BlockType]) -> list[str]:
    """The built-in blocks, and then those of plugins, in the order that they were added."""
    built_in = {name: kind for name, kind in kinds.items() if kind.key.startswith(YIELDING) or ":" not in kind.key}
    numbers = {kind.name: number for number, kind in enumerate(built_in.values())}
    cubes = {kind.textures: kind for kind in reversed(built_in.values()) if kind.shape == "cube"}

    def place(name: str) -> tuple[int, ...]:
        kind = built_in[name]
        is_cut = kind.shape in _CUT_SHAPES
        material = cubes.get(kind.textures, kind) if is_cut else kind
        cut = _CUT_SHAPES.index(kind.shape) if is_cut else -1
        return *_family_and_dye(material.key.removeprefix(YIELDING)), numbers[material.name], cut

    return [*sorted(built_in, key=place), *(name for name in kinds if name not in built_in)]


@functools.cache
def _family_and_dye(name: str) -> tuple[int, int]:
    name = name.replace("dark_oak", "dark")  # Or it would lie with oak.
    family = next((n for n, part in enumerate(_FAMILIES) if part in f"^{name}$"), len(_FAMILIES))
    return family, next((n for n, dye in enumerate(_DYES) if name.startswith(f"{dye}_")), -1)
