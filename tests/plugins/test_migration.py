"""The two places where a hot reload inspects a plugin's classes by unusual means."""

from dataclasses import dataclass

from ecsworld.plugins.migration import attributes_from_constructor, classes_of_modules


def test_a_class_that_a_function_defines_is_found_and_not_its_version_without_slots():
    @dataclass(slots=True)
    class Local:
        size: int = 0

    assert classes_of_modules({__name__})[__name__, Local.__qualname__] == {__name__: Local}


def test_only_the_classes_of_the_package_are_found():
    kinds = [type("Thing", (), {"__module__": name}) for name in ("farm", "farm.crops", "farmer")]
    assert classes_of_modules({"farm"}) == {("farm", "Thing"): {"farm": kinds[0], "farm.crops": kinds[1]}}


class Basket:
    def __init__(self, eggs):
        self.first = eggs.pop(0)
        self.eggs = eggs


def test_a_constructor_gives_its_attributes_and_does_not_change_the_live_values():
    values = {"eggs": [1, 2], "handle": True}
    assert attributes_from_constructor(Basket, values) == {"first": 1, "eggs": [2]}
    assert values["eggs"] == [1, 2]


def test_a_constructor_that_refuses_the_guessed_arguments_gives_nothing():
    assert attributes_from_constructor(Basket, {}) == attributes_from_constructor(Basket, {"eggs": []}) == {}
