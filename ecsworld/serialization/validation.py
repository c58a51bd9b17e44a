"""Converts plain data to the type that an annotation names. pydantic walks the data and collects the errors."""

import dataclasses
import re
import types
import typing
from collections import abc
from functools import partial
from typing import Any, TypeAlias, get_args, get_origin

from pydantic import PydanticUserError, TypeAdapter, ValidationError
from pydantic_core import CoreSchema, SchemaValidator
from pydantic_core import core_schema as schemas

from ecsworld.ecs.entity import Entity
from ecsworld.errors import BadValueError, EcsworldError
from ecsworld.maths import Vec3
from ecsworld.serialization.messages import expected, shown, suggestion
from ecsworld.serialization.type_hints import cached, field_hint, init_parameters

Parser: TypeAlias = abc.Callable[[Any], Any]
"""Converts one value, or raises BadValueError."""
Parsers: TypeAlias = abc.Callable[[Any], Parser | None]
"""Gives the parser for an annotation, if the file format has its own spelling for that type."""
FieldError: TypeAlias = tuple[tuple[str | int, ...], str]
"""The keys and indices that lead to a value, and what is wrong with it."""

_COLLECTIONS: dict[object, type] = {
    **{kind: kind for kind in (list, tuple, set, frozenset)},
    **dict.fromkeys((abc.Sequence, abc.MutableSequence, abc.Collection, abc.Iterable), list),
}
_MAX_LISTED = 10_000
_WORDING = {
    "list_type": "Expected a list in square brackets",
    "dict_type": "Expected a table, such as { key = value }",
}


class TableError(BadValueError):
    """Everything that is wrong with one table."""

    def __init__(self, errors: list[FieldError]) -> None:
        self.errors = errors


def convert(hint: Any, value: object) -> Any:
    """Converts by pydantic's own rules: "7" to 7, text to a date or a path, a list to a tuple."""
    try:
        return _adapter(hint).validate_python(value)
    except ValidationError as error:
        raise BadValueError(f"{error.errors()[0]['msg']}, not {shown(value)}.") from None
    except PydanticUserError:
        raise BadValueError(f"A {_name(hint)} cannot be given in a scene.") from None


def from_table(kind: type, parsers: Parsers, table: object) -> Any:
    """Constructs a dataclass from a table of its constructor's arguments. Raises TableError."""
    if not isinstance(table, dict):
        raise TableError([((), str(expected(f"a table of {kind.__name__}'s fields, or {{}} for its defaults", table)))])
    try:
        arguments, errors = _arguments_validator(kind, parsers).validate_python(table), []
    except ValidationError as failure:
        errors = list(_field_errors(failure))
    if errors := errors + _key_errors(kind, table):
        raise TableError(errors)
    return _reported(kind, kind, **arguments)


@cached
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint)


@cached
def _arguments_validator(kind: type, parsers: Parsers) -> SchemaValidator:
    """pydantic's own schema for a dataclass would refuse the whole class for one field of a type unknown to it."""
    fields = {name: _schema(field_hint(kind, name), parsers) for name in init_parameters(kind)}
    optional = {name: schemas.typed_dict_field(schema, required=False) for name, schema in fields.items()}
    return SchemaValidator(schemas.typed_dict_schema(optional))


