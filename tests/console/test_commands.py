"""Commands made from functions, and the built-in ones."""

import enum
from functools import partial
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsworld import App, BlockName, Commands, Daytime, EcsworldError, Vec3, Voxels, World
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.console import plugin as console
from ecsworld.controls import plugin as controls
from ecsworld.core import plugin as core
from ecsworld.ecs.ownership import Ownership
from ecsworld.testing import Game


class Weather(enum.Enum):
    RAIN = 1
    SUN = 2


def boom(world: World, at: Vec3, radius: Annotated[int, range(1, 9)] = 4, *, fire: bool = False) -> object:
    """Blows a hole.

    Stand
    well back.
    """
    return type(world).__name__, *at, radius, fire


def say(name: str, text: "str | None" = None):
    return name, text


def pick(side: Literal["left", "right"], weather: Weather = Weather.SUN, *scales: float):
    return side, weather.name, *scales


def put(cell: tuple[int, int, int], block: BlockName):
    return cell, block


def visit(place: Annotated[str, lambda world: ["old mill", "well"]], times=1):
    return place, times


def examples(app):
    for function in (boom, say, pick, put, visit):
        app.resource(Commands).add(function)


@pytest.fixture(scope="module")
def shared():
    with Game(terrain="flat", seed=7, radius=1, size=(32, 18), plugins=[examples], draw=False) as game:
        game.world.resource(BlockIds).id_or_placeholder("gone:ruby")
        yield game


@pytest.fixture
def commands(shared):
    shared.teleport((0.5, 64, -0.5), look_at=(0.5, 63.5, -2.5))
    shared.settle()
    shared.tick()
    return shared.world.resource(Commands)


@pytest.fixture
def app():
    """No voxels, no player and no OpenGL."""
    app = App()
    for part in (core, controls, console):
        app.add_plugin(part.setup, part.__package__)
    yield app
    app.close()


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/boom 1 2.5 -3", ("World", 1.0, 2.5, -3.0, 4, False)),
        ("  BOOM ~ ~1 ~-2 8 On ", ("World", 0.5, 65.0, -2.5, 8, True)),
        ("boom (1, 2, 3) 2", ("World", 1.0, 2.0, 3.0, 2, False)),
        ("boom 1,2,3", ("World", 1.0, 2.0, 3.0, 4, False)),
        ("say Zoë", ("Zoë", None)),
        ('say "Ann Lee" it\'s [b]  "late" 日本', ("Ann Lee", 'it\'s [b]  "late" 日本')),
        ("pick LEFT rain 1 2e1", ("left", "RAIN", 1.0, 20.0)),
        ("put ~ ~-1 ~ Stone", ((0, 63, -1), "stone")),
        ("put -0.1 0 0 oak_stairs[half=top, facing=east]", ((-1, 0, 0), "oak_stairs[facing=east,half=top]")),
        ("visit well 3", ("well", 3)),
    ],
)
def test_a_line_is_read_as_the_signature_says(commands, line, answer):
    assert commands.run(line) == str(answer)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "/help lists"),
        ("/bom", "Did you mean 'boom'"),
        ("boom", "<at: x y z> is missing.\nUsage: /boom <at: x y z> [radius] [fire]"),
        ("boom 1 2", "three numbers, and got 2"),
        ("boom 1 2 3 9", "Radius: It goes from 1 to 8"),
        ("boom 1 2 3 1.5", "1.5 is not a whole number"),
        ("boom 1 2 3 4 maybe", "one of on, off"),
        ("boom 1 2 3 4 on and on", "'and on' is more than it takes"),
        ("pick lft", "Did you mean 'left'"),
        ("tp nan 0 0", "'nan' is not a number"),
        ("tp ~inf 0 0", "inf is too large"),
        ("tp 1e9 64 0", "within 30,000,000"),
        ("tp 0 -500 0", "y = -500 is out of range"),
        ("time 25:00", "from 00:00 to 24:00"),
        ("time nooon", "Did you mean 'noon'"),
        ("fill 0 0 0 9999999 9 9 stone", "10,000,000 x 10 x 10"),
        ("fill 0 0 0 500 255 500 stone", "8,000,000 in all"),
        ("fill 0 250 0 1 256 1 stone", "y = 256 is out of range"),
        ("fill 0 0 0 1 1 1 stoen", "Did you mean 'stone'"),
        ("fill 0 0 0 1 1 1 oak_log[axis=w]", "one of y, x, z"),
        ("fill 0 0 0 1 1 1 oak_log[axis=x", "written like"),
        ("give gone:ruby", "no block called"),
        ("give air", "cannot be held"),
        ("give stone 64", "from 1 to 9"),
        ("help fil", "Did you mean 'fill'"),
    ],
)
def test_a_mistake_is_named(commands, line, message):
    with pytest.raises(EcsworldError) as caught:
        commands.run(line)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("/b", ["/boom"]),
        ("/pick ", ["/pick left", "/pick right"]),
        ("/pick left R", ["/pick left rain"]),
        ("/boom ", ["/boom 0 63 -3", "/boom ~ ~ ~"]),
        ("/boom 1 ~", ["/boom 1 ~ ~"]),
        ("/boom 1 2 3 4 o", ["/boom 1 2 3 4 on", "/boom 1 2 3 4 off"]),
        ("/give cobblestone_w", ["/give cobblestone_wall", "/give mossy_cobblestone_wall"]),
        ("/give gone", []),
        ("/give oak_stairs[facing=east,h", [f"/give oak_stairs[facing=east,half={x}]" for x in ("bottom", "top")]),
        ("/visit o", ['/visit "old mill"']),
        ("/help see", ["/help seed"]),
        ("/nothing ", []),
    ],
)
def test_completion_comes_from_the_signature(commands, line, offers):
    assert commands.complete(line) == offers


