"""The searchable list of recipes."""

import math
from collections.abc import Callable

from ecsworld import Entity, Recipe, Recipes, Sounds, Time, World
from ecsworld.components import Inventory
from ecsworld.survival.screens.recipe_book import Entry, entries_for, held_in, is_station, stations_near, title_of
from ecsworld.widgets import Button, Column, Image, Row, Scroll, Text, TextField, Widget

PAGE = 16
"""Rows at first. Each takes about a millisecond to make, so the rest wait for "Show more"."""
_LOOK_SECONDS = 0.25
"""Between looks for stations and new recipes."""
HEIGHT = 193
_HELP = "Choose a recipe to make it. What you lack is in red."


class _RecipeRow:
    """It is kept and changed, so that the focus stays on it."""

    def __init__(self, entry: Entry, craft: Callable[[World, int, bool], None]) -> None:
        recipe, number = entry.recipe, entry.number
        self._title = Text(entry.title, wrap=False, grow=True)
        self._station = Text(title_of(recipe.station or ""), wrap=False)
        self._needs = [(Image(None, width=10), Text(wrap=False)) for _ in entry.needs]
        cells = [Row(icon, text, gap=2) for icon, text in self._needs]
        needs = [Row(cells[first : first + 2], gap=8) for first in range(0, len(cells), 2)]
        output = Image(recipe.output, text=recipe.count if recipe.count > 1 else "", width=20)
        label = Row(output, Column(Row(self._title, self._station), needs, gap=0, grow=True), gap=5)
        self._most = Text(align="center", wrap=False)
        self._many = Button(self._most, lambda world: craft(world, number, True), width=28, height=30)
        self.widget = Row(Button(label, lambda world: craft(world, number, False), grow=True), self._many, gap=2)
        self._shown: Entry | None = None

    def show(self, entry: Entry) -> Widget:
        if entry != self._shown:
            self._shown, made = entry, entry.times * entry.recipe.count
            self._title.color = "accent" if entry.times else "text" if entry.nearness else "muted"
            self._station.color = "faint" if entry.at_station else "error"
            self._many.visible, self._most.text, self._many.tooltip = entry.times > 1, f"+{made}", f"Make {made}"
            for (icon, text), need in zip(self._needs, entry.needs, strict=True):
                icon.source, text.text = need.icon, f"{need.has}/{need.wants} {need.title}"
                text.color = "muted" if need.has >= need.wants else "error"
        return self.widget


