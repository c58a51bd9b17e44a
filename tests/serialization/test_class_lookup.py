"""A save names classes by text, which must find the right class and never import or pick an arbitrary one."""

import sys
from dataclasses import dataclass
from typing import Any

import pytest

from ecsworld.components import Light
from ecsworld.serialization.class_lookup import find_class


@dataclass
class Owner:
    anything: Any = None


def test_a_built_in_component_is_found_though_its_file_has_moved():
    assert find_class("Light", "ecsworld.components.a_former_file:Light", Any, Owner) is Light


def test_a_dataclass_of_another_library_is_refused():
    import pstats

    with pytest.raises(ValueError, match="no class FunctionProfile"):
        find_class("FunctionProfile", "pstats:FunctionProfile", Any, Owner)
    assert (
        find_class("FunctionProfile", "pstats:FunctionProfile", pstats.FunctionProfile, Owner) is pstats.FunctionProfile
    )


def test_no_module_is_imported(tmp_path, monkeypatch):
    (tmp_path / "unseen.py").write_text("import enum\nclass Mood(enum.Enum):\n    SAD = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ValueError, match="no class Mood"):
        find_class("Mood", "unseen:Mood", Any, Owner)
    assert "unseen" not in sys.modules
