"""The registered commands by name, with their help and completion."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from inspect import BoundArguments

from ecsworld.build_tools.patterns import last_name_at
from ecsworld.console.argument_types import ArgumentType
from ecsworld.console.signature import Parameter, Signature
from ecsworld.console.tokenizer import Tokenizer
from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, EcsworldError


@dataclass(frozen=True, slots=True)
class Command:
    signature: Signature
    call: Callable[[BoundArguments], str | EcsworldError | None]
    """Returns the answer, or the error to show. None if it crashed, and its plugin has been disabled."""
    suggest: Callable[[ArgumentType, World, Sequence[str]], list[str] | None]
    listed: bool = True
    """Whether /help and Tab offer it. Another spelling of a command is not."""


@dataclass(frozen=True, slots=True)
class Completion:
    """The suggestions and usage for a line that is being typed."""

    start: int = 0
    """Where the text begins that a completion replaces."""
    completions: tuple[str, ...] = ()
    usage: tuple[str, ...] = ()
    """The command's name, and then its parameters."""
    current: int = 0
    """The part of the usage that is being typed."""


class CommandTable(Registry[Command]):
    def __init__(self, ownership: Ownership) -> None:
        super().__init__(ownership, "command")

    def names(self) -> list[str]:
        """Each command by its short name if that finds it, and otherwise in full."""
        return sorted((self._shortest(full) for full in self if self[full].listed), key=str.casefold)

    def usage(self, name: str) -> tuple[str, ...]:
        return f"/{name}", *map(str, self[name].signature.parameters)

    def complete(self, world: World, line: str) -> Completion:
        words = Tokenizer(line)
        first = words.next()
        name = "" if first is None else first.text.lstrip("/")
        if first is None or first.end == len(line):
            return Completion(len(line) - len(name), matching(name, self.names()))
        try:
            command = self[name]
        except BadValueError:
            return Completion()
        for parameter, given in command.signature.assign_words(words):
            typing = bool(given) and given[-1].end == len(line)
            if typing or len(given) < parameter.type.words:
                start = given[-1].start if typing else len(line)
                texts = [*(word.text for word in given[: len(given) - typing]), line[start:]]
                completions = _completions(world, command, parameter, texts) if typing or line[-1].isspace() else ()
                current = command.signature.parameters.index(parameter) + 1
                return Completion(start, completions, self.usage(name), current)
        return Completion(len(line), (), self.usage(name))

    def _shortest(self, full: str) -> str:
        short = full.rpartition(":")[2]
        try:
            return short if self[short] is self[full] else full
        except BadValueError:
            return full


def _completions(world: World, command: Command, parameter: Parameter, texts: list[str]) -> tuple[str, ...]:
    offered = command.suggest(parameter.type, world, texts) or []
    # In a mix, only the last block is being typed.
    head = texts[-1][: last_name_at(texts[-1]) if parameter.type.is_list else 0]
    found = tuple(head + text for text in matching(texts[-1][len(head) :], offered, inside=parameter.type.words == 1))
    is_one_word = parameter.type.is_text and parameter is not command.signature.parameters[-1]
    return tuple(f'"{text}"' if is_one_word and " " in text else text for text in found)


def matching(typed: str, offered: Iterable[str], inside: bool = True) -> tuple[str, ...]:
    """Prefix matches, and then matches at the start of a later word: "log" finds oak_log."""
    folded, offered = typed.casefold(), list(dict.fromkeys(offered))
    starting = [text for text in offered if text.casefold().startswith(folded)]
    later = (text for text in offered if inside and any(mark + folded in text.casefold() for mark in "_:"))
    return tuple(dict.fromkeys([*starting, *later]))
