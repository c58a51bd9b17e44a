"""Tables become dataclasses. tests/scene/test_components.py has the spellings and messages of scene files."""

from dataclasses import dataclass, field

import pytest

from ecsworld.serialization.validation import TableError, from_table


class Opaque:
    pass


@dataclass
class Branch:
    kind: int
    branches: list["Branch"] = field(default_factory=list)
    prices: dict[int, int] = field(default_factory=dict)
    opaque: Opaque | None = None
    mistyped: [int] = None


def read(table):
    return from_table(Branch, no_parsers, table)


def no_parsers(hint):
    return None


def errors(table):
    with pytest.raises(TableError) as failure:
        read(table)
    return dict(failure.value.errors)


def test_a_class_may_hold_its_own_kind_and_fields_that_no_table_can_give():
    assert read({"kind": 1, "branches": [{"kind": 2}]}) == Branch(1, [Branch(2)])
    assert "Opaque cannot be given" in errors({"kind": 1, "opaque": 3})["opaque",]


def test_every_error_is_listed_with_its_path():
    found = errors({"branches": [{"kind": 2}, {"kind": "x", "prices": {"a": 1}, "leaf": 1}, 7]})
    inner = {("branches", 1, "kind"), ("branches", 1, "prices", "a"), ("branches", 1, "leaf"), ("branches", 2)}
    assert found.keys() == {("kind",), *inner}


def test_thousands_of_errors_are_counted_and_not_listed():
    assert errors({"kind": 1, "branches": [7] * 10_001}) == {(): "It has 10,001 values that are wrong."}
