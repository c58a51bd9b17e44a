"""What is public must keep working for good, so every change to it shows in public_api.txt.

To accept an addition, document it and run this file with python. To keep a new member internal, start its name with an
underscore, or if other modules need it, list it in INTERNAL.
"""

import ast
import dataclasses
import enum
import inspect
import json
import re
import textwrap
from contextlib import closing
from functools import cache
from pathlib import Path

import typer

import ecsworld
import pytest_ecsworld
from ecsworld import Blocks, Input, Sounds, Terrains, components, public, testing, widgets
from ecsworld.blocks.ids import BlockIds
from ecsworld.cli.commands import cli
from ecsworld.components.watched import Watched
from ecsworld.console.table import CommandTable
from ecsworld.core.keys import KEYS
from ecsworld.ecs.packed.decorator import Packed, packed_fields
from ecsworld.ecs.schedule import Schedule
from ecsworld.launch import Launch, build_app
from ecsworld.paths import ASSETS
from ecsworld.widgets.values import Value

SNAPSHOT = Path(__file__).with_name("public_api.txt")
ROOT = SNAPSHOT.parents[2]
MODULES = ecsworld, components, widgets, testing
INTERNAL = {
    "App": {"run_stages", "start"},
    "Animation": {"begun", "finished", "once", "restarts", "switch", "then"},
    "Avatar": {"bare", "from_scene", "temporary"},
    "Body": {"moved", "stepped"},
    "Hud": {"covered", "shows", "editing", "elements", "fade_ends", "messages", "pin"},
    "Input": {"actions", "add_spare_action", "chosen", "consume", "has", "muted", "version"},
    "Aim": {"found", "last_cast"},
    "Creatures": {"create", "find", "kinds"},
    "Drops": {"random"},
    "GameMode": {"follow_scene", "from_scene"},
    "Recipes": {"stations"},
    "Items": {
        "bind",
        "checked",
        "close",
        "groups",
        "key",
        "mentions",
        "names_for",
        "picture",
        "renamed",
        "stack_limit",
        "version",
    },
    "Stack": {"key", "stacks_with"},
    "Mesh": {"digest"},
    "NewChunk": {"from_array"},
    "Settings": {"radius_chosen", "horizon_chosen"},
    "Terrains": {"add_native", "disabled", "find", "recipe", "register", "__getitem__", "__iter__"},
    "Time": {"blend", "in_fixed_step", "lockstep", "pauses", "span"},
}
MADE_BY_USERS = {
    "App",
    "Game",
    "Mesh",
    "Region",
    "Stack",
    "Tool",
    "Damage",
    "BlockEdit",
    *components.__all__,
    *widgets.__all__,
} - {
    "Widget",
    "AtBlock",
    "Chunk",
    "Primitive",
    "SubChunkMesh",
}
"""The constructors of the other classes are internal."""
OPERATORS = {"__contains__", "__enter__", "__exit__", "__getitem__", "__iter__", "__len__", "__setitem__"}


class Verbatim(str):
    __repr__ = str.__str__


@cache
def syntax(thing):
    """Types are recorded as they are written, since each version of Python and numpy prints them differently."""
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def written(annotation):
    return inspect.Parameter.empty if annotation is None else Verbatim(ast.unparse(annotation))


def signature(function, hidden=()):
    """A class gives its constructor's, without types if it is a dataclass's: those are with its fields."""
    source = function.__init__ if inspect.isclass(function) else inspect.unwrap(function)
    types, returns = {}, inspect.Signature.empty
    if not source.__code__.co_filename.startswith("<"):
        types = {node.arg: written(node.annotation) for node in ast.walk(syntax(source).args) if type(node) is ast.arg}
        returns = returns if inspect.isclass(function) else written(syntax(source).returns)
    parameters = [
        each.replace(
            annotation=types.get(each.name, each.empty),
            default=Verbatim(f"Stage.{each.default.name}") if isinstance(each.default, enum.Enum) else each.default,
        )
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", *hidden)
    ]
    return str(inspect.Signature(parameters, return_annotation=returns))


def own_bases(kind):
    """@packed makes a subclass, which adds nothing that is public."""
    bases = [base for base in kind.__mro__ if base.__module__.startswith("ecsworld")]
    return [base for base in bases if base is not Packed and packed_fields(base) is None]


def attributes(kind):
    """The fields and what is assigned to self, each with its type if it has one."""
    found = {}
    for base in own_bases(kind):
        for node in ast.walk(syntax(base)):
            if (
                isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store)
                and ast.unparse(node.value) == "self"
            ):
                found.setdefault(node.attr, None)
            elif isinstance(node, ast.AnnAssign) and (node in syntax(base).body or type(node.target) is ast.Attribute):
                found[ast.unparse(node.target).removeprefix("self.")] = written(node.annotation)
    return found


def all_members(kind):
    if issubclass(kind, enum.Enum):
        return list(kind.__members__)
    if issubclass(kind, widgets.Widget):
        # The rest is how a screen lays it out, paints it and gives it input.
        shared = [name for name, field in vars(widgets.Widget).items() if isinstance(field, Value)]
        return sorted(shared if kind is widgets.Widget else set(kind._values) - set(shared))
    names = {*attributes(kind), *(name for base in own_bases(kind) for name in vars(base))}
    return sorted(name for name in names if not name.startswith("_") or name in OPERATORS)


