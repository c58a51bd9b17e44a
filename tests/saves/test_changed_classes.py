"""What a plugin's class cannot take now is kept, through reopening and through hot reloads alike."""

import dataclasses
import json

import pytest
from plugin_steps import module
from saved_worlds import on_screen, sql

from ecsworld import BlockEntities, Blocks, Voxels
from ecsworld.components import Name
from ecsworld.serialization.kept_fields import MAX_FIELDS, MAX_VALUES, KeptFields

HELPERS = """
class Kind(enum.Enum):
    SWORD = 1
    AXE = 2
@dataclass
class Item:
    kind: Kind = Kind.SWORD
    worth: int = 0
"""


def plugin(*fields, helpers=HELPERS, options=""):
    body = "".join(f"    {each}\n" for each in fields) or "    pass\n"
    return (
        f"{helpers}@dataclass({options})\nclass Store:\n{body}@dataclass\nclass Bank:\n{body}"
        "def setup(app):\n    app.add_component(Store)\n    app.add_resource(Bank(), saved=True)\n"
    )


class Mod:
    def __init__(self, project, reopening):
        self.project, self._reopening, self._edits = project, reopening, 0

    def start(self, text, values):
        """values makes the fields' values from the module."""
        self.project.edit_plugin("mod", text)
        world = self.project.open("mod")
        world.spawn(self.module.Store(**values(self.module)))
        vars(self.holders[1]).update(values(self.module))

    def change(self, text):
        self._edits += 1
        if self._reopening:
            self.project.close()
        self.project.edit_plugin("mod", text + "#" * self._edits)
        self.project.open("mod") if self._reopening else self.project.save()

    @property
    def module(self):
        return module(self.project.world, "mod")

    @property
    def holders(self):
        return [*self.project.all(self.module.Store), self.project.world.resource(self.module.Bank)]

    def read(self, name):
        first, second = (getattr(each, name) for each in self.holders)
        assert first == second
        return first

    def set(self, name, value):
        for each in self.holders:
            setattr(each, name, value)


@pytest.fixture(params=["reopening", "reloading"])
def mod(request, project):
    return Mod(project, request.param == "reopening")


@pytest.mark.parametrize("options", ["", "slots=True", "frozen=True"])
def test_a_misspelt_field_gets_its_value_back(mod, options):
    mod.start(plugin("gold: int = 0", options=options), lambda _: {"gold": 500})
    for fields in (["glod: int = 0"], [], ['gold: int = field(default=0, metadata={"saved": False})']):
        mod.change(plugin(*fields, options=options))
    mod.change(plugin("gold: int = 0", options=options))
    assert mod.read("gold") == 500


def test_each_type_that_a_field_has_had_keeps_its_value(mod, caplog):
    mod.start(plugin("gold: int = 0"), lambda _: {"gold": 500})
    mod.change(as_list := plugin("gold: list = field(default_factory=list)"))
    assert mod.read("gold") == []
    mod.set("gold", [1, 2])
    mod.change(plugin("gold: int = 0"))
    assert mod.read("gold") == 500
    mod.change(as_list)
    assert mod.read("gold") == [1, 2]
    mod.project.close()
    assert not sql(mod.project.path, "SELECT * FROM damaged")


def test_a_conversion_is_undone_unless_the_game_has_changed_the_value(mod):
    mod.start(plugin('gold: str = ""'), lambda _: {"gold": "007"})
    mod.change(plugin("gold: int = 0"))
    assert mod.read("gold") == 7
    mod.change(plugin('gold: str = ""'))
    assert mod.read("gold") == "007"


def test_a_number_that_its_new_type_cannot_hold_is_kept(mod, caplog):
    mod.start(plugin("ready: float = 0.0"), lambda _: {"ready": 10.5})
    mod.change(plugin("ready: int = 0"))
    assert mod.read("ready") == 0
    mod.change(plugin("ready: float = 0.0"))
    assert mod.read("ready") == 10.5


def test_the_player_is_told_once_that_a_value_does_not_fit(project, caplog):
    (mod := Mod(project, True)).start(plugin('gold: str = ""'), lambda _: {"gold": "many"})
    mod.change(plugin("gold: int = 0"))
    assert "Store.gold is kept until its class can take it" in on_screen(project.app)


def test_a_field_of_a_class_inside_a_list_is_kept(mod):
    bag = "bag: list[Item] = field(default_factory=list)"
    mod.start(plugin(bag), lambda it: {"bag": [it.Item(worth=9), it.Item(worth=4)]})
    mod.change(plugin(bag, helpers=HELPERS.replace("worth", "wroth")))
    for holder in mod.holders:
        holder.bag.reverse()
    mod.change(plugin(bag))
    assert [item.worth for item in mod.read("bag")] == [4, 9]


def test_an_item_that_cannot_be_read_costs_neither_the_others_nor_itself(project, caplog):
    owned = "owned: list[Kind] = field(default_factory=list)"
    (mod := Mod(project, True)).start(plugin(owned), lambda it: {"owned": [it.Kind.AXE, it.Kind.SWORD]})
    mod.change(plugin(owned, helpers=HELPERS.replace("    AXE = 2\n", "")))
    for holder in mod.holders:
        holder.owned *= 2
    mod.change(plugin(owned))
    assert [kind.name for kind in mod.read("owned")] == ["AXE", "SWORD", "SWORD"]


