"""A key and the blocks: T raises a lit tower under the player.

Run it with: ecsworld play --plugin examples/tower.py
"""

import math

from ecsworld import App, Hud, Input, Vec3, Voxels, World
from ecsworld.components import Controlled, Transform

HEIGHT = 8
TOP_OF_WORLD = 255


def raise_tower(world: World, dt: float) -> None:
    if not world.resource(Input).pressed("tower"):
        return
    voxels = world.resource(Voxels)
    for _, (transform, _) in world.query(Transform, Controlled):
        x, y, z = map(math.floor, transform.position)
        top = y + HEIGHT - 1
        if y < 0 or top > TOP_OF_WORLD:
            world.resource(Hud).say("There is no room for a tower here.")
            continue
        voxels.fill((x - 1, y, z - 1), (x + 1, top, z + 1), "stone_bricks")
        voxels.set((x, top, z), "lamp")
        transform.position = Vec3(x + 0.5, top + 1, z + 0.5)


def setup(app: App) -> None:
    app.resource(Input).add_action("tower", "t")
    app.add_system(raise_tower)
