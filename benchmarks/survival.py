"""What creatures and dropped items cost: the engine-only frame in survival, with them and with none."""

import argparse
import math
from collections import Counter
from random import Random

from harness import Subject, engine_only, machine, summary

from ecsworld import Creatures, Damage, Daytime, Drops, Stage, Vec3
from ecsworld.blocks.solids import Solids
from ecsworld.components import Hunter, NavAgent, Transform
from ecsworld.components.creatures import Chase
from ecsworld.core.time import Time
from ecsworld.launch import Launch
from ecsworld.systems.creatures.spawning import MOST_NEAR_A_PLAYER, SpawnCreatures
from ecsworld.warmup import LATER_GROUPS, warm_up

ANIMALS = "sheep", "hen", "boar", "deer", "hare", "goat", "tortoise"
MONSTERS = "gloomling", "skitter", "cragback"
ITEMS = "stick", "coal", "apple", "cobblestone", "dirt", "oak_log", "raw_iron", "wheat"
TURN_FRAMES = 60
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


def play(subject: Subject, middle: Vec3, frames: int) -> None:
    world = subject.world
    for _ in range(frames):
        angle = world.resource(Time).elapsed * 4.3 / PACING
        x, z = middle.x + PACING * math.sin(angle), middle.z + PACING * math.cos(angle)
        subject.run.teleport((x, world.resource(Solids).surface(x, z, 0.6) or middle.y, z), None)
        subject.measure(1)


def night(radius: int, quality: str, creatures: int, items: int) -> tuple[Subject, Vec3]:
    """A game that has run for a few seconds, and where its player started."""
    subject = Subject(Launch(0, radius, quality, (320, 180), hours=22, mode="survival"), place=None)
    app, world = subject.run.app, subject.world
    subject.player.flying, world.resource(Daytime).stopped = False, True
    app.on(Damage, Damage.cancel)
    subject.load()
    middle = Vec3(world.get(subject.run.player(), Transform).position)
    populate(subject, creatures, items)
    if creatures >= MOST_NEAR_A_PLAYER:
        # It looks for spots as in a game, but finds no room for more.
        app.add_system(SpawnCreatures(), Stage.FIXED_UPDATE, name="spawning")
    subject.load()
    with engine_only():
        play(subject, middle, 240)
    subject.forget()
    return subject, middle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--radius", type=int, default=12)
    parser.add_argument("--quality", default="low")
    parser.add_argument("--creatures", type=int, default=100)
    parser.add_argument("--items", type=int, default=1000)
    parser.add_argument("--frames", type=int, default=900)
    options = parser.parse_args()
    warm_up(*LATER_GROUPS)
    cases = (0, 0), (options.creatures, options.items)
    games = [night(options.radius, options.quality, *case) for case in cases]
    print(machine())
    # They take turns, so that a change in the machine's speed touches both.
    with engine_only():
        for _ in range(math.ceil(options.frames / TURN_FRAMES)):
            for subject, middle in games:
                play(subject, middle, TURN_FRAMES)
    for (creatures, items), (subject, _) in zip(cases, games, strict=True):
        states = Counter(agent.state for _, (agent,) in subject.world.query(NavAgent))
        print(f"{creatures} creatures and {items:,} items: {summary(subject.frames)}")
        print(f"  CPU time: {summary(subject.cpu_frames)}")
        print(f"  {subject.slowest_systems(14)}")
        print(f"  {len(subject.world.query(Chase))} are hunting. Agents: {dict(states)}")
        subject.run.close()


if __name__ == "__main__":
    main()
