import pytest
from pyglm import glm

from ecsworld.colors import to_color
from ecsworld.errors import BadValueError


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("#FF0033", (1, 0, 0.2)),
        ("#f03", (1, 0, 0.2)),
        ("Rebecca Purple", (0.4, 0.2, 0.6)),
        ([1, 0.5, 0], (1, 0.5, 0)),
        (glm.dvec3(1, 0.5, 0), (1, 0.5, 0)),
    ],
)
def test_every_form_gives_srgb_fractions(written, expected):
    assert to_color(written) == expected


@pytest.mark.parametrize(
    "bad",
    ["", "#ff00", "#ff0033aa", 1, None, b"abc", [1, 1], [True, 0, 0], [-1, 0, 0], [float("nan"), 0, 0], ["1"] * 3],
)
def test_anything_else_is_refused(bad):
    with pytest.raises(BadValueError, match="A colour is"):
        to_color(bad, glow=True)


@pytest.mark.parametrize(("bad", "fix"), [("ffd9a0", "'#ffd9a0'"), ("oragne", "'orange'"), ([255, 0, 0], "Divide")])
def test_a_near_miss_is_told_the_fix(bad, fix):
    with pytest.raises(BadValueError, match=fix):
        to_color(bad)


def test_a_glow_may_exceed_one():
    assert to_color([4, 2, 0], glow=True) == (4, 2, 0)
