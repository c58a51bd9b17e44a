"""Copies and entities whose component's plugin is saved while the game runs."""

from copied_scenes import repeat, table
from live_scenes import prop
from plugin_steps import module, write

SPIN = """
@dataclass
class Spin:
    rate: float = 1
    turned: float = 0
    tilt: int = {}
def setup(app): app.add_component(Spin)
"""


def test_they_follow_the_class_and_keep_their_data(live):
    given = {"components.Spin": "{ rate = 2 }"}
    text = prop(repeat=repeat((2, 1, 1), (2, 0, 0)), **given) + table("entities", **given)
    write(live.folder, {"spin.py": SPIN.format(1)})
    options = {"plugins": [live.folder / "spin.py"], "world": live.folder / "a.world"}

    def spins():
        return sorted((it.rate, it.turned, it.tilt) for _, (it,) in live.world.query(module(live.world, "spin").Spin))

    game = live.open(text, **options)
    game.world.query(module(game.world, "spin").Spin)[-1][1][0].turned = 30
    write(live.folder, {"spin.py": SPIN.format(5)})
    game.tick(75)
    assert spins() == [(2, 0, 5), (2, 0, 5), (2, 30, 5)]
    game.close()
    live.open(None, **options)
    assert spins() == [(2, 0, 5), (2, 0, 5), (2, 30, 5)]