class CraftingList:
    """It works the recipes out again only when what the player holds, or the stations near, have changed."""

    def __init__(self, player: Entity, station: str | None) -> None:
        self._player, self._station = player, station
        self._recipes: list[Recipe] = []
        self._stations, self._own_stations = frozenset[str](), set[str]()
        self._looked_at = -math.inf
        self._slots: object = None
        self._known: object = None
        self._entries: list[Entry] = []
        self._query, self._limit = "", PAGE
        self._pinned: tuple[int, int] | None = None
        """What was last made, and its place. It stays there, so that one click too many makes nothing else."""
        self._rows: dict[int, _RecipeRow] = {}
        self._listed: list[int] = []
        self._shown: list[Widget] | None = None
        self._more_text = Text(align="center")
        self._more = Button(self._more_text, self._show_more)
        self._nothing = Text("No recipe matches", color="faint", align="center")
        self._scroll = Scroll(self._children, gap=2)
        self._note, self._near = Text(_HELP, color="faint"), Text(color="muted", wrap=False)
        self.status = Column(self._note, Column(grow=True), self._near, gap=0, padding=4, background="inset", grow=True)
        search = TextField("", self._search, placeholder="Type to search recipes", max_length=40, type_anywhere=True)
        self.widget = Column(search, Column(lambda _: self._scroll), height=HEIGHT, grow=True)

    def _children(self, world: World) -> list[Widget]:
        self._update(world)
        if self._shown is None:
            found = self._found()
            self._listed = [entry.number for entry in found[: self._limit]]
            self._more_text.text = f"Show more ({len(found) - self._limit} left)"
            last = [self._more] if len(found) > self._limit else [] if found else [self._nothing]
            self._shown = [*map(self._row, found[: self._limit]), *last]
        return self._shown

    def _update(self, world: World, look: bool = False) -> None:
        inventory, now = world.get(self._player, Inventory), world.resource(Time).elapsed
        if look or not 0 <= now - self._looked_at < _LOOK_SECONDS:
            self._looked_at, self._slots = now, None
            if (recipes := list(world.resource(Recipes))) != self._recipes:
                self._recipes, self._rows, self._known, self._pinned = recipes, {}, None, None
            named, used = {each.station for each in recipes if each.station is not None}, self._station
            self._own_stations = {each for each in named if used is not None and is_station(world, each, used)}
            self._stations = stations_near(world, self._player, named, used)
            near = ", ".join(sorted(set(map(title_of, self._stations))))
            self._near.text = f"Near you: {near}" if near else "No station is near"
        if inventory.slots != self._slots:
            self._slots = list(inventory.slots)
            if (known := (held_in(inventory), self._stations)) != self._known:
                if list(world.resource(Recipes)) != self._recipes:
                    self._update(world, look=True)
                    return
                self._known, self._shown = known, None
                self._entries = entries_for(world, inventory, self._stations)

    def _found(self) -> list[Entry]:
        words = self._query.split()
        found = [entry for entry in self._entries if all(word in entry.title.casefold() for word in words)]
        found.sort(key=self._rank)
        if self._pinned is not None and (pinned := self._entries[self._pinned[0]]) in found:
            found.remove(pinned)
            found.insert(self._pinned[1], pinned)
        return found

    def _rank(self, entry: Entry) -> tuple[object, ...]:
        own, ready = entry.recipe.station in self._own_stations, entry.times > 0
        # At a station, what can be made by hand stays in sight, since its recipes need those things.
        first = self._station is None or own or (ready and entry.recipe.station is None)
        named = entry.title.casefold() == self._query
        return not named, not first, not ready, not own, -entry.nearness, entry.number

    def _row(self, entry: Entry) -> Widget:
        if entry.number not in self._rows:
            self._rows[entry.number] = _RecipeRow(entry, self._craft)
        return self._rows[entry.number].show(entry)

    def _search(self, world: World, text: str) -> None:
        self._query, self._limit, self._pinned, self._shown = text.strip().casefold(), PAGE, None, None
        # A new list starts at the top.
        self._scroll = Scroll(self._children, gap=2, key=text)

    def _show_more(self, world: World) -> None:
        self._limit, self._shown = self._limit + 2 * PAGE, None

    def _craft(self, world: World, number: int, many: bool) -> None:
        rows = self._rows
        self._update(world, look=True)
        if self._rows is not rows:
            return  # A plugin has just changed the recipes.
        entry, inventory, made = self._entries[number], world.get(self._player, Inventory), 0
        wanted = entry.times if many else min(entry.times, 1)
        while made < wanted and world.resource(Recipes).craft(inventory, entry.recipe):
            made += 1
        if made:
            self._pinned = number, self._listed.index(number)
            if (sounds := world.try_resource(Sounds)) is not None:
                sounds.play("craft")
        said = [f"Made: {entry.title} x{made * entry.recipe.count}."] if made else []
        lacks = [f"{need.title} x{need.wants - need.has}" for need in entry.needs if need.has < need.wants]
        if lacks:
            said.append(f"You lack: {', '.join(lacks)}.")
        if not entry.at_station:
            said.append(f"{title_of(entry.recipe.station or '')} needed: place one, and stand near it.")
        if entry.times and not made:
            said.append("Your bag is full.")
        self._note.text, self._note.color = " ".join(said), "text" if made else "error"
