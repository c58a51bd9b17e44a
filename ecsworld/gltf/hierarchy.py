"""Flattens the scene's node tree into a list, with parents before children."""

from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

import pygltflib as gltf

from ecsworld.gltf import limits
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.errors import LoadError


@dataclass
class Hierarchy:
    """The first `scene_size` rows are the scene's nodes; the rest are joints outside it, and their ancestors."""

    row_of: dict[int, int] = field(default_factory=dict)  # the file's node index -> row, in row order
    parents: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    scene_size: int = 0

    def add(self, node: int, parent: int | None) -> None:
        above = -1 if parent is None else self.row_of[parent]
        depth = 1 if parent is None else self.depths[above] + 1
        limits.check(f"nodes[{node}]", "levels of node depth", depth, limits.DEPTH)
        self.row_of[node] = len(self.parents)
        self.parents.append(above)
        self.depths.append(depth)


def read_hierarchy(context: LoadContext) -> Hierarchy:
    nodes = context.document.nodes
    parent_of = {child: index for index, node in enumerate(nodes) for child in node.children}
    _refuse_cycles(nodes)
    hierarchy = Hierarchy()
    stack: list[tuple[int, int | None]] = [(root, None) for root in reversed(_roots(context, parent_of))]
    while stack:
        index, parent = stack.pop()
        if index in hierarchy.row_of:
            context.warn(f"nodes[{index}]", "A node that is listed in several places is shown in the first.")
            continue
        hierarchy.add(index, parent)
        stack.extend((child, index) for child in reversed(nodes[index].children))
    hierarchy.scene_size = len(hierarchy.parents)

    for skin in dict.fromkeys(nodes[index].skin for index in hierarchy.row_of):
        for joint in [] if skin is None else context.document.skins[skin].joints:
            if joint not in hierarchy.row_of:
                context.warn(f"skins[{skin}]", "Joints that are outside the scene are added to it.")
                _add_with_ancestors(hierarchy, joint, parent_of)
    return hierarchy


def _roots(context: LoadContext, parent_of: dict[int, int]) -> list[int]:
    document = context.document
    if not document.scenes:
        return [index for index in range(len(document.nodes)) if index not in parent_of]
    number = document.scene or 0
    listed: list[int] = document.scenes[number].nodes
    if not any(index in parent_of for index in listed):
        return listed
    context.warn(f"scenes[{number}]", "The scene lists as a root a node that has a parent.")
    below: set[int] = set()
    stack = list(set(listed))
    while stack:
        new = set(document.nodes[stack.pop()].children) - below
        below |= new
        stack.extend(new)
    return [index for index in listed if index not in below]


def _add_with_ancestors(hierarchy: Hierarchy, joint: int, parent_of: dict[int, int]) -> None:
    chain = [joint]
    while chain[-1] in parent_of and parent_of[chain[-1]] not in hierarchy.row_of:
        chain.append(parent_of[chain[-1]])
    for index in reversed(chain):
        hierarchy.add(index, parent_of.get(index))


def _refuse_cycles(nodes: list[gltf.Node]) -> None:
    try:
        TopologicalSorter({index: node.children for index, node in enumerate(nodes) if node.children}).prepare()
    except CycleError as error:
        member = error.args[1][0]
        raise LoadError(f"nodes[{member}]", "it is its own ancestor: the nodes' children form a cycle") from None
