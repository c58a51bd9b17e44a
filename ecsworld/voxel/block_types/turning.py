"""How a block's properties change when it is turned or mirrored."""

from collections.abc import Callable, Mapping

from ecsworld.voxel.block_types.definitions import YIELDING
from ecsworld.voxel.block_types.shapes import COMPASS
from ecsworld.voxel.block_types.state_text import parse_state, state_text
from ecsworld.voxel.block_types.states import BlockState, nearest_state, states_of

_MIRRORED_SIDES = {"x": {"east": "west", "west": "east"}, "z": {"north": "south", "south": "north"}}
_HANDED = {
    "hinge": (("left", "right"),),
    "shape": (("inner_left", "inner_right"), ("outer_left", "outer_right")),
}
_UPSIDE_DOWN = {
    "half": (("bottom", "top"), ("lower", "upper")),
    "type": (("bottom", "top"),),
    "hanging": (("false", "true"),),
    "face": (("floor", "ceiling"),),
}


def turned(properties: Mapping[str, str], quarter_turns: int) -> dict[str, str]:
    """Clockwise from above."""
    sides = {side: COMPASS[(place + quarter_turns) % 4] for place, side in enumerate(COMPASS)}
    return _swapped(_with_sides(properties, sides), {"axis": (("x", "z"),)} if quarter_turns % 2 else {})


def mirrored(properties: Mapping[str, str], axis: str) -> dict[str, str]:
    if axis == "y":
        return _swapped(properties, _UPSIDE_DOWN)
    return _swapped(_with_sides(properties, _MIRRORED_SIDES[axis]), _HANDED)


def changed_text(text: str, state: BlockState | None, change: Callable[[Mapping[str, str]], dict[str, str]]) -> str:
    """Without the state that the text stands for, only the properties that it names can change."""
    if state is None or state.type.placeholder:
        name, properties = parse_state(text)
        return state_text(name, change(properties))
    options, changed = state.type.options, change(state.properties)
    properties = state.properties | {key: value for key, value in changed.items() if value in options.get(key, ())}
    if properties == state.properties:
        return text
    new = states_of(state.type)[nearest_state(state.type, properties)]
    return new.saved_text if text.casefold().startswith(YIELDING) else str(new)


def _with_sides(properties: Mapping[str, str], sides: Mapping[str, str]) -> dict[str, str]:
    return {
        sides.get(key, key): sides.get(value, value) if key == "facing" else value for key, value in properties.items()
    }


def _swapped(properties: Mapping[str, str], pairs: Mapping[str, tuple[tuple[str, str], ...]]) -> dict[str, str]:
    changed = dict(properties)
    for key, value in properties.items():
        for a, b in pairs.get(key, ()):
            changed[key] = b if value == a else a if value == b else changed[key]
    return changed
