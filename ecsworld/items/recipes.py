"""Recipes: what can be made, and making it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ecsworld.blocks.traits import to_group
from ecsworld.components.items import Inventory, Stack, to_count, to_item_name
from ecsworld.ecs.ownership import OrderKey, Ownership, is_built_in
from ecsworld.errors import BadValueError
from ecsworld.items.allocation import allocate
from ecsworld.items.api import Items


@dataclass(frozen=True, slots=True)
class Recipe:
    output: str
    ingredients: Mapping[str, int]
    """By item or #group."""
    count: int
    station: str | None


class Recipes:
    """Iterating gives each Recipe whose items all exist, in the order added."""

    def __init__(self, items: Items, ownership: Ownership) -> None:
        self._items = items
        self._ownership = ownership
        self._added: dict[OrderKey, Recipe] = {}
        """With keys for names."""
        self._named: tuple[object, list[Recipe]] = None, []
        self.stations: list[tuple[str, str]] = []
        """Internal: those that users' recipes name, each after who names it, until they are checked."""

    def __iter__(self) -> Iterator[Recipe]:
        if self._named[0] != self._items.version:
            usable = (recipe for _, recipe in sorted(self._added.items()) if self._exists(recipe))
            self._named = self._items.version, list(map(self._with_names, usable))
        return iter(self._named[1])

    def add(
        self,
        output: str,
        ingredients: Mapping[str, int] | Sequence[str | Stack],
        count: int = 1,
        station: str | None = None,
    ) -> None:
        """Adds a way to make count of output. An ingredient is an item that exists already, or any #group."""
        try:
            if station is not None and not isinstance(station, str):
                raise BadValueError(f"A station is a name, such as 'workbench', not {station!r:.60}.")
            recipe = Recipe(self._items.key(output), self._keys(ingredients), to_count(count, "Its count", 1), station)
        except BadValueError as error:
            raise BadValueError(f"The recipe for {output!r:.60}: {error}") from None
        order = self._ownership.order_key()
        if not is_built_in(self._ownership.owner):
            who = f"The recipe for {output!r}"
            self._items.mentions += [(who, name) for name in recipe.ingredients if name.startswith("#")]
            self.stations += [] if station is None else [(who, station)]

        def undo() -> None:
            del self._added[order]
            self._named = None, []

        self._added[order], self._named = recipe, (None, [])
        self._ownership.on_revoke(undo)

    def craft(self, inventory: Inventory, output: str | Recipe) -> bool:
        """Makes it once, by the first recipe that can be used. False changes nothing: something lacks, or room does.

        Whether a station is near is for the game to check.
        """
        return any(self._try(inventory, recipe) for recipe in self._choices(inventory, output))

    def lacking(self, inventory: Inventory, recipe: str | Recipe) -> dict[str, int]:
        """How many more it needs of each ingredient that it is short of. An output stands for its nearest recipe."""
        if not (choices := self._choices(inventory, recipe)):
            raise BadValueError(f"No recipe makes {recipe!r}.")
        return min((self._lacking(inventory, each) for each in choices), key=lambda lacks: sum(lacks.values()))

    def _choices(self, inventory: object, output: str | Recipe) -> list[Recipe]:
        if not isinstance(inventory, Inventory):
            raise BadValueError(
                f"The first argument is an Inventory, such as world.get(player, Inventory), not {inventory!r:.60}."
            )
        if isinstance(output, Recipe):
            return [output]
        name = self._items[output].name
        return [each for each in self if each.output == name]

    def _lacking(self, inventory: Inventory, recipe: Recipe) -> dict[str, int]:
        pairs = zip(recipe.ingredients.items(), self._allocate(inventory, recipe), strict=True)
        return {name: count - given.total() for (name, count), given in pairs if given.total() < count}

    def _try(self, inventory: Inventory, recipe: Recipe) -> bool:
        if not self._exists(recipe):
            return False
        used = sum(self._allocate(inventory, recipe), Counter[str]())
        if used.total() < sum(recipe.ingredients.values()):
            return False
        before = list(inventory.slots)
        for item, count in used.items():
            inventory.take(item, count)
        if inventory.add(recipe.output, recipe.count):
            inventory.slots[:] = before
            return False
        return True

    def _allocate(self, inventory: Inventory, recipe: Recipe) -> list[Counter[str]]:
        self._items.bind(inventory)
        held = Counter[str]()
        for stack in filter(None, inventory.slots):
            held[stack.item] += stack.count
        needs = [(list(self._items.names_for(name)), count) for name, count in recipe.ingredients.items()]
        return allocate(needs, held)

    def _keys(self, ingredients: object) -> dict[str, int]:
        if isinstance(ingredients, Mapping):
            pairs = list(ingredients.items())
        elif isinstance(ingredients, list | tuple):
            pairs = [(each.item, each.count) if isinstance(each, Stack) else (each, 1) for each in ingredients]
        else:
            raise BadValueError(f'Its ingredients are a dict such as {{"#planks": 3}}, not {ingredients!r:.60}.')
        if not pairs:
            raise BadValueError("It needs at least one ingredient.")
        keys: dict[str, int] = {}
        for name, count in pairs:
            key = f"#{to_group(name)}" if to_item_name(name).startswith("#") else self._items.key(name)
            keys[key] = keys.get(key, 0) + to_count(count, f"The count of {name!r}", 1)
        return keys

    def _exists(self, recipe: Recipe) -> bool:
        return all(name.startswith("#") or name in self._items for name in (recipe.output, *recipe.ingredients))

    def _with_names(self, recipe: Recipe) -> Recipe:
        items = self._items
        ingredients = {key if key[0] == "#" else items[key].name: count for key, count in recipe.ingredients.items()}
        return Recipe(items[recipe.output].name, ingredients, recipe.count, recipe.station)