def test_an_entity_that_only_an_absent_field_points_at_stays(mod):
    mod.start(pet := plugin("pet: Entity | None = None"), lambda _: {})
    mod.set("pet", mod.project.world.spawn(Name("Rex")))
    for text in (plugin(), plugin("other: int = 0"), pet):
        mod.change(text)
    assert mod.project.world.get(mod.read("pet"), Name).value == "Rex"


def test_replacing_a_component_keeps_what_its_class_lacks(mod):
    mod.start(both := plugin("gold: int = 0", "gems: int = 0", options="frozen=True"), lambda _: {"gold": 5})
    mod.change(plugin("gems: int = 0", options="frozen=True"))
    ((entity, _),) = mod.project.world.query(mod.module.Store)
    mod.project.world.add(entity, mod.module.Store(gems=3))
    mod.change(both)
    assert vars(mod.holders[0]) == {"gold": 5, "gems": 3}


def test_what_is_kept_has_a_bound(mod, caplog):
    mod.start(plugin("gold: int = 0"), lambda _: {"gold": 500})
    for turn in range(5):
        mod.change(plugin(*(f"typo_{turn}_{number}: int = 0" for number in range(MAX_FIELDS // 2))))
    for kind, value in [("list", [1]), ("bytes", b"\xff"), ("dict", {"a": 1}), ("int", 7), ("Vec3", None)] * 2:
        mod.change(plugin(f"thing: {kind} = field(default_factory={kind})"))
        mod.set("thing", value or mod.module.Vec3(1))
    assert len(mod.project.world.resource(KeptFields)) == 2
    mod.project.close()
    for (data,) in sql(mod.project.path, "SELECT data FROM components WHERE name LIKE 'mod:%'"):
        kept = json.loads(data)["$kept"]
        assert len(kept.keys() - {"thing"}) == MAX_FIELDS and len(kept["thing"]) <= MAX_VALUES
        assert kept["gold"] == [500], "Fields that held only their default go first."


def test_a_block_keeps_a_state_that_its_definition_lacks_for_a_while(project):
    def adding(**keys):
        def mod(app):
            app.resource(Blocks).add("beam", "stone", **keys)

        return mod

    project.open(adding(orientation="axis")).resource(Voxels).set((0, 70, 0), "mod:beam[axis=x]")
    project.open(adding()).resource(Voxels).set((1, 70, 0), "stone")
    assert project.open(adding(orientation="axis")).resource(Voxels).state((0, 70, 0)) == "mod:beam[axis=x]"


def test_undo_returns_a_component_whose_class_is_away(project):
    (mod := Mod(project, False)).start(whole := plugin("gold: int = 0"), lambda _: {})
    project.run("fill 0 70 0 0 70 0 stone")
    project.world.resource(BlockEntities).at((0, 70, 0), mod.module.Store(500))
    project.edit_plugin("mod", plugin("glod: int = 0"))
    project.run("undo")
    project.edit_plugin("mod", "def setup(app): pass")
    project.run("redo")
    project.close()
    project.edit_plugin("mod", whole)
    world = project.open("mod")
    assert world.get(world.resource(BlockEntities).find((0, 70, 0)), mod.module.Store).gold == 500


def test_a_component_can_be_removed_from_an_entity_that_came_back_after_a_reload(project):
    (mod := Mod(project, False)).start(plugin("gold: int = 0"), lambda _: {})
    project.run("fill 0 70 0 0 70 0 stone")
    entity = project.world.resource(BlockEntities).at((0, 70, 0), mod.module.Store(500))
    project.run("undo")
    mod.change(plugin("gold: int = 1"))
    project.run("redo")
    project.world.remove(entity, mod.module.Store)
    project.open("mod")
    assert project.all(mod.module.Store) == [mod.module.Store(0)]


def test_a_component_that_is_removed_takes_what_was_kept_with_it(mod):
    mod.start(whole := plugin("gold: int = 0"), lambda _: {"gold": 5})
    mod.change(plugin())
    ((entity, _),) = mod.project.world.query(mod.module.Store)
    mod.project.world.remove(entity, mod.module.Store)
    mod.project.world.add(entity, mod.module.Store())
    mod.change(whole)
    assert mod.holders[0].gold == 0


FROZEN = "\n@dataclass(frozen=True)\nclass Item:\n    worth: int = 0\n    uses: int = 0\n"


def test_keys_that_differ_only_in_a_misspelt_field_do_not_merge(mod, caplog):
    counts = "counts: dict[Item, int] = field(default_factory=dict)"
    mod.start(plugin(counts, helpers=FROZEN), lambda it: {"counts": {it.Item(1): 99, it.Item(2): 5}})
    mod.change(plugin(counts, helpers=FROZEN.replace("worth", "wroth")))
    mod.change(plugin(counts, helpers=FROZEN))
    assert {item.worth: count for item, count in mod.read("counts").items()} == {1: 99, 2: 5}


def test_a_frozen_object_that_the_game_replaces_passes_on_what_was_kept(mod):
    mod.start(plugin("tool: Item = Item()", helpers=FROZEN), lambda it: {"tool": it.Item(99)})
    mod.change(plugin("tool: Item = Item()", helpers=FROZEN.replace("worth", "wroth")))
    for holder in mod.holders:
        holder.tool = dataclasses.replace(holder.tool, uses=3)
    mod.change(plugin("tool: Item = Item()", helpers=FROZEN))
    assert vars(mod.read("tool")) == {"worth": 99, "uses": 3}
