"""A binary heap of nodes, lowest key first."""

from ecsworld.jit import routine, signed
from ecsworld.maths import Array


@routine
def push(keys: Array, nodes: Array, size: int, key: float, node: int) -> int:
    """Returns the new size."""
    at = size
    while at and keys[at - 1 >> 1] > key:
        keys[at], nodes[at] = keys[at - 1 >> 1], nodes[at - 1 >> 1]
        at = at - 1 >> 1
    keys[at], nodes[at] = key, node
    return size + 1


@routine
def pop(keys: Array, nodes: Array, size: int) -> int:
    """Removes nodes[0], and returns the new size."""
    size -= 1
    key, node, at = keys[size], nodes[size], signed(0)
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and keys[child + 1] < keys[child]
        if keys[child] >= key:
            break
        keys[at], nodes[at], at = keys[child], nodes[child], child
    keys[at], nodes[at] = key, node
    return size
