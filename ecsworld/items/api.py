"""Items: the public API for defining and looking up kinds of item."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from ecsworld.blocks.api import Blocks
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.traits import BlockTraits, to_group, to_groups
from ecsworld.components.items import (
    MAX_STACK,
    Inventory,
    LootTable,
    Stack,
    open_catalogues,
    to_count,
    to_item_name,
    to_loot,
)
from ecsworld.core.asset_paths import asset_path
from ecsworld.core.registry import short_name
from ecsworld.ecs.ownership import HOST, Ownership, is_built_in
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.items.icons import built_in_icon, icon_names, icon_pixels
from ecsworld.items.info import ItemInfo, Tool, title_of
from ecsworld.maths import Array, to_number
from ecsworld.voxel.block_types.definitions import YIELDING, BlockType
from ecsworld.voxel.block_types.face_textures import Texture


@dataclass(frozen=True, slots=True)
class _Added:
    info: ItemInfo
    """Its name and its block are keys."""
    icon: Array | str
    """Pixels, the name of a built-in icon, or a block's key."""


class Items:
    """The kinds of item, every block among them. Iterating gives their full names.

    Names work as blocks' do: a plugin's item takes the plain name from a built-in one, which is then `ecsworld:NAME`.
    An item's key never changes.
    """

    def __init__(self, world: World, ownership: Ownership) -> None:
        self._world = world
        self._ownership = ownership
        self._added: dict[str, _Added] = {}
        self._by_short_name: dict[str, list[str]] = {}
        """The keys of users' items."""
        self._changes = 0
        self._cached_version: object = None
        self._keys: dict[str, str] = {}
        self._infos: dict[str, ItemInfo] = {}
        self._members: dict[str, tuple[str, ...]] = {}
        self.mentions: list[tuple[str, str]] = []
        """Internal: the #groups that users' tools and recipes name, each after who names it, until they are checked."""
        open_catalogues[id(self)] = self

    def __iter__(self) -> Iterator[str]:
        blocks = [name for name in self._world.try_resource(BlockIds) or () if name != "air"]
        return iter(dict.fromkeys(self[key].name for key in [*self._added, *map(self._block_key, blocks)]))

    def __contains__(self, name: str) -> bool:
        with suppress(BadValueError):
            return bool(self.key(name))
        return False

    def __getitem__(self, name: str) -> ItemInfo:
        if (key := self.key(name)) not in self._infos:
            self._infos[key] = self._describe(key)
        return self._infos[key]

    def add(
        self,
        name: str,
        icon: Texture | None = None,
        *,
        title: str | None = None,
        groups: Iterable[str] = (),
        max_stack: int | None = None,
        block: str | None = None,
        tool: Tool | None = None,
        food: float = 0,
    ) -> str:
        """Defines an item, and returns its full name, `plugin:name`.

        The icon is a PNG in the plugin's folder (by default, the one named for the item), a built-in icon's or a
        block's name, a colour or an array.
        """
        owner = self._ownership.owner
        if (short := short_name(name, owner)) is None:
            raise BadValueError(f"An item's name is made of letters, digits, _ and -, not {name!r:.60}.")
        key = short if owner == HOST else YIELDING + short if is_built_in(owner) else f"{owner}:{short}"
        if key in self._added:
            raise BadValueError(f"The item {key!r} already exists.")
        try:
            if tool is not None and not isinstance(tool, Tool):
                raise BadValueError(f'tool is a Tool, such as Tool({{"#rock": 4}}), not {tool!r:.60}.')
            if tool is not None and max_stack not in (None, 1):
                raise BadValueError("A tool does not stack, since each wears out by itself.")
            limit = to_count((1 if tool else MAX_STACK) if max_stack is None else max_stack, "max_stack", 1)
            placed = None if block is None else self._world.resource(BlockIds).type(block).key
            shown = title_of(short) if title is None else str(title)
            member_of = to_groups(groups) | ({"tools"} if tool else set())
            info = ItemInfo(key, shown, member_of, limit, placed, tool, to_number(food, "food", 0))
            self._added[key] = _Added(info, self._icon(f"{short}.png" if icon is None else icon))
        except BadValueError as error:
            raise BadValueError(f"Item {short!r}: {error}") from None
        if tool is not None and not is_built_in(owner):
            self.mentions += [(f"The tool {key!r}", group) for group in tool.speeds]
        namesakes = [] if key.startswith(YIELDING) else self._by_short_name.setdefault(short.casefold(), [])
        namesakes.append(key)
        self._changes += 1
        self._ownership.on_revoke(partial(self._remove, key, namesakes))
        return key.removeprefix(YIELDING)

    def of(self, stack: Stack) -> ItemInfo:
        """A stack's item. If its plugin is missing, this is a stand-in that does nothing."""
        with suppress(BadValueError):
            return self[stack.key or stack.item]
        return ItemInfo(stack.item, f"{title_of(stack.item)} (missing)", max_stack=1)

    def in_group(self, group: str) -> tuple[str, ...]:
        """The full names of its items: those that were added, and then the blocks."""
        self._drop_stale_caches()
        if group not in self._members:
            name = to_group(group)
            self._members[group] = tuple(item for item in self if name in self[item].groups)
        return self._members[group]

    def roll(self, loot: LootTable, random: Random) -> list[Stack]:
        """What a table of loot gives this time. An item whose plugin is missing is given under the name that it has."""
        stacks = []
        for item, amount in to_loot(loot).items():
            count = random.randint(*amount) if isinstance(amount, tuple) else int(amount + random.random())
            stacks += [self.renamed(Stack(item, count))] if count else []
        return stacks

    # The rest is internal.

    @property
    def version(self) -> object:
        """Differs whenever any answer may."""
        ids = self._world.try_resource(BlockIds)
        return self._changes, ids and (ids.version, self._world.resource(BlockTraits).version)

    def close(self) -> None:
        open_catalogues.pop(id(self), None)

    def groups(self) -> set[str]:
        """Those that have a member, each with its #."""
        return {f"#{group}" for item in self for group in self[item].groups}

    def key(self, name: str) -> str:
        self._drop_stale_caches()
        if to_item_name(name) not in self._keys:
            keys = self._keys_for(name)
            if len(keys) > 1:
                raise BadValueError(f"The item {name!r} could mean {' or '.join(map(repr, keys))}.")
            if not keys:
                raise UnknownItemError(self, name)
            self._keys[name] = keys[0]
        return self._keys[name]

    def picture(self, name: str) -> Array | str:
        """Its icon as uint8 RGBA, or else the name of the block that shows it."""
        key = self.key(name)
        icon = self._added[key].icon if key in self._added else self._block_key(key)
        if isinstance(icon, str):
            return built_in_icon(icon) if icon in icon_names() else self._world.resource(BlockIds).type(icon).name
        return icon

    def bind(self, inventory: Inventory) -> None:
        """From now on, the inventory knows these items."""
        inventory.__dict__["_items"] = self
        inventory.slots[:] = [held and self.renamed(held) for held in inventory.slots]

    def checked(self, stack: Stack) -> Stack:
        info = self[key := self.key(stack.key or stack.item)]
        if (key, info.name) != (stack.key, stack.item):
            object.__setattr__(stack := replace(stack, item=info.name), "key", key)
        return stack

    def renamed(self, stack: Stack) -> Stack:
        try:
            return self.checked(stack)
        except BadValueError:
            return stack

    def stack_limit(self, stack: Stack) -> int:
        # Without its plugin nothing says how many fit a slot, but this many have.
        return self.of(stack).max_stack if (stack.key or stack.item) in self else stack.count

    def names_for(self, item_or_group: str) -> Iterable[str]:
        if to_item_name(item_or_group).startswith("#"):
            return self.in_group(item_or_group)
        # A full name needs no plugin, so that what a missing one left can be counted and taken.
        return (item_or_group if ":" in item_or_group and item_or_group not in self else self[item_or_group].name,)

    def _icon(self, given: Texture) -> Array | str:
        if isinstance(given, str) and given in icon_names():
            return given
        if isinstance(given, str) and (block := self._block(given)) is not None:
            return block.key
        return icon_pixels(given, partial(asset_path, self._ownership))

    def _remove(self, key: str, namesakes: list[str]) -> None:
        del self._added[key]
        namesakes.remove(key)
        self._changes += 1

    def _drop_stale_caches(self) -> None:
        if (version := self.version) != self._cached_version:
            self._cached_version, self._keys, self._infos, self._members = version, {}, {}, {}

    def _keys_for(self, name: str) -> list[str]:
        if name in self._added:
            return [name]
        blocks = [] if (block := self._block(name)) is None else [block.key]
        if blocks and ":" not in blocks[0]:
            return blocks
        users = [*self._by_short_name.get(name.casefold(), ()), *(it for it in blocks if not it.startswith(YIELDING))]
        built_in = [key] if (key := YIELDING + name.casefold()) in self._added else blocks
        return list(dict.fromkeys(users)) or built_in

    def _describe(self, key: str) -> ItemInfo:
        short = key.removeprefix(YIELDING)
        name = short if short != key and self._keys_for(short) == [key] else key
        info = self._added[key].info if key in self._added else ItemInfo(key, title_of(key))
        # An item that has a block's full name is that block's.
        own = block if (block := self._block(key)) is not None and block.key == key else None
        placed = self._block(info.block) if info.block else own
        groups = info.groups | (self._world.resource(Blocks)[key].groups if own else frozenset())
        return replace(info, name=name, groups=groups, block=placed.name if placed else None)

    def _block(self, name: str) -> BlockType | None:
        if (ids := self._world.try_resource(BlockIds)) is None:
            return None
        block = ids.find(name)
        return None if block is None or block.placeholder or block.shape == "empty" else block

    def _block_key(self, name: str) -> str:
        return self._world.resource(BlockIds).type(name).key


class UnknownItemError(BadValueError):
    """Its hint takes milliseconds to find, and most of these are caught unread."""

    def __init__(self, items: Items, name: str) -> None:
        super().__init__(name)
        self._items, self._name = items, name

    def __str__(self) -> str:
        if (group := f"#{self._name.removeprefix('#').casefold()}") in self._items.groups():
            example = self._items.in_group(group)[0]
            if self._name.startswith("#"):
                return f"{self._name!r} is a group, and this needs one item, such as {example!r}."
            return f"There is no item called {self._name!r}. Did you mean {example!r}, or the group {group!r}?"
        hint = did_you_mean(self._name, (name.rpartition(":")[2] for name in self._items))
        return f"There is no item called {self._name!r:.80}.{hint}"
