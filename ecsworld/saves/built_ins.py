"""The engine's own components that an entity is saved with."""

from collections.abc import Iterable

from ecsworld import components as public
from ecsworld.components.animals import Stroll
from ecsworld.saves.scene_keys import DESPAWNED, EXISTS

BUILT_INS: dict[str, type] = {
    kind.__name__: kind
    for kind in (
        *(public.Transform, public.Name, public.Prop, public.Material, public.Animation, public.Light),
        *(public.Body, public.Collider, public.Camera, public.Player, public.Hotbar, Stroll, public.Parent),
    )
}
PLACE = ("Parent", "Transform")
"""A Transform counts from its Parent, so a scene's prop has both records loaded, or neither."""
_NOT_REGISTERED = frozenset({*BUILT_INS, EXISTS, DESPAWNED})


def has_plugin_data(records: Iterable[str]) -> bool:
    """Takes the names of an entity's records."""
    return not _NOT_REGISTERED.issuperset(records)
