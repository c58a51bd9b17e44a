"""Derives a command's parameters and help from its function's signature and docstring."""

import functools
import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from ecsworld.console.argument_types import ArgumentType, argument_type
from ecsworld.console.tokenizer import Tokenizer, Word
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: ArgumentType
    optional: bool
    variadic: bool

    def __str__(self) -> str:
        if self.type.flag:
            return f"[-{self.type.flag}]"
        if self.type.usage:
            return self.type.usage
        text = self.name.strip("_") + ": x y z" * (self.type.words == 3) + "..." * self.variadic
        return f"[{text}]" if self.optional else f"<{text}>"


class Signature:
    def __init__(self, function: Callable[..., object]) -> None:
        if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
            raise BadValueError("A command returns its answer: it is not async, and does not yield.")
        try:
            self._signature = inspect.signature(function, eval_str=True)
        except (NameError, ValueError) as error:
            raise BadValueError(f"Its signature cannot be read: {error}.") from None
        every = self._signature.parameters.values()
        self._worlds = [each.name for each in every if _is_world(each)]
        self.parameters = [_parameter(each) for each in every if each.name not in self._worlds]
        self._flags = {each.type.flag: each.name for each in self.parameters if each.type.flag}
        self.takes_no_text = not any(each.type.is_text for each in self.parameters)
        described = function.func if isinstance(function, functools.partial) else function
        paragraphs = re.split(r"\n\s*\n", inspect.getdoc(described) or "")
        self.paragraphs = [" ".join(paragraph.split()) for paragraph in paragraphs]

    def assign_words(self, words: Tokenizer) -> Iterator[tuple[Parameter, list[Word]]]:
        """Pairs each parameter with its words, stopping after the first that has too few."""
        words.take_flags("".join(self._flags))
        for parameter in (each for each in self.parameters if not each.type.flag):
            while True:
                if parameter.type.is_text and parameter is self.parameters[-1] and not parameter.variadic:
                    found = [words.rest()]
                else:
                    kind = parameter.type
                    found = [words.next(kind.words == 3, kind.is_list) for _ in range(kind.words)]
                yield parameter, list(filter(None, found))
                if None in found:
                    return
                if not parameter.variadic:
                    break

    def read(self, world: World, words: Tokenizer) -> inspect.BoundArguments:
        bound = self._signature.bind_partial()
        bound.arguments.update(dict.fromkeys(self._worlds, world))
        bound.arguments.update({self._flags[letter]: True for letter in words.take_flags("".join(self._flags))})
        if self._flags and (unknown := words.take_flags(ascii_lowercase)):
            raise BadValueError(f"It has no flag -{unknown}.")
        for parameter, given in self.assign_words(words):
            if given:
                value = _value(world, parameter, [word.text for word in given])
                repeated = (*bound.arguments.get(parameter.name, ()), value) if parameter.variadic else value
                bound.arguments[parameter.name] = repeated
        for parameter in self.parameters:
            if not parameter.optional and parameter.name not in bound.arguments:
                raise BadValueError(f"{parameter} is missing.")
        if (extra := words.rest()) is not None:
            raise BadValueError(f"{extra.text!r} is more than it takes.")
        bound.apply_defaults()
        return bound


def _value(world: World, parameter: Parameter, words: list[str]) -> object:
    if len(words) < parameter.type.words:
        raise BadValueError(f"{parameter} takes three numbers, and got {len(words)}.")
    try:
        return parameter.type.read(world, words)
    except BadValueError as error:
        if parameter.type.usage:
            raise
        raise BadValueError(f"{parameter.name.strip('_').replace('_', ' ').capitalize()}: {error}") from None


def _is_world(parameter: inspect.Parameter) -> bool:
    return parameter.annotation is World or (parameter.annotation is parameter.empty and parameter.name == "world")


def _parameter(parameter: inspect.Parameter) -> Parameter:
    annotation: Any = parameter.annotation
    if annotation is parameter.empty:
        annotation = type(parameter.default) if isinstance(parameter.default, int | float | Vec3) else str
    try:
        if parameter.kind is parameter.VAR_KEYWORD:
            raise BadValueError("A command takes no ** parameter.")
        kind = argument_type(annotation)
    except BadValueError as error:
        raise BadValueError(f"Parameter {parameter.name!r}: {error}") from None
    variadic = parameter.kind is parameter.VAR_POSITIONAL
    return Parameter(parameter.name, kind, variadic or parameter.default is not parameter.empty, variadic)