def _schema(hint: Any, parsers: Parsers) -> CoreSchema:
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if (parser := parsers(hint)) is not None:
        return schemas.no_info_plain_validator_function(parser)
    if isinstance(hint, typing.NewType):
        return _schema(hint.__supertype__, parsers)
    if origin in (typing.Union, types.UnionType):
        return _union_schema([member for member in arguments if member is not type(None)], parsers)
    if origin in (Any, object) or isinstance(hint, typing.TypeVar):
        return schemas.any_schema()
    if origin is tuple and arguments and arguments[-1] is not ...:
        items = schemas.tuple_schema([_schema(argument, parsers) for argument in arguments])
        return schemas.no_info_before_validator_function(partial(_require_length, len(arguments)), items)
    if origin in _COLLECTIONS:
        listed = schemas.list_schema(_schema(arguments[0] if arguments else Any, parsers))
        return schemas.no_info_after_validator_function(partial(_reported, hint, _COLLECTIONS[origin]), listed)
    if origin in (dict, abc.Mapping, abc.MutableMapping):
        keys, values, *_ = (_schema(argument, parsers) for argument in (*arguments, Any, Any))
        if arguments[:1] == (int,):
            keys = schemas.no_info_before_validator_function(_int_key, keys)
        return schemas.dict_schema(keys, values)
    if isinstance(origin, type) and dataclasses.is_dataclass(origin):
        # A call, and not a nested schema, because a dataclass may hold others of its own class.
        return schemas.no_info_plain_validator_function(partial(from_table, origin, parsers))
    return schemas.no_info_plain_validator_function(partial(_reported, hint, convert, hint))


def _union_schema(members: list[Any], parsers: Parsers) -> CoreSchema:
    """The value's own type is tried first, so that 3 stays an int for `float | int`."""
    if len(members) == 1:
        return _schema(members[0], parsers)
    own = [member for member in members if member in (bool, int, float, str, list, dict)]
    exact = [schemas.chain_schema([schemas.is_instance_schema(member), _schema(member, parsers)]) for member in own]
    return schemas.union_schema(
        [*exact, *(_schema(member, parsers) for member in members)],
        mode="left_to_right",
        custom_error_type="union",
        custom_error_message=f"Expected {' or '.join(_name(member) for member in members if member is not Entity)}",
    )


def _require_length(length: int, value: object) -> object:
    if not isinstance(value, list) or len(value) != length:
        raise expected(f"a list of {length}" if isinstance(value, list) else "a list in square brackets", value)
    return value


def _int_key(key: str) -> int | str:
    """A table's keys are always text."""
    return int(key) if re.fullmatch(r"-?[0-9]{1,30}", key) else key


def _reported(hint: Any, construct: abc.Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    """Calls a constructor, and turns its failure into an error in the table."""
    try:
        return construct(*arguments, **keywords)
    except BadValueError as error:
        message = str(error)
    except (Exception, SystemExit) as error:  # A plugin's constructor may raise anything.
        cause = str(error) if isinstance(error, EcsworldError) else f"{type(error).__name__}: {error}"
        message = f"{_name(hint)} refused these values. {cause}"
    raise TableError([((), message)])


def _field_errors(failure: ValidationError) -> abc.Iterator[FieldError]:
    if failure.error_count() > _MAX_LISTED:  # Listing them would take a kilobyte each.
        yield (), f"It has {failure.error_count():,} values that are wrong."
        return
    for error in failure.errors(include_url=False):
        path, cause = tuple(step for step in error["loc"] if step != "[key]"), error.get("ctx", {}).get("error")
        if isinstance(cause, TableError):
            yield from (((*path, *inner), message) for inner, message in cause.errors)
        else:
            yield path, str(cause or f"{_WORDING.get(error['type'], error['msg'])}, not {shown(error['input'])}.")


def _key_errors(kind: type, table: dict[str, Any]) -> list[FieldError]:
    """Unknown keys and missing ones. A field that is only misspelt is reported once."""
    parameters = init_parameters(kind)
    unknown = {name: suggestion(name, parameters) for name in table if name not in parameters}
    messages = {name: f"{kind.__name__} has no such field to set.{advice}" for name, advice in unknown.items()}
    for name, required in parameters.items():
        if required and name not in table and not any(repr(name) in advice for advice in unknown.values()):
            messages[name] = f"{kind.__name__} has no default for this field. Give it."
    return [((name,), message) for name, message in messages.items()]


def _name(hint: Any) -> str:
    if hint is Vec3:
        return "[x, y, z]"
    return getattr(hint, "__name__", str(hint))
