"""The searchable list of entities, a page at a time."""

from collections.abc import Callable

from ecsworld.core.input import Devices
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.inspector.links import EntityLink
from ecsworld.inspector.search import EntitySearch, frames_between
from ecsworld.inspector.value_box import HEIGHT
from ecsworld.widgets import Button, Column, Row, Scroll, Text, TextField

PAGE = 40
_RETITLED_PER_SYNC = 8


class ListView(Column):
    def __init__(self, world: World, go_to: Callable[[Entity], object]) -> None:
        self._world, self._go_to, self._search = world, go_to, EntitySearch(world)
        self.field = TextField(on_submit=self._open_first, placeholder="Type to search", max_length=100, height=HEIGHT)
        self.field.tooltip = "By name, number, component or model file"
        self._rows, self._count = Scroll(gap=1), Text(color="faint", wrap=False, grow=True)
        self._earlier = Button("<", lambda _: self._turn(-PAGE), width=20, height=HEIGHT)
        self._later = Button(">", lambda _: self._turn(PAGE), width=20, height=HEIGHT)
        super().__init__(self.field, self._rows, Row(self._count, self._earlier, self._later, gap=2), gap=3)
        self.found: list[Entity] = []
        self._links: dict[Entity, EntityLink] = {}
        self._text: str | None = None
        self._population: object = None
        self._first = self._search_due = self._syncs = 0

    def sync(self) -> None:
        frame, is_new = self._world.resource(Time).frame, self.field.value != self._text
        if is_new or (frame >= self._search_due and self._search.population() != self._population):
            self._text, self._population = self.field.value, self._search.population()
            self._search_due = frame + frames_between(len(self._world.resource(Store).components))
            self.found = self._search.find(self._text)
            self._turn(-self._first) if is_new else self._show_page()
        # A few in turn, for those that are renamed, or despawned before the next search.
        self._syncs, stride = self._syncs + 1, 1 + len(self._links) // _RETITLED_PER_SYNC
        for link in [*self._links.values()][self._syncs % stride :: stride]:
            link.point_at(link.entity)

    def _turn(self, by: int) -> None:
        self._first, self._rows.offset = self._first + by, 0
        self._show_page()
        self._rows.touch()

    def _show_page(self) -> None:
        count = len(self.found)
        first = self._first = max(min(self._first, (count - 1) // PAGE * PAGE), 0)
        if (shown := self.found[first : first + PAGE]) != [*self._links]:
            self._links = {each: self._links.get(each) or EntityLink(self._world, self._go_to) for each in shown}
            self._rows.set_children(self._links.values())
        for entity, link in self._links.items():
            link.point_at(entity)
        span = f"{first + 1:,}-{first + len(shown):,} of " if count > PAGE else ""
        self._count.text = f"{span}{count:,}" + " found" * (not span) if count else "No entity matches"
        self._earlier.visible = self._later.visible = count > PAGE
        self._earlier.enabled, self._later.enabled = first > 0, first + PAGE < count

    def _open_first(self, world: World, text: str) -> None:
        self.sync()
        # A gamepad's keyboard ends with Enter, and its player has not seen the results yet.
        if self.found and (len(self.found) == 1 or not world.resource(Devices).using_pad):
            self._go_to(self.found[0])