def test_help_comes_from_the_docstring(commands):
    assert commands.run("help /boom") == "/boom <at: x y z> [radius] [fire]\nBlows a hole.\nStand well back."
    assert {"/boom\tBlows a hole.", "/say"} < set(commands.run("help").splitlines())


def test_the_built_in_commands(shared, commands):
    voxels, bar = shared.voxels, shared.world.get(shared.player, Hotbar)
    assert commands.run("seed") == "Seed 7, flat terrain."
    for when, hours in (("17:30", 17.5), ("7", 7), ("set Noon", 12), ("24:00", 0)):
        commands.run(f"time {when}")
        assert shared.world.resource(Daytime).hours == hours
    assert commands.run("time") == "It is 00:00."
    assert commands.run("give sand 3") == "Slot 3 holds sand." and (bar.selected, bar.slots[2]) == (2, "sand")
    assert commands.run("give glass") == "Slot 5 holds glass." and bar.slots.count("glass") == 1
    commands.run("tp 100.5 ~6 -17")
    assert tuple(shared.position) == (100.5, 70, -17)
    assert commands.run("fill ~1 63 ~ ~2 64 ~ oak_log[axis=x]") == "Filled 4 blocks with oak_log[axis=x]."
    assert commands.run("fill 99 64 -17 101 64 -17 glass oak_log") == "Filled 1 block with glass."
    assert [voxels.state((x, 64, -17)) for x in (100, 101, 102)] == ["air", "glass", "oak_log[axis=x]"]
    assert commands.run("fill 101 64 -17 101 64 -17 glass") == "It is all glass already."
    commands.run("fill ~ ~-1 ~ ~ ~4 ~ stone")
    shared.tick()
    assert voxels.get(shared.position) == "air" and abs(shared.position.z + 17) < 1
    for corner in ("30000000 4096 -30000000", "-30000000 -128 30000000"):
        commands.run(f"tp {corner}")
        shared.tick(2)


PIECES = [
    "~",
    "~1",
    "0",
    "-1",
    "64",
    "1e400",
    "9" * 5000,
    "٣",
    "²",
    "nan",
    "stone",
    "5%",
    "!",
    "-a",
    "up",
    "air",
    "water[",
    "]",
    '"',
    ",",
    "(",
]
NAMES = ["tp", "time", "fill", "give", "seed", "help", "undo", "redo", "boom", "say", "pick", "put", "visit", "/", ":"]
NAMES += ["select", "pos1", "expand", "set", "replace", "hollow", "line", "stack", "move", "paste", "flip", "setblock"]


@settings(max_examples=300)
@given(st.sampled_from(NAMES), st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8))
def test_no_line_gives_anything_but_an_answer_or_a_message(shared, name, words):
    commands, line = shared.world.resource(Commands), " ".join([name, *words])
    assert all(isinstance(offer, str) for offer in commands.complete(line))
    try:
        assert isinstance(commands.run(line), str)
    except EcsworldError as error:
        assert str(error)


def test_commands_come_and_go_with_their_plugins(app):
    commands = app.resource(Commands)
    assert commands.complete("") == ["help", "time"]
    for name in ("one", "two"):
        app.add_plugin(lambda app, name=name: app.resource(Commands).add(partial(say, name), "time"), name)
    with pytest.raises(EcsworldError, match="could mean 'one:time' or 'two:time'"):
        commands.run("time")
    assert commands.run("two:time") == "('two', None)" and "/one:time" in commands.complete("/t")
    app.remove_plugin("two")
    assert commands.run("time") == "('one', None)"
    app.remove_plugin("one")
    assert commands.run("time") == "It is 09:30."
    commands.add(lambda: "Teatime", "time")
    assert commands.run("time") == "Teatime"


def test_a_refusal_is_no_fault_but_any_other_exception_is(app):
    def divide(world: World, by: int) -> float:
        return world.resource(Voxels) if by < 0 else 1 / by

    commands, blamed = app.resource(Commands), []
    app.add_plugin(lambda app: app.resource(Commands).add(divide), "sums")
    with pytest.raises(ZeroDivisionError):
        commands.run("divide 0")
    app.resource(Ownership).on_fault = lambda owner, *_: blamed.append(owner) or True
    for line, message in (("divide -1", "no Voxels"), ("divide 0", "error in its plugin")):
        with pytest.raises(EcsworldError, match=message):
            commands.run(line)
    assert blamed == ["sums"]


def test_a_function_that_cannot_be_a_command_is_refused_as_it_is_added(app):
    def listed(names: list[str]): ...
    def unknown(name: "Nowhere"): ...  # noqa: F821

    commands = app.resource(Commands)
    for function, message in (
        (listed, "Parameter 'names'"),
        (unknown, "Nowhere"),
        (lambda: 1, "Give one"),
        ("a", "a function"),
    ):
        with pytest.raises(EcsworldError, match=message):
            commands.add(function)
    commands.add(boom)
    with pytest.raises(EcsworldError, match="has no player"):
        commands.run("boom ~ ~ ~")
