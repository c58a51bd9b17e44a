"""Sizes past which a model is refused: far above real files, and checked before allocating."""

from ecsworld.gltf.errors import LoadError

FILE_BYTES = 1 << 30
DECODED_BYTES = 4 << 30  # buffers, arrays and pixels together
NODES = 250_000
DEPTH = 1_024
JSON_CONTAINERS = 4_000_000  # objects and lists
JSON_VALUES = 20_000_000
LIST_ITEMS = 2_000_000  # in any one list of the JSON
ELEMENTS = 100_000_000  # in one accessor
UNSTORED_ELEMENTS = 10_000_000  # in an accessor with no buffer view, which costs the file nothing
UNDECLARED_ELEMENTS = 1_000_000  # in Draco data, beyond what its accessors allow for
JOINTS = 65_536  # in one skin: joint numbers are 16 bits
VERTEX_JOINTS = 1_024  # for one vertex: the vertex shader loops over them
DRAWN_PRIMITIVES = 2_000_000  # over all nodes and instances
DRAWN_VERTICES = 1_000_000_000
# A vertex times an instance matrix times a world matrix must still fit in a float32.
MAGNITUDE = 1e12

SIMPLIFY = "Simplify the model, or split it into several."


def check(place: str, what: str, amount: int, limit: int) -> None:
    if amount > limit:
        raise LoadError(place, f"{amount:,} {what} is over the limit of {limit:,}", SIMPLIFY)
