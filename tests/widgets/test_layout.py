"""Where widgets go, at any size of window."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsworld import App, EcsworldError
from ecsworld.ui.font import text_width
from ecsworld.ui.wrapping import wrap_text
from ecsworld.widgets import Bar, Button, Checkbox, Choice, Column, Grid, Row, Scroll, Slider, Text, TextField
from ecsworld.widgets.container import share
from ecsworld.widgets.widget import Rect

WORLD = App().world


def laid_out(widget, width, height=None):
    widget.refresh(WORLD)
    widget.place(Rect(0, 0, width, widget.heights(width)[1] if height is None else height))
    return [child.box for child in widget.shown_children()]


def test_buttons_in_a_row_share_it_equally_and_text_keeps_its_width():
    label, yes, never = laid_out(Row("Sure?", Button("Yes"), Button("Never")), 200)
    assert label.width == text_width("Sure?") and abs(yes.width - never.width) <= 1 and never.right == 200
    assert label.y + label.height // 2 == yes.y + yes.height // 2


def test_grow_takes_the_spare_room_in_both_directions():
    assert [box.width for box in laid_out(Row(Text("a", grow=True), Button("b", width=30), gap=0), 100)] == [70, 30]
    assert laid_out(Column(Button("a"), Column(grow=True), Button("b")), 50, 200)[-1].bottom == 200


@pytest.mark.parametrize(("align", "x"), [("left", 0), ("center", 35), ("right", 70)])
@pytest.mark.parametrize("kind", [Row, Column])
def test_align(kind, align, x):
    assert laid_out(kind(Button("a", width=30), align=align), 100)[0].x == x


def test_text_wraps_beside_a_fixed_widget_and_pushes_down_what_follows():
    row, button = laid_out(Column(Row(Bar(1, width=40), "word " * 30), Button("OK")), 150)
    assert row.height >= 6 * 12 and button.y == row.bottom + 4


def test_what_is_empty_or_invisible_takes_no_gap():
    boxes = laid_out(Column(Button("a"), "", None, Button("b", visible=False), Button("c")), 50)
    assert boxes[-1].y == 17 + 4


def test_a_list_gives_way_before_the_buttons_under_it():
    scroll = Scroll(Button(str(n)) for n in range(50))
    _, view, button = laid_out(Column("Title", scroll, Button("OK")), 100, 120)
    assert button.bottom == 120 and view.bottom <= button.y and scroll.overflow > 900


@pytest.mark.parametrize(("columns", "width", "expected"), [(None, 100, 4), (3, 100, 3), (8, 50, 2), (None, 5, 1)])
def test_a_grid_of_equal_cells_has_the_columns_that_fit(columns, width, expected):
    boxes = laid_out(Grid((Button("", width=20) for _ in range(9)), columns=columns), width)
    assert len({box.x for box in boxes}) == expected and max(box.right for box in boxes) <= width


def test_a_grid_lines_up_a_table():
    boxes = laid_out(Grid("a", "1", "longer name", "2", columns=2), 200)
    assert boxes[1].x == boxes[3].x == text_width("longer name") + 4


@given(st.integers(0, 300), st.lists(st.tuples(st.integers(0, 90), st.integers(0, 90), st.booleans()), max_size=6))
def test_sharing_fills_the_room_within_each_ones_limits(room, parts):
    least, wanted = [min(a, b) for a, b, _ in parts], [max(a, b) for a, b, _ in parts]
    sizes = share(room, wanted, least, growing := [grows for *_, grows in parts])
    assert sum(sizes) == (max(room, sum(least)) if any(growing) or room <= sum(wanted) else sum(wanted))
    assert all(
        low <= size and (grows or size <= high)
        for size, low, high, grows in zip(sizes, least, wanted, growing, strict=True)
    )


@given(st.text("ab Wi世", max_size=60), st.integers(12, 80))
def test_wrapping_loses_nothing_and_no_line_is_too_wide(text, width):
    lines = wrap_text(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(text_width(line) <= width for line in lines)


WORDS = st.text("ab W", max_size=40)
LEAVES = st.one_of(
    *(st.builds(kind, WORDS) for kind in (Text, Button, Checkbox, Slider, TextField)),
    st.builds(Choice, WORDS, st.lists(WORDS, max_size=2)),
    st.builds(Button, WORDS, width=st.integers(0, 300)),
)
TREES = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda kind, children: kind(children), st.sampled_from([Row, Column, Grid, Scroll]), st.lists(inner, max_size=4)
    ),
    max_leaves=12,
)


@settings(max_examples=150, deadline=None)
@given(TREES, st.integers(150, 600))
def test_nothing_overlaps_or_sticks_out_at_the_sides(tree, width):
    laid_out(root := Column(tree), width)
    for widget in root.walk():
        boxes = [child.box for child in widget.children if child.box.width and child.box.height]
        assert all(widget.box.x <= box.x and box.right <= widget.box.right for box in boxes)
        for number, one in enumerate(boxes):
            for other in boxes[:number]:
                assert one.x >= other.right or one.y >= other.bottom


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Text("a", colour="red"), "Did you mean 'color'"),
        (lambda: Text("a", color="acent"), "theme's colours are"),
        (lambda: Text("a", size=1.5), "size is one of"),
        (lambda: Text(lambda: "a"), r"takes \(world\)"),
        (lambda: Button("a", lambda: None), r"action takes \(world\)"),
        (lambda: Button("a", "take"), "action is a function"),
        (lambda: Checkbox("a", True, lambda world: None), r"takes \(world, value\)"),
        (lambda: Column(Text), "write Text"),
        (lambda: Column(5), "Put it in a Text"),
        (lambda: Column([Text("a")] * 2), "twice"),
        (lambda: Column(iter(lambda: "a", None)), "up to 10,000"),
        (lambda: Column(align="centre"), "Did you mean 'center'"),
        (lambda: Row(gap=float("nan")), "finite"),
        (lambda: Grid(columns=0), "from 1 up"),
        (lambda: Slider("a", low=5, high=1), "from low to high"),
        (lambda: Choice("a", "abc"), "are a list"),
        (lambda: Choice("a", ["b"], ["b"]), "a text, a number"),
        (lambda: Bar("half"), "from 0 to 1"),
    ],
)
def test_a_mistake_is_named_where_the_widget_is_made(mistake, message):
    with pytest.raises(EcsworldError, match=message):
        mistake()