def member_line(kind, name):
    found = inspect.getattr_static(own_bases(kind)[0], name, None)
    if isinstance(found, property):
        return f"{name}: {written(syntax(found.fget).returns)} (property{', read-only' * (found.fset is None)})"
    if isinstance(found, classmethod | staticmethod):
        return f"{name}{signature(getattr(kind, name))} (on the class)"
    if inspect.isfunction(found):
        return name + signature(found)
    line = f"{name}: {annotation}" if (annotation := attributes(kind).get(name)) else name
    if dataclasses.is_dataclass(kind):
        fixed = kind.__dataclass_params__.frozen or (issubclass(kind, Watched) and name not in kind._CONVERT)
        line += f" (field{', read-only' * fixed})"
    return line


def exported():
    """Each name, with its object and its public members."""
    for module in MODULES:
        for name in sorted(module.__all__):
            thing = getattr(module, name)
            ours = inspect.isclass(thing) and thing.__module__.startswith("ecsworld")
            members = [each for each in all_members(thing) if each not in INTERNAL.get(name, ())] if ours else []
            yield module, name, thing, members


def python_surface():
    exports = {thing: name for _, name, thing, _ in exported() if inspect.isclass(thing)} | {Exception: "Exception"}
    for module, name, thing, members in exported():
        line = f"{module.__name__}.{name}"
        if name in MADE_BY_USERS or inspect.isfunction(thing):
            line += signature(thing, INTERNAL.get(name, ()))
        if inspect.isclass(thing):
            line += "".join(f" extends {exports[base]}" for base in thing.__bases__ if base in exports)
            line += f" is pyglm's {thing.__name__}" * ("glm" in thing.__module__)
        yield line
        yield from (f"    {member_line(thing, member)}" for member in members)
    fixtures = re.findall(r"@pytest\.fixture\ndef (\w+)", inspect.getsource(pytest_ecsworld))
    yield from (f"pytest fixture {name}" for name in fixtures)


def command_surface():
    for name, command in sorted(typer.main.get_command(cli).commands.items()):
        yield f"$ ecsworld {name}"
        for each in command.params:
            spelling = ", ".join(each.opts) if each.param_type_name == "option" else each.metavar.strip("[]")
            default = f" = {each.default}" if type(each.default) in (str, int) else ""
            yield f"    {spelling}{default}{' (required)' * each.required}{' (repeatable)' * each.multiple}"


def scene_keys():
    schema = json.loads((ASSETS / "scene.schema.json").read_text(encoding="utf-8"))
    for name, table in {"Scene": schema, **schema["definitions"]}.items():
        yield f"{name.removesuffix('Table').lower()}: {', '.join(sorted(table['properties']))}"


def name_surface():
    """The names that plugins, scenes and settings give as text."""
    with closing(build_app(Launch(), lockstep=True)) as app:
        systems = [system for stage in app.resource(Schedule).order().values() for system in stage]
        for plugin in sorted(app.plugins):
            yield f"plugin {plugin}"
            yield from sorted(f"    system {it.name} in {it.stage.name}" for it in systems if it.owner == plugin)
        ids, commands = app.resource(BlockIds), app.resource(CommandTable)
        states = {block: ids.type(block).options for block in app.resource(Blocks)}
        lists = {
            "actions": (action.name for action in app.resource(Input).actions()),
            "blocks": (
                block + "".join(f" [{key}={'|'.join(map(str, values))}]" for key, values in options.items())
                for block, options in states.items()
            ),
            "console commands": (" ".join(commands.usage(name)) for name in commands.names()),
            "keys": KEYS,
            "models": (f"ecsworld:{path.stem}" for path in (ASSETS / "demo" / "models").glob("*.glb")),
            "scene keys": scene_keys(),
            "sounds": app.resource(Sounds).names,
            "terrains": app.resource(Terrains),
            "textures": (path.stem for path in (ASSETS / "textures").glob("*.png")),
        }
        for title, names in lists.items():
            yield title
            yield from (f"    {name}" for name in sorted(names))


def surface():
    return [*python_surface(), *command_surface(), *name_surface()]


def test_the_public_surface_is_as_recorded():
    assert surface() == SNAPSHOT.read_text(encoding="utf-8").splitlines()


def test_the_lazy_exports_are_those_that_a_type_checker_sees():
    # pytest adds names such as @py_builtins to an installed package that has a plugin.
    assert sorted(ecsworld.__all__) == sorted(name for name in vars(public) if name[0].isalpha())
    assert set(ecsworld.__all__) <= set(dir(ecsworld))


def test_survival_uses_only_what_is_public():
    allowed = {module.__name__: module.__all__ for module in (ecsworld, components, widgets)}
    hidden = set().union(*INTERNAL.values()).difference(*(members for *_, members in exported()))
    paths = [*ROOT.glob("ecsworld/survival/**/*.py"), *ROOT.glob("systems/survival/**/*.py")]
    nodes, found = [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))], []
    # Members are known only by name, so those that survival's own classes have cannot be told apart.
    hidden -= {ast.unparse(node.target) for _, node in nodes if isinstance(node, ast.AnnAssign)}
    for path, node in nodes:
        if isinstance(node, ast.Import):
            found += [(path.name, each.name) for each in node.names if each.name.startswith("ecsworld")]
        elif isinstance(node, ast.ImportFrom) and not re.match(r"ecsworld\.(systems\.)?survival\b", node.module or ""):
            is_ours = node.level or node.module.startswith("ecsworld")
            found += [
                (path.name, it.name) for it in node.names if is_ours and it.name not in allowed.get(node.module, ())
            ]
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            found += [(path.name, node.attr)] * (node.attr in hidden or bool(re.match("_[a-z]", node.attr)))
    assert len(paths) > 15 and found == []


def test_what_is_listed_as_internal_exists():
    for _, name, thing, _ in exported():
        assert name not in INTERNAL or INTERNAL[name] <= set(all_members(thing))


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join([*surface(), ""]), encoding="utf-8")
