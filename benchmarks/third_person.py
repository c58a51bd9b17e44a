"""The CPU time that the hand, third person and agents' clips add to a frame."""

import time
from collections.abc import Callable

from harness import processor

from ecsworld import Hud
from ecsworld.components import NavAgent, Player, Prop, Transform
from ecsworld.ecs.schedule import Schedule
from ecsworld.testing import Game

FRAMES, AGENTS = 200, 1000
THIRD_PERSON = "follow_cameras", "default_avatar", "avatar_models", "avatar_poses", "own_model"


def measure(game: Game, names: tuple[str, ...], each_frame: Callable[[], None] = lambda: None) -> str:
    systems = [it for stage in game.world.resource(Schedule).order().values() for it in stage if it.name in names]
    game.settle()
    game.tick(10)
    before, start = sum(system.seconds for system in systems), time.process_time()
    for _ in range(FRAMES):
        each_frame()
        game.tick()
    whole, own = time.process_time() - start, sum(system.seconds for system in systems) - before
    return f"{own / FRAMES * 1000:.3f} in {', '.join(names)}; {whole / FRAMES * 1000:.2f} of CPU in the whole tick"


def main() -> None:
    print(f"{processor()}. Milliseconds a frame.")
    with Game(terrain="flat", radius=2, size=(640, 360)) as game:
        print("With the hand:", measure(game, ("hand_drawing", "hand_motion")))
        game.world.resource(Hud).hide("hand")
        print("Without:", measure(game, ("hand_drawing", "hand_motion")))
    with Game(radius=2, draw=False) as game:
        player = game.world.get(game.player, Player)

        def turn() -> None:
            player.yaw += 1

        print("First person, turning:", measure(game, THIRD_PERSON, turn))
        game.press("f5")
        print("Third person, turning:", measure(game, THIRD_PERSON, turn))
    with Game(terrain="flat", radius=3, draw=False) as game:
        for number in range(AGENTS):
            game.world.spawn(
                Transform((number % 32 * 2 - 32, 64, number // 32 * 2 - 32)), Prop("ecsworld:sheep"), NavAgent()
            )
        print(f"{AGENTS:,} agents:", measure(game, ("agent_clips",)))


if __name__ == "__main__":
    main()
