"""What screens and labels add to a frame: the CPU time of their systems, with the drawing calls left out."""

import statistics
import time

from harness import Subject, engine_only, machine

from ecsworld import Screens
from ecsworld.components import Label, Transform
from ecsworld.controls.modals import Modals
from ecsworld.launch import Launch
from ecsworld.menus.keys_menu import KeysMenu
from ecsworld.menus.settings_menu import SettingsMenu
from ecsworld.widgets import Button, Column, Grid, Image, Text

FRAMES, ROUNDS, LABELS = 200, 5, 300
SYSTEMS = "screen_updates", "modal_drawing", "label_drawing", "present"


def cost(subject: Subject, each_frame=lambda frame: None) -> float:
    """Milliseconds a frame: the median of the rounds."""
    rounds = []
    with engine_only():
        subject.measure(5, turn=0)
        for _ in range(ROUNDS):
            subject.forget()
            for frame in range(FRAMES):
                each_frame(frame)
                subject.measure(1, turn=0.01)
            rounds.append(sum(map(subject.spent_in, SYSTEMS)))
    return statistics.median(rounds)


def main() -> None:
    subject = Subject(Launch(0, 2, "low", (1280, 720), terrain="flat"), ((0, 70, 0), (0, 64, -20)))
    subject.load()
    world, modals = subject.world, subject.world.resource(Modals)
    print(f"{machine()}. Milliseconds a frame in {', '.join(SYSTEMS)}.")
    print(f"nothing: {cost(subject):.3f}")
    items = [f"Item {n}" for n in range(10)]
    screens = {
        "a question": Column(Text(lambda world: f"Gold: {len(items)}"), Button("Yes"), Button("No")),
        "100 buttons, each with an image and a function": Grid(
            Button(Image("stone", text=lambda world: len(items))) for _ in range(100)
        ),
        "10 buttons that a function makes anew": Column(lambda world: [Button(item) for item in items]),
        "a text that changes": Column(Text(lambda world: time.perf_counter()), Button("Yes"), Button("No")),
    }
    for name, widget in screens.items():
        world.resource(Screens).open(widget)
        print(f"{name}: {cost(subject):.3f}")
        modals.close_all()
    for menu in (SettingsMenu, KeysMenu):
        modals.open(menu(world))
        print(f"{menu.__name__}: {cost(subject):.3f}")
        modals.close_all()

    labels = [Label(f"Goblin {n}", n / LABELS) for n in range(LABELS)]
    for n, label in enumerate(labels):
        world.spawn(Transform((n % 20 - 10, 64, -14 - n // 20)), label)
    print(f"{LABELS} labels, all in view: {cost(subject):.3f}")
    changes = {
        "every bar changes": lambda frame: [setattr(label, "bar", frame / FRAMES) for label in labels],
        "10 get a new text": lambda frame: [
            setattr(label, "text", time.perf_counter_ns() % 10**8) for label in labels[:10]
        ],
        "one is spawned": lambda frame: (
            world.despawn(world.query(Label)[0][0]),
            world.spawn(Transform((0, 64, -20)), Label("New", 1)),
        ),
    }
    for name, change in changes.items():
        print(f"  and in each frame {name}: {cost(subject, change):.3f}")


if __name__ == "__main__":
    main()
