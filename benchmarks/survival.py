"""What creatures and dropped items cost: the engine-only frame in survival, with them and with none."""

import argparse
import math
import statistics
import time
from collections import Counter
from random import Random

from harness import Subject, engine_only, machine, summary

from ecsworld import Creatures, Damage, Daytime, Drops, Stage, Vec3
from ecsworld.blocks.solids import Solids
from ecsworld.components import Hunter, NavAgent, Transform
from ecsworld.components.creatures import Chase
from ecsworld.core.time import Time
from ecsworld.launch import Launch
from ecsworld.systems.creatures.spawning import SpawnCreatures
from ecsworld.warmup import LATER_GROUPS, warm_up

ANIMALS = "sheep", "hen", "boar", "deer", "hare", "goat", "tortoise"
MONSTERS = "gloomling", "skitter", "cragback"
ITEMS = "stick", "coal", "apple", "cobblestone", "dirt", "oak_log", "raw_iron", "wheat"
PACING = 5.0
"""The radius of the circle that the player walks, so that the hunters keep finding routes."""


def on_land(subject: Subject, random: Random, nearest: float, furthest: float) -> Vec3:
    solids, middle = subject.world.resource(Solids), subject.world.get(subject.run.player(), Transform).position
    while True:
        angle, distance = random.uniform(0, math.tau), math.sqrt(random.uniform(nearest**2, furthest**2))
        x, z = (
            math.floor(at) + 0.5
            for at in (middle.x + distance * math.sin(angle), middle.z + distance * math.cos(angle))
        )
        if (y := solids.surface(x, z, 0.9)) is not None and y % 1 == 0:
            return Vec3(x, y, z)


def populate(subject: Subject, creatures: int, items: int) -> None:
    random, world = Random(1), subject.world
    for number in range(items):
        world.resource(Drops).drop(
            ITEMS[number % len(ITEMS)], on_land(subject, random, PACING + 4, 48) + Vec3(0, 0.5, 0)
        )
    with engine_only():
        subject.measure(60)  # Or some would land on animals' backs.
    for number in range(creatures):
        if number % 3 == 0 and number:
            monster = world.resource(Creatures).spawn(MONSTERS[number // 3 % 3], on_land(subject, random, 6, 16))
            world.get(monster, Hunter).sight = 32
        else:
            world.resource(Creatures).spawn(ANIMALS[number % len(ANIMALS)], on_land(subject, random, 8, 64))


def play(subject: Subject, middle: Vec3, frames: int) -> list[float]:
    """Returns the main thread's CPU time for each frame, which other programs disturb less."""
    world, spent = subject.world, []
    for _ in range(frames):
        angle = world.resource(Time).elapsed * 4.3 / PACING
        x, z = middle.x + PACING * math.sin(angle), middle.z + PACING * math.cos(angle)
        subject.run.teleport((x, world.resource(Solids).surface(x, z, 0.6) or middle.y, z), None)
        began = time.thread_time()
        subject.measure(1)
        spent.append(1000 * (time.thread_time() - began))
    return spent


def report(title: str, subject: Subject, middle: Vec3, frames: int) -> None:
    with engine_only():
        play(subject, middle, 240)
        subject.forget()
        spent = play(subject, middle, frames)
    print(f"{title}: {summary(subject.frames)}; CPU time {statistics.fmean(spent):.2f} ms")
    print(f"  {subject.slowest_systems(14)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--radius", type=int, default=12)
    parser.add_argument("--quality", default="low")
    parser.add_argument("--creatures", type=int, default=100)
    parser.add_argument("--items", type=int, default=1000)
    parser.add_argument("--frames", type=int, default=900)
    options = parser.parse_args()
    warm_up(*LATER_GROUPS)
    launch = Launch(0, options.radius, options.quality, (320, 180), hours=22, mode="survival")
    subject = Subject(launch, place=None)
    with subject.run:
        app, world = subject.run.app, subject.world
        subject.player.flying, world.resource(Daytime).stopped = False, True
        # It looks for spots as in a game, but finds no room for more.
        app.add_system(SpawnCreatures(), Stage.FIXED_UPDATE, name="spawning", run_if=lambda world: world.query(Chase))
        app.on(Damage, Damage.cancel)
        print(machine())
        subject.load()
        middle = Vec3(world.get(subject.run.player(), Transform).position)
        report("With none", subject, middle, options.frames)
        populate(subject, options.creatures, options.items)
        subject.load()
        report(f"With {options.creatures} creatures and {options.items:,} items", subject, middle, options.frames)
        states = Counter(agent.state for _, (agent,) in world.query(NavAgent))
        print(f"  {len(world.query(Chase))} are hunting. Agents: {dict(states)}")


if __name__ == "__main__":
    main()
