"""Skeletons that face +z, and the baking of poses into their clips."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from pyglm import glm

from demo.glb import Model, Track
from demo.mesh import Mesh, Point, turn

Pose = Mapping[str, Point]
"""Degrees of (pitch, yaw, roll) for each joint that is turned. Under "shift", how far the root is moved.

Pitch leans the body forward, and swings a hanging limb back. Yaw turns left. Roll lifts a hanging limb to the left.
"""
STILL = (0.0, 0.0, 0.0)
SIDES = (("left", 1), ("right", -1))


@dataclass(frozen=True)
class Proportions:
    """The height of each joint, and how far the limbs are from the middle."""

    knee: float
    hip: float
    hand: float
    elbow: float
    shoulder: float
    neck: float
    leg_x: float
    arm_x: float


@dataclass(frozen=True)
class Move:
    name: str
    seconds: float
    pose: Callable[[float], Pose]
    """Of the phase, which goes from 0 to 1."""
    keys: int = 16


class Skeleton:
    """A mesh whose faces are each carried by one joint. The first joint is the root, which "shift" moves."""

    def __init__(self, name: str) -> None:
        self.mesh = Mesh()
        self._model = Model(name)
        self._joints: dict[str, tuple[int, glm.dvec3, str | None]] = {}

    def joint(self, name: str, place: Point, parent: str | None) -> None:
        node = self._model.node(name, place, None if parent is None else self._joints[parent][0])
        self._joints[name] = node, glm.dvec3(*place), parent

    def bears_weight(self, joint: str) -> bool:
        """Whether what the joint carries may rest on the floor. A sword that dips must not lift its bearer."""
        return not joint.endswith(("hand", "cloth"))

    def finish(self, stance: Pose, *moves: Move) -> Model:
        """The stance is added to every pose."""
        self._model.skin(self.mesh)
        bearers = {node for name, (node, _, _) in self._joints.items() if self.bears_weight(name)}
        vertices = (vertex for faces in self.mesh.faces.values() for face in faces for vertex in face)
        supports = {(vertex.joint, *vertex.position) for vertex in vertices if vertex.joint in bearers}
        for move in moves:
            poses = [added(stance, move.pose(key / move.keys)) for key in range(move.keys + 1)]
            tracks: list[Track] = [(0, "translation", [self._root(pose, supports) for pose in poses])]
            for name, (node, _, _) in self._joints.items():
                turns = [_turn(pose, name) for pose in poses]
                if any(each != glm.dquat() for each in turns):
                    tracks.append((node, "rotation", [(each.x, each.y, each.z, each.w) for each in turns]))
            self._model.clip(move.name, move.seconds, tracks)
        return self._model

    def _root(self, pose: Pose, supports: set[tuple[int, float, float, float]]) -> Point:
        """Where it is once the lowest of the supports is rested on the floor, and then shifted."""
        frames: dict[int, glm.dmat4] = {}
        for name, (node, place, parent) in self._joints.items():
            above = glm.dmat4() if parent is None else frames[self._joints[parent][0]]
            frames[node] = above * glm.translate(place) * glm.mat4_cast(_turn(pose, name)) * glm.translate(-place)
        lowest = min((frames[joint] * glm.dvec4(x, y, z, 1)).y for joint, x, y, z in supports)
        _, root, _ = next(iter(self._joints.values()))
        return (root + glm.dvec3(0, -lowest, 0) + glm.dvec3(*pose.get("shift", STILL))).to_tuple()


class Figure(Skeleton):
    """On two legs."""

    def __init__(self, name: str, size: Proportions) -> None:
        super().__init__(name)
        self.joint("hips", (0, size.hip, 0), None)
        self.joint("chest", (0, size.hip + 0.1, 0), "hips")
        self.joint("head", (0, size.neck, 0), "chest")
        for side, x in SIDES:
            self.joint(f"{side}_arm", (x * size.arm_x, size.shoulder, 0), "chest")
            self.joint(f"{side}_forearm", (x * size.arm_x, size.elbow, 0), f"{side}_arm")
            self.joint(f"{side}_hand", (x * size.arm_x, size.hand, 0), f"{side}_forearm")
            self.joint(f"{side}_leg", (x * size.leg_x, size.hip, 0), "hips")
            self.joint(f"{side}_shin", (x * size.leg_x, size.knee, 0), f"{side}_leg")

    @contextmanager
    def on(self, joint: str) -> Iterator[None]:
        """The joint carries what is added inside the block, where x and z are measured from it and y from the floor."""
        self.mesh.joint, place, _ = self._joints[joint]
        with self.mesh.at(place.x, 0, place.z):
            yield


def added(*poses: Pose) -> Pose:
    names = {name for pose in poses for name in pose}
    return {name: [sum(pose.get(name, STILL)[axis] for pose in poses) for axis in range(3)] for name in names}


def scaled(pose: Pose, factor: float) -> Pose:
    return {name: [part * factor for part in parts] for name, parts in pose.items()}


def _turn(pose: Pose, joint: str) -> glm.dquat:
    pitch, yaw, roll = pose.get(joint, STILL)
    return turn(yaw, pitch, roll)
