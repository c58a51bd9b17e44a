"""What is public must keep working for good, so every change to it shows in public_api.txt.

To accept an addition, document it and run this file with python. To keep a new member internal, start its name with an
underscore, or if other modules need it, list it in INTERNAL.
"""

import enum
import inspect
import re
from pathlib import Path

import typer

import ecsworld
from ecsworld import components, public, testing
from ecsworld.cli.commands import cli

SNAPSHOT = Path(__file__).with_name("public_api.txt")
MODULES = ecsworld, components, testing
INTERNAL = {
    "App": {"run_stages", "start"},
    "Body": {"moved", "stepped"},
    "Hud": {"editing", "elements", "messages", "pin"},
    "Input": {"actions", "chosen", "consume", "has", "muted"},
    "Mesh": {"digest"},
    "Settings": {"radius_chosen"},
    "Terrains": {"add_native", "disabled", "find", "recipe", "register", "__getitem__", "__iter__"},
    "Time": {"blend", "in_fixed_step", "lockstep"},
}
MADE_BY_USERS = {"App", "Game", "Mesh", "Region", *components.__all__} - {"Chunk", "Primitive", "SubChunkMesh"}
"""The constructors of the other classes are internal."""
OPERATORS = {"__contains__", "__enter__", "__getitem__", "__iter__", "__len__", "__setitem__"}


def signature(function, hidden=()):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name not in ("self", *hidden)]
    return str(inspect.Signature(bare))


def all_members(kind):
    if issubclass(kind, enum.Enum):
        return list(kind.__members__)
    names = set()
    for base in (base for base in kind.__mro__ if base.__module__.startswith("ecsworld")):
        names |= {*vars(base), *inspect.get_annotations(base)}
        names |= set(re.findall(r"self\.(\w+)(?=(?:, self\.\w+)*(?:: [^=\n]+)? = )", inspect.getsource(base)))
    return sorted(name for name in names if not name.startswith("_") or name in OPERATORS)


def exported():
    """Each name, with its object and its public members."""
    for module in MODULES:
        for name in sorted(module.__all__):
            thing = getattr(module, name)
            ours = inspect.isclass(thing) and thing.__module__.startswith("ecsworld")
            members = [each for each in all_members(thing) if each not in INTERNAL.get(name, ())] if ours else []
            yield module, name, thing, members


def surface():
    for module, name, thing, members in exported():
        callable_ = name in MADE_BY_USERS or inspect.isfunction(thing)
        yield f"{module.__name__}.{name}{signature(thing, INTERNAL.get(name, ())) if callable_ else ''}"
        for member in members:
            found = getattr(thing, member, None)
            yield f"    {member}{signature(found) if inspect.isfunction(found) or inspect.ismethod(found) else ''}"
    for name, command in sorted(typer.main.get_command(cli).commands.items()):
        yield f"$ ecsworld {name}"
        for each in command.params:
            spelling = ", ".join(each.opts) if each.param_type_name == "option" else each.name.upper()
            default = f" = {each.default}" if type(each.default) in (str, int) else ""
            yield f"    {spelling}{default}{' (required)' * each.required}{' (repeatable)' * each.multiple}"


def test_the_public_surface_is_as_recorded():
    assert list(surface()) == SNAPSHOT.read_text(encoding="utf-8").splitlines()


def test_the_manual_names_all_that_is_public():
    text = "\n".join(page.read_text(encoding="utf-8") for page in (SNAPSHOT.parents[1] / "docs").glob("*.md"))
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL))))
    names = {(name, each) for _, name, _, members in exported() for each in (name, *members) if each not in OPERATORS}
    assert sorted(f"{name}.{each}" for name, each in names if each not in in_code) == []


def test_the_lazy_exports_are_those_that_a_type_checker_sees():
    assert ecsworld.__all__ == public.__all__
    assert set(ecsworld.__all__) <= set(dir(ecsworld))


def test_what_is_listed_as_internal_exists():
    for _, name, thing, _ in exported():
        assert name not in INTERNAL or INTERNAL[name] <= set(all_members(thing))


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join([*surface(), ""]), encoding="utf-8")
