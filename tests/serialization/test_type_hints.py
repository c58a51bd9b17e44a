"""Which numbers are entities."""

import pytest

from ecsworld import Entity
from ecsworld.serialization.type_hints import entities_in, field_hint

Target = Entity | None


class EntityCount(int):
    pass


@pytest.mark.parametrize(
    ("hint", "value", "entities"),
    [
        (Target, 3, [3]),
        (EntityCount, 3, []),
        (dict[Entity, int], {3: 4}, [3]),
        (tuple[int, Entity], (3, 4), [4]),
        (dict[str, list[Target]] | None, {"a": [3, None, 4]}, [3, 4]),
        (list, [3], []),
    ],
)
def test_only_what_the_annotation_marks_is_an_entity(hint, value, entities):
    assert list(entities_in(value, hint)) == entities


def test_an_entity_that_is_imported_only_for_type_checkers_is_still_an_entity():
    herd = type("Herd", (), {"__annotations__": {"members": "list[Entity]"}, "__module__": "string"})
    assert list(entities_in([4, 7], field_hint(herd, "members"))) == [4, 7]
