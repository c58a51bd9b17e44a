"""What a survivor does, for tests."""

from collections import Counter

from ecsworld import Commands, Vec3
from ecsworld.components import DroppedItem, Health, Hotbar, Intent, Inventory, Player, Transform
from ecsworld.maths import angles_towards


def bag(game):
    return game.world.get(game.player, Inventory)


def health(game):
    return game.world.get(game.player, Health)


def run(game, line):
    return game.world.resource(Commands).run(line)


def tap(game, key):
    game.press(key)
    game.tick()
    game.release(key)
    game.tick()


def tally(stacks):
    return sum((Counter({stack.item: stack.count}) for stack in stacks if stack), Counter())


def lying(game):
    return tally(dropped.stack for _, (dropped,) in game.world.query(DroppedItem))


def everything(game):
    """In every inventory, and on the ground."""
    return lying(game) + tally(stack for _, (each,) in game.world.query(Inventory) for stack in each.slots)


def hold(game, item, count=1):
    """Gives the player that, in the hand."""
    bag(game).add(item, count)
    slots = bag(game).slots
    game.world.get(game.player, Hotbar).selected = next(
        n for n, it in enumerate(slots) if it and it.item.endswith(item)
    )
    game.tick()


def look_at(game, point, entity=None):
    player, transform = (game.world.get(entity or game.player, kind) for kind in (Player, Transform))
    player.yaw, player.pitch = angles_towards(transform.position + Vec3(0, player.eye_height, 0), Vec3(*point))


def dig(game, cell, most=20, height=0.5):
    """Returns the seconds that it took."""
    look_at(game, Vec3(*cell) + Vec3(0.5, height, 0.5))
    block, ticks = game.voxels.get(cell), 0
    game.press("mouse_left")
    while game.voxels.get(cell) == block:
        assert ticks < most * 60, f"{block} at {cell} is still there"
        game.tick()
        ticks += 1
    game.release("mouse_left")
    game.tick()
    assert not game.world.get(game.player, Intent).dig
    return ticks / 60


def use(game, point):
    look_at(game, point)
    tap(game, "mouse_right")
