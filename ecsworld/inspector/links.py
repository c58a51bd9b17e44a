"""What an entity is called, and the button that leads to it."""

import os
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from ecsworld import components
from ecsworld.components import AtBlock, Chunk, HorizonTile, Name, Parent, Primitive, Prop, Transform
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.inspector.summaries import shortened
from ecsworld.inspector.value_box import HEIGHT
from ecsworld.serialization.type_hints import is_engine_class
from ecsworld.widgets import Button, Column, Row, Text, Widget
from ecsworld.widgets.text import width_of

_PUBLIC = frozenset(getattr(components, name) for name in components.__all__)


def is_internal(kind: type) -> bool:
    return issubclass(kind, Derived) or (is_engine_class(kind) and kind not in _PUBLIC)


def model_name(model: object) -> str:
    return PurePath(model).name if isinstance(model, str | os.PathLike) else "Mesh"


def title_of(world: World, entity: Entity) -> str:
    """Its name, or else what best tells it apart."""
    held: dict[type, Any] | None = world.resource(Store).components.get(entity)
    if held is None:
        return "despawned"
    if Name in held and held[Name].value:
        title = held[Name].value
    elif Prop in held:
        title = model_name(held[Prop].model)
    elif AtBlock in held:
        title = f"{held[AtBlock].block} at {', '.join(map(str, held[AtBlock].position))}"
    elif Chunk in held:
        title = f"Chunk {held[Chunk].x}, {held[Chunk].z}"
    elif HorizonTile in held:
        title = f"Tile {held[HorizonTile].x}, {held[HorizonTile].z} of level {held[HorizonTile].level}"
    elif Primitive in held:
        title = f"Primitive {held[Primitive].node_name}"
    else:
        telling = [kind for kind in held if kind not in (Name, Transform, Parent) and not is_internal(kind)]
        title = ", ".join(kind.__name__ for kind in telling or held) or "no components"
    return shortened(title)


class EntityLink(Button):
    def __init__(self, world: World, go_to: Callable[[Entity], object], prefix: str = "") -> None:
        self._world, self._prefix = world, prefix
        self._title, self._number = Text(wrap=False, grow=True), Text(color="faint", wrap=False)
        self.entity: Entity | None = None
        self._shown: object = None
        label: Widget = Row(Column(width=0), self._title, self._number, gap=3)
        super().__init__(label, lambda _: self.entity is None or go_to(self.entity), height=HEIGHT, visible=False)

    def point_at(self, entity: Entity | None) -> None:
        """With None it is hidden."""
        shown = None if entity is None else (entity, title_of(self._world, entity))
        if shown != self._shown:
            self._shown, self.entity, self.visible = shown, entity, shown is not None
            if shown is not None:
                self._title.text, self._number.text = self._prefix + shown[1], (number := f"#{entity}")
                self._number.width = width_of(number)
                self.enabled = self._world.alive(shown[0])
