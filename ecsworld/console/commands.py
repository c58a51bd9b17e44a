"""`Commands`: the public API for adding and running console commands."""

import re
from collections.abc import Callable, Sequence
from inspect import BoundArguments, isfunction
from typing import NamedTuple, TypeVar

from ecsworld.console.argument_types import ArgumentType
from ecsworld.console.signature import Signature
from ecsworld.console.table import Command, CommandTable
from ecsworld.console.tokenizer import Tokenizer
from ecsworld.ecs.ownership import HOST, Ownership
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, EcsworldError

F = TypeVar("F", bound=Callable[..., object])

_NAME = re.compile(r"[\w-]+")
_SELF = re.compile(r"\s+@[ps](?!\S)")
"""How Minecraft names the player, as in /tp @s 0 64 0."""


class _Spelling(NamedTuple):
    name: str = ""
    aliases: tuple[str, ...] = ()
    listed: bool = True


_SPELLINGS: dict[object, _Spelling] = {}


def spelled(name: str, *aliases: str, listed: bool = True) -> Callable[[F], F]:
    """Names a built-in command. /help and Tab leave out the aliases, and with listed=False the name too."""

    def note(function: F) -> F:
        _SPELLINGS[function] = _Spelling(name, aliases, listed)
        return function

    return note


class Commands:
    """A command is a function. Its signature says what is typed, and its docstring is its help."""

    def __init__(self, world: World, table: CommandTable, ownership: Ownership) -> None:
        self._world = world
        self._table = table
        self._ownership = ownership

    def add(self, function: F, name: str | None = None) -> F:
        """What the function returns is shown. To refuse, it raises EcsworldError. This can be used as a decorator."""
        if not callable(function):
            raise BadValueError(f"A command is a function, not {function!r}. Write add(function, name).")
        spelling = _SPELLINGS.get(function, _Spelling()) if name is None and isfunction(function) else _Spelling()
        name = str(spelling.name or getattr(function, "__name__", "") if name is None else name).removeprefix("/")
        if not _NAME.fullmatch(name):
            raise BadValueError(
                f'A command\'s name is letters, digits, _ and -, not {name!r}. Give one: add(function, "name").'
            )
        try:
            signature = Signature(function)
        except BadValueError as error:
            raise BadValueError(f"Command /{name}: {error}") from None

        def call(arguments: BoundArguments) -> str | EcsworldError:
            try:
                answer = function(*arguments.args, **arguments.kwargs)
            except EcsworldError as refusal:
                # This is the user's mistake, so it must not disable the plugin.
                return refusal
            return "" if answer is None else str(answer)

        owner, guarded = self._ownership.owner, self._ownership.guarded
        for each in (name, *spelling.aliases):
            command = Command(signature, guarded(call), guarded(_suggest), spelling.listed and each == name)
            self._table.register(each if owner == HOST else f"{owner}:{each}", command)
        return function

    def run(self, text: str) -> str:
        """Runs a line, with or without its slash, and returns the answer. A mistake in it raises EcsworldError."""
        if not isinstance(text, str):
            raise BadValueError(f"A command line is text, not {text!r}.")
        words = Tokenizer(text)
        name = "" if (first := words.next()) is None else first.text.lstrip("/")
        if not name:
            raise BadValueError("Type a command. /help lists them.")
        command = self._table[name]
        if command.signature.takes_no_text and _SELF.match(text, words.at):
            words.next()
        try:
            arguments = command.signature.read(self._world, words)
        except BadValueError as error:
            raise BadValueError(f"{error}\nUsage: {' '.join(self._table.usage(name))}") from None
        outcome = command.call(arguments)
        if isinstance(outcome, str):
            return outcome
        raise outcome or EcsworldError(f"/{name} stopped at an error in its plugin.")

    def complete(self, text: str) -> list[str]:
        """The whole lines that Tab would offer for this partial line."""
        completion = self._table.complete(self._world, text)
        return [text[: completion.start] + offer for offer in completion.completions]


def _suggest(kind: ArgumentType, world: World, words: Sequence[str]) -> list[str]:
    return list(kind.suggest(world, words))
