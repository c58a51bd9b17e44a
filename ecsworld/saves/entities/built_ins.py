"""The built-in components that an entity is saved with. A class's name is its record's name, so never rename one."""

from collections.abc import Iterable

from ecsworld import components as public
from ecsworld.components.animals import Stroll
from ecsworld.core.hook_children import HookChild
from ecsworld.saves.entities.copy_keys import COPIES
from ecsworld.saves.entities.scene_keys import DESPAWNED, EXISTS

BUILT_INS: dict[str, type] = {
    kind.__name__: kind
    for kind in (
        *(public.Transform, public.Name, public.Prop, public.Material, public.Animation, public.Light),
        *(public.Body, public.Collider, public.Camera, public.Player, public.Hotbar, Stroll, HookChild, public.Parent),
    )
}
POSE_RECORDS = ("Parent", "Transform")
"""A Transform is relative to its Parent, so a scene's prop has both records loaded, or neither."""
_NOT_REGISTERED = frozenset({*BUILT_INS, EXISTS, DESPAWNED, COPIES})


def has_plugin_data(records: Iterable[str]) -> bool:
    """Whether any of an entity's records, given by name, is of a registered component."""
    return not _NOT_REGISTERED.issuperset(records)
