"""The rule for data, against a simple model: what was saved stays until someone means it to go.

In the model a holder is a dict by (field, type), which nothing ever removes from. The game must show its entries for
the fields that the plugin's classes have now, whatever has happened in between.
"""

import itertools
import os
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from plugin_steps import module
from saved_project import SavedProject, table

from ecsworld import BlockEntities, Voxels
from ecsworld.components import AtBlock, Name, Parent, Transform

pytestmark = pytest.mark.slow

CELLS = [(x, 70, 0) for x in range(3)]
DEFAULTS = {"int": 0, "list": []}
picks = st.integers(0, 11)


@dataclass
class Tag:
    """Tells the test which entity is which. Its plugin never changes."""

    number: int
    gold: int = 0


def tags(app):
    app.add_component(Tag)


@dataclass(frozen=True)
class Version:
    """Of the plugin called mod."""

    a: str | None = "int"
    b: str | None = "int"
    component: bool = True
    resource: bool = True
    block: bool = True

    @property
    def fields(self):
        return [(name, kind) for name, kind in (("a", self.a), ("b", self.b)) if kind]

    def source(self, revision):
        defaults = {"int": "0", "list": "field(default_factory=list)"}
        body = "".join(f"    {name}: {kind} = {defaults[kind]}\n" for name, kind in self.fields) or "    pass\n"
        return (
            f"\n{'#' * revision}\n"
            + f"@dataclass\nclass Store:\n{body}" * self.component
            + f"@dataclass\nclass Bank:\n{body}" * self.resource
            + "def setup(app):\n    pass\n"
            + "    app.add_component(Store)\n" * self.component
            + "    app.add_resource(Bank(), saved=True)\n" * self.resource
            + "    app.resource(Blocks).add('safe', 'stone')\n" * self.block
        )


kinds, mostly = st.sampled_from(["int", None, "list"]), st.sampled_from([True, True, True, False])
versions = st.builds(Version, kinds, kinds, mostly, mostly, mostly)


@dataclass(eq=False)
class Holder:
    number: int
    store: dict | None = None
    gold: int = 0
    children: list = field(default_factory=list)

    def family(self):
        return [self, *(each for child in self.children for each in child.family())]


@dataclass(eq=False)
class SceneProp:
    holder: Holder | None
    """None once the game has despawned it."""
    number: int
    name: str | None
    x: int
    """In its table, like gold."""
    gold: int = 0
    moved_to: int | None = None

    def text(self):
        return table(self.name, position=[self.x, 64, self.number], Tag=f"{{number={self.number}, gold={self.gold}}}")


