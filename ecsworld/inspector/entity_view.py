"""One entity's page: its parent, its components and its children."""

from collections import deque
from collections.abc import Callable
from enum import Enum
from itertools import zip_longest

from ecsworld.components import Name, Parent, Transform
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.inspector.field_row import FieldRow
from ecsworld.inspector.fields import LiveField, field_names
from ecsworld.inspector.links import EntityLink, is_internal, title_of
from ecsworld.inspector.search import frames_between, in_order
from ecsworld.inspector.value_box import HEIGHT
from ecsworld.serialization.type_hints import is_engine_class
from ecsworld.ui.canvas import Canvas
from ecsworld.widgets import Button, Column, Row, Scroll, Text
from ecsworld.widgets.text import width_of

MAX_CHILDREN_SHOWN = 6
_VALUES = (dict, list, tuple, set, frozenset, deque, str, int, float, Enum)


def _order(kind: type) -> tuple[bool, bool, bool, str]:
    """A game's own components come before the engine's."""
    return kind is not Name, kind is not Transform, is_engine_class(kind), kind.__name__


class _Heading(Button):
    """Folds what is under it. The set of the titles that the player has toggled outlasts the page."""

    def __init__(self, title: str, toggled: set[str], starts_open: bool = True) -> None:
        self._title, self._toggled, self._starts_open = title, toggled, starts_open
        self._sign = Text(color="faint", width=8)
        label = Row(Text(title, color="accent" if starts_open else "muted", wrap=False, grow=True), self._sign)
        super().__init__(label, lambda _: self._toggle(), height=HEIGHT)
        self._mark()

    @property
    def is_open(self) -> bool:
        return (self._title in self._toggled) != self._starts_open

    def paint_background(self, canvas: Canvas) -> None:
        """A rule, so that it is not taken for a field."""
        if self.hovered or self.focused:
            super().paint_background(canvas)
        else:
            canvas.rectangle(self.box.x, self.box.bottom - 1, self.box.width, 1, "hovered")

    def _toggle(self) -> None:
        self._toggled ^= {self._title}
        self._mark()

    def _mark(self) -> None:
        self._sign.text = "-" if self.is_open else "+"


class _Section(Column):
    """One component. While it is folded, its fields are not read."""

    def __init__(self, view: "EntityView", kind: type) -> None:
        self._view, self._kind, self._heading = view, kind, _Heading(kind.__name__, view.toggled)
        super().__init__(self._heading, gap=1)
        self._rows: dict[str, FieldRow] = {}
        self._listed_for: object = None

    def sync(self, component: object) -> None:
        # An object that is no dataclass may gain and lose attributes.
        state = self._heading.is_open, len(vars(component)) if self._kind.__dictoffset__ else 0
        if state != self._listed_for:
            self._listed_for = state
            self._rows = {name: self._rows.get(name) or self._row(name) for name in self._names(component)}
            self.set_children(self._heading, self._rows.values())
        for row in self._rows.values():
            row.sync()

    def _names(self, component: object) -> list[str]:
        if not self._heading.is_open:
            return []
        # A component may itself be a value, such as a dict or an enum's member.
        return [""] if isinstance(component, _VALUES) and not hasattr(component, "_fields") else field_names(component)

    def _row(self, name: str) -> FieldRow:
        view = self._view
        field = LiveField(view.world, view.entity, self._kind, name, editable=not is_internal(self._kind))
        return FieldRow(field, view.panel_width, view.go_to)


class EntityView(Column):
    def __init__(
        self,
        world: World,
        entity: Entity,
        width: int,
        toggled: set[str],
        go_to: Callable[[Entity], object],
        search_for: Callable[[str], object],
    ) -> None:
        self.world, self.entity, self.panel_width, self.toggled, self.go_to = world, entity, width, toggled, go_to
        self._title, self._gone = Text(wrap=False, grow=True), Text(color="error")
        self._parent, self._internal = EntityLink(world, go_to, "Parent: "), _Heading("Internal", toggled, False)
        self._links = [EntityLink(world, go_to, "Child: ") for _ in range(MAX_CHILDREN_SHOWN)]
        self._all = Button("", lambda _: search_for(f"parent:{entity}"), height=HEIGHT, visible=False)
        self._list, self._children = Scroll(gap=3), Column(self._links, self._all, gap=1)
        self._sections: dict[type, _Section] = {}
        self._listed_for: object = None
        self._children_due = 0
        number = Text(f"#{entity}", color="faint", wrap=False, width=width_of(f"#{entity}"))
        super().__init__(Row(self._title, number), self._gone, self._list, gap=3)

    def sync(self) -> None:
        world, entity = self.world, self.entity
        held = world.resource(Store).components.get(entity)
        if (state := (None if held is None else [*held], self._internal.is_open)) != self._listed_for:
            self._listed_for, self._children_due = state, 0
            self._gone.text = "This entity has been despawned." if held is None else ""
            self._list_sections(state[0] or [])
        if held is not None:
            self._title.text = title_of(world, entity)
            for kind, section in self._sections.items():
                # A property that was read just now may have removed it.
                if kind in held:
                    section.sync(held[kind])
        self._parent.point_at(held[Parent].entity if held and Parent in held else None)
        if (frame := world.resource(Time).frame) >= self._children_due:
            self._children_due = frame + frames_between(self._list_children())

    def _list_sections(self, kinds: list[type]) -> None:
        """The sections that stay are kept, and with them any text that is being typed."""
        own = sorted((kind for kind in kinds if kind is not Parent and not is_internal(kind)), key=_order)
        internal = sorted(filter(is_internal, kinds), key=_order)
        unfolded = internal if self._internal.is_open else []
        sections = self._sections = {kind: self._sections.get(kind) or _Section(self, kind) for kind in own + unfolded}
        self._internal.visible = bool(internal)
        self._list.set_children(
            self._parent,
            map(sections.get, own),
            self._children,
            self._internal,
            map(sections.get, unfolded),
        )

    def _list_children(self) -> int:
        children = self.world.children(self.entity)
        first = in_order(self.world, set(children))[:MAX_CHILDREN_SHOWN] if children else []
        for link, child in zip_longest(self._links, first):
            link.point_at(child)
        self._all.visible = len(children) > MAX_CHILDREN_SHOWN
        self._all.label.assign("text", f"All {len(children):,} children")
        return len(children)
