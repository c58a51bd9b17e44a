"""How a block is shown on its own, as an icon or in the hand: whole, and with its front to the south."""

from ecsworld.maths import Cell
from ecsworld.voxel.block_types.states import BlockState, Face, nearest_state, states_of
from ecsworld.voxel.layout import SOUTH

_HERE = (0, 0, 0)
_JOINED = {"north": "false", "east": "true", "south": "false", "west": "true"}
_LONE_WALL = dict.fromkeys(_JOINED, "none")
_CLOSED = {"facing": "north", "open": "false"}
_POSES: dict[str, dict[Cell, dict[str, str]]] = {
    "fence": {_HERE: _JOINED},
    "pane": {_HERE: _JOINED},
    "wall": {_HERE: _LONE_WALL | {"east": "low"}, (1, 0, 0): _LONE_WALL | {"west": "low"}},
    "ladder": {_HERE: {"facing": "south"}},
    "sign": {_HERE: {"facing": "south"}},
    "gate": {_HERE: _CLOSED},
    "door": {_HERE: _CLOSED | {"half": "lower"}, (0, 1, 0): _CLOSED | {"half": "upper"}},
    "bed": {_HERE: {"facing": "north", "part": "foot"}, (0, 0, -1): {"facing": "north", "part": "head"}},
}
"""By shape, the cells that together show it, and the properties of each."""


def showcase_faces(state: BlockState) -> list[tuple[Face, Cell]]:
    """Each face with the cell that it is in. A plant's two crossed sheets would show as slivers, so it has one."""
    kind = state.type
    if kind.shape == "plant":
        return [(state.faces[0]._replace(direction=SOUTH), _HERE)]
    poses = {_HERE: {"facing": "south"}} if kind.orientation == "front" else _POSES.get(kind.shape)
    if poses is None:
        return [(face, _HERE) for face in state.faces]
    return [
        (face, cell)
        for cell, pose in poses.items()
        for face in states_of(kind)[nearest_state(kind, state.properties | pose)].faces
    ]