class Player(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game = SavedProject(Path(tempfile.mkdtemp(prefix="ecsworld-rule-")))
        self.count = itertools.count(1)
        self.version, self.present = Version(), True
        self.bank, self.spawned, self.props, self.removed = {}, [], [], []
        self.blocks = dict.fromkeys(CELLS, ("air", None))
        self.done, self.undone = [], []

    def teardown(self):
        try:
            self.game.close()
        finally:
            shutil.rmtree(self.game.folder)

    @initialize(named=st.booleans())
    def start(self, named):
        self.game.edit_plugin("mod", self.version.source(0))
        self.edit_scene("add", 0, named, closed=False)
        self.reopen(True, self.version)
        self.fill(0, 1, "mod:safe")
        self.give_block_data(0)
        self.write(0)
        self.write(1)

    # What the game does

    @rule(pick=picks)
    def write(self, pick):
        """Into the resource, and into one holder."""
        for name, kind in self.version.fields[: 1 + pick % 2] if self.has("resource") else ():
            self.bank[name, kind] = value = self.value(kind)
            setattr(self.game.world.resource(self.mod.Bank), name, value)
        if (holder := self.choose(self.holders(), pick)) is None:
            return
        entity, world = self.entity_of(holder), self.game.world
        holder.gold = world.get(entity, Tag).gold = next(self.count)
        if self.has("component"):
            if holder.store is None:
                holder.store = {}
                world.add(entity, self.mod.Store())
            for name, kind in self.version.fields[pick // 2 % 2 :]:
                holder.store[name, kind] = value = self.value(kind)
                setattr(world.get(entity, self.mod.Store), name, value)

    @rule(pick=picks, under=st.booleans())
    def spawn(self, pick, under):
        holder, parent = Holder(next(self.count)), self.choose(self.holders(), pick) if under else None
        self.game.world.spawn(Tag(holder.number), Transform(), *([Parent(self.entity_of(parent))] if parent else []))
        (parent.children if parent else self.spawned).append(holder)

    @rule(pick=picks, whole=st.booleans())
    def remove(self, pick, whole):
        if (holder := self.choose(self.holders(), pick)) is None:
            return
        if not whole:
            if self.has("component"):
                self.game.world.remove(self.entity_of(holder), self.mod.Store)
                holder.store = None
            return
        self.game.world.despawn(self.entity_of(holder))
        for siblings in (self.spawned, *(each.children for each in self.holders())):
            siblings[:] = [each for each in siblings if each is not holder]
        self.blocks = {cell: (name, None if it is holder else it) for cell, (name, it) in self.blocks.items()}
        for prop in self.props:
            prop.holder = None if prop.holder is holder else prop.holder

    @rule(pick=picks)
    def move_prop(self, pick):
        if (prop := self.choose([each for each in self.props if each.holder], pick)) is not None:
            prop.moved_to = next(self.count)
            self.game.world.get(self.entity_of(prop.holder), Transform).position.x = prop.moved_to

    # Blocks

    @rule(first=st.integers(0, 2), length=st.integers(1, 3), block=st.sampled_from(["air", "bricks", "mod:safe"]))
    def fill(self, first, length, block):
        block, cells = block if self.has("block") or block != "mod:safe" else "glass", CELLS[first : first + length]
        self.game.run(f"fill {cells[0][0]} 70 0 {cells[-1][0]} 70 0 {block}")
        self.game.app.tick()
        if step := {cell: (self.blocks[cell], block) for cell in cells if self.blocks[cell][0] != block}:
            self.blocks |= dict.fromkeys(step, (block, None))
            self.done, self.undone = [*self.done, step], []

    @rule(pick=picks)
    def give_block_data(self, pick):
        bare = [cell for cell, (name, holder) in self.blocks.items() if name != "air" and holder is None]
        if (cell := self.choose(bare, pick)) is not None:
            self.blocks[cell] = self.blocks[cell][0], (holder := Holder(next(self.count)))
            self.game.world.resource(BlockEntities).at(cell, Tag(holder.number))

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        self.reverse("undo", self.done, self.undone)

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.reverse("redo", self.undone, self.done)

    def reverse(self, command, source, target):
        step = source.pop()
        target.append({cell: (self.blocks[cell], before[0]) for cell, (before, _) in step.items()})
        self.blocks |= {cell: before for cell, (before, _) in step.items()}
        self.game.run(command)
        self.game.app.tick()

    # The scene's file

    @rule(
        how=st.sampled_from(["delete", "put back", "add", "rename", "move", "gold", "reorder"]),
        pick=picks,
        named=st.booleans(),
        closed=st.booleans(),
    )
    def edit_scene(self, how, pick, named, closed):
        if closed:
            self.game.close()
        prop, fresh = self.choose(self.removed if how == "put back" else self.props, pick), next(self.count)
        if how == "add" or prop is None:
            self.props.append(SceneProp(Holder(fresh), fresh, f"p{fresh}" if named else None, fresh))
        elif how in ("delete", "put back"):
            source, target = (self.props, self.removed) if how == "delete" else (self.removed, self.props)
            source.remove(prop)
            target.append(prop)
        elif how == "rename":
            prop.name = f"p{fresh}" if named else None
        elif how == "reorder":
            self.props.reverse()
        else:
            prop.gold = fresh if how == "gold" else prop.gold
            if how == "move":  # One that was despawned is wanted again.
                prop.holder, prop.x, prop.moved_to = prop.holder or Holder(prop.number, gold=prop.gold), fresh, None
            elif prop.holder is not None:
                prop.holder.gold = fresh
        self.game.edit_scene(*(each.text() for each in self.props))
        if closed:
            self.reopen(self.present, self.version)

    # The plugin, and the world's file

    @precondition(lambda self: self.present)
    @rule(version=versions)
    def reload(self, version):
        self.version, old = version, self.mod
        self.game.edit_plugin("mod", version.source(next(self.count)))
        assert self.mod is not old

    @rule()
    def save(self):
        self.game.save()

    @rule(present=mostly, version=versions)
    def reopen(self, present, version):
        self.game.close()
        self.present, self.version, self.done, self.undone = present, version, [], []
        self.game.edit_plugin("mod", version.source(next(self.count)))
        self.game.open(tags, *["mod"] * present)

    @invariant()
    def the_game_has_what_the_model_has(self):
        world = self.game.world
        assert {cell: world.resource(Voxels).get(cell) for cell in CELLS} == {
            cell: name for cell, (name, _) in self.blocks.items()
        }
        assert sorted((tag.number, tag.gold) for tag in self.game.all(Tag)) == sorted(
            (holder.number, holder.gold) for holder in self.holders()
        )
        if self.has("resource"):
            assert vars(world.resource(self.mod.Bank)) == self.shown(self.bank)
        for holder in self.holders():
            entity = self.entity_of(holder)
            assert all(world.get(self.entity_of(child), Parent).entity == entity for child in holder.children)
            if self.has("component"):
                store = world.try_get(entity, self.mod.Store)
                assert (store and vars(store)) == (None if holder.store is None else self.shown(holder.store))
        for cell, (_, holder) in self.blocks.items():
            assert world.resource(BlockEntities).find(cell) == (holder and self.entity_of(holder))
            assert holder is None or world.get(self.entity_of(holder), AtBlock).position == cell
        for prop in (each for each in self.props if each.holder):
            entity = self.entity_of(prop.holder)
            assert world.try_get(entity, Name) == (prop.name and Name(prop.name))
            assert world.get(entity, Transform).position.x == (prop.moved_to or prop.x)

    @property
    def mod(self):
        return module(self.game.world, "mod")

    def has(self, part):
        return self.present and getattr(self.version, part)

    def shown(self, data):
        return {name: data.get((name, kind), DEFAULTS[kind]) for name, kind in self.version.fields}

    def value(self, kind):
        return next(self.count) if kind == "int" else [next(self.count)]

    def holders(self):
        roots = (*self.spawned, *(prop.holder for prop in self.props), *(it for _, it in self.blocks.values()))
        return [each for root in roots if root for each in root.family()]

    def entity_of(self, holder):
        return next(entity for entity, (tag,) in self.game.world.query(Tag) if tag.number == holder.number)

    @staticmethod
    def choose(options, pick):
        return options[pick % len(options)] if options else None


def test_no_order_of_events_loses_anything(caplog):
    """ECSWORLD_EXAMPLES=1000 makes a long check of it."""
    examples = int(os.environ.get("ECSWORLD_EXAMPLES", 10))
    run_state_machine_as_test(Player, settings=settings(max_examples=examples, stateful_step_count=40))
    assert all("is kept until" in record.getMessage() for record in caplog.records if record.levelname != "INFO")
