"""The built-in and pyglm types that a save can hold, by the names that it gives them."""

import re
from collections import Counter, OrderedDict, defaultdict, deque
from typing import Any, TypeAlias

from pyglm import glm

from ecsworld.ecs.packed.linked_vec3 import LentVec3, LinkedVec3
from ecsworld.maths import Vec3

Fields: TypeAlias = dict[str, Any]
"""An object's encoded fields, by name."""

SCALARS = frozenset({type(None), bool, int, float, str})
COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset, deque)}
MAPPINGS: dict[str, Any] = {kind.__name__: kind for kind in (Counter, OrderedDict, defaultdict, dict)}
FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (int, float, bool, str, list, set, dict)}
"""The only factories that a save may give a defaultdict."""
GLM: dict[Any, str] = {
    kind: kind.__name__
    for kind in vars(glm).values()
    if isinstance(kind, type) and re.fullmatch(r"(?!d?mvec)[a-z0-9]*(vec|quat|mat)[0-9x]*", kind.__name__)
}
GLM_BY_NAME = {name: kind for kind, name in GLM.items()}
# A plain component may hold the vector that a packed one gave out.
GLM[LentVec3] = GLM[LinkedVec3] = GLM[Vec3]
_BASES = (*MAPPINGS.values(), *COLLECTIONS.values(), str, int, float)


def builtin_base(kind: type) -> Any:
    """The collection, number or string type that a class derives from, or None."""
    return next((base for base in _BASES if issubclass(kind, base)), None)


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def tag_of(encoded: Fields) -> str | None:
    """The first key that starts with $, without the $. It names the value's type. A plain dict has none."""
    return next((key[1:] for key in encoded if key[:1] == "$"), None)
