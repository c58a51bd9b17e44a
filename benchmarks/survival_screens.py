"""The main thread's CPU time for survival's HUD, and for the frames in which its inventory is used."""

import time

from harness import Subject, engine_only, machine
from palette import WAIT, slowest_frame

from ecsworld import GameMode, Recipes
from ecsworld.components import Controlled, Inventory
from ecsworld.hud.elements import HudElements
from ecsworld.launch import Launch
from ecsworld.systems.hud.hud_elements import hud_elements
from ecsworld.ui.canvas import Canvas

CALLS = 2000


def hud_cost(subject: Subject) -> float:
    """Milliseconds a frame for all of the HUD's elements, while nothing changes."""
    subject.measure(5, turn=0)
    assert subject.world.resource(HudElements).update()
    start = time.thread_time()
    for _ in range(CALLS):
        hud_elements(subject.world, 0)
    spent = time.thread_time() - start
    subject.world.resource(Canvas).flush()
    return 1000 * spent / CALLS


def main() -> None:
    subject = Subject(Launch(0, 2, "low", (1280, 720), terrain="flat", mode="survival"), ((0, 65, 0), (0, 64, -20)))
    subject.load()
    world = subject.world
    for item in ("oak_log", "cobblestone", "stick", "coal", "iron_ingot", "white_wool"):
        world.query(Inventory, Controlled)[0][1][0].add(item, 40)
    steps = {
        "closed": WAIT,
        "first opening": ["e"],
        "left open": WAIT,
        "closing and opening again": ["escape", "e"],
        "a search": [*"stairs", *["backspace"] * 6],
        "moving down the list": ["down"] * 8,
        "crafting": ["enter"] * 3,
    }
    with engine_only():
        print(f"HUD in survival: {hud_cost(subject):.3f} ms")
        times = (f"{name} {slowest_frame(subject, *keys):.1f}" for name, keys in steps.items())
        print(f"Slowest frame in ms, with {len(list(world.resource(Recipes)))} recipes:", ", ".join(times))
        world.resource(GameMode).name = "creative"
        print(f"HUD in creative: {hud_cost(subject):.3f} ms")
    print(f"The drawing calls are left out. {machine()}.")


if __name__ == "__main__":
    main()
