"""The values of a block's `shape`, and what each implies. The package's docstring says how to add one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from ecsworld.voxel.block_types import forms
from ecsworld.voxel.block_types.boxes import Form

Options: TypeAlias = Mapping[str, tuple[str, ...]]
"""The values of each property. The first is its default."""

COMPASS = ("north", "east", "south", "west")
STAIR_SHAPES = ("straight", "inner_left", "inner_right", "outer_left", "outer_right")
_FLAG, _HALVES = ("false", "true"), ("bottom", "top")

ORIENTATIONS: dict[str, Options] = {
    "none": {},
    "axis": {"axis": ("y", "x", "z")},
    "half": {"half": _HALVES},
    "facing": {"facing": COMPASS},
    "front": {"facing": COMPASS},
    "stairs": {"facing": COMPASS, "half": _HALVES},
    "mounted": {"facing": ("up", *COMPASS)},
}
"""The properties that each orientation gives a block."""


@dataclass(frozen=True, slots=True)
class BlockShape:
    form: Callable[[Mapping[str, str]], Form] = forms.cube
    """Gives the boxes for the values of its options."""
    options: Options = field(default_factory=dict)
    written: tuple[str, ...] = ()
    """The options that a state's text holds even at their defaults."""
    joined: tuple[str, ...] = ()
    """The options that its neighbours decide."""
    can_rotate: bool = False
    """Whether it may have an `orientation`."""
    replaceable: bool = False
    """Whether a block that is placed in its cell replaces it."""
    has_parts: bool = False
    """Whether `top`, `bottom` and `side` name the textures of its parts, so that any one of them will do for all."""
    # The defaults of the block's keys of the same names:
    solid: bool = True
    climbable: bool = False
    draw: str = "opaque"
    sound: str = "stone"


SHAPES = {
    "cube": BlockShape(can_rotate=True),
    "boxes": BlockShape(can_rotate=True),  # The block's definition lists them.
    "liquid": BlockShape(
        options={"level": ("source", *"7654321", "falling")}, replaceable=True, solid=False, sound="water"
    ),
    "plant": BlockShape(replaceable=True, solid=False, draw="cutout", sound="grass"),
    "empty": BlockShape(can_rotate=True, replaceable=True, solid=False),
    "slab": BlockShape(forms.slab, {"half": (*_HALVES, "double")}, ("half",)),
    "stairs": BlockShape(
        forms.stairs, {"facing": COMPASS, "half": _HALVES, "shape": STAIR_SHAPES}, ("facing",), ("shape",)
    ),
    "carpet": BlockShape(forms.carpet, sound="cloth"),
    "fence": BlockShape(forms.fence, dict.fromkeys(COMPASS, _FLAG), joined=COMPASS, sound="wood"),
    "wall": BlockShape(forms.wall, dict.fromkeys(COMPASS, ("none", "low", "tall")), joined=COMPASS),
    "pane": BlockShape(
        forms.pane, dict.fromkeys(COMPASS, _FLAG), joined=COMPASS, has_parts=True, draw="cutout", sound="glass"
    ),
    "gate": BlockShape(forms.gate, {"facing": COMPASS, "open": _FLAG}, ("facing", "open"), sound="wood"),
    "door": BlockShape(
        forms.door,
        {"facing": COMPASS, "half": ("lower", "upper"), "hinge": ("left", "right"), "open": _FLAG},
        ("facing", "half", "open"),
        has_parts=True,
        sound="wood",
    ),
    "trapdoor": BlockShape(
        forms.trapdoor,
        {"facing": COMPASS, "half": _HALVES, "open": _FLAG},
        ("facing", "half", "open"),
        has_parts=True,
        sound="wood",
    ),
    "ladder": BlockShape(forms.ladder, {"facing": COMPASS}, ("facing",), climbable=True, draw="cutout", sound="wood"),
    "lantern": BlockShape(forms.lantern, {"hanging": _FLAG}, has_parts=True, sound="glass"),
    "sign": BlockShape(forms.sign, {"facing": COMPASS, "wall": _FLAG}, ("facing",), solid=False, sound="wood"),
    "bed": BlockShape(
        forms.bed, {"facing": COMPASS, "part": ("foot", "head")}, ("facing", "part"), has_parts=True, sound="cloth"
    ),
}
