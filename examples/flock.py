"""50,000 birds wheeling over the land, moved by columns. Run it with: ecsworld --plugin examples/flock.py"""

from dataclasses import dataclass, field

import numpy as np

from ecsworld import App, Mesh, Started, Time, Vec3, World, packed
from ecsworld.components import Collider, Controlled, Material, Prop, Transform

BIRDS, FLOCKS, TOP_SPEED = 50_000, 5, 16.0
WINGS = [(0, 0, -0.15), (0, 0, 0.12), (-0.3, 0.14, 0.08), (0, 0, 0.12), (0, 0, -0.15), (0.3, 0.14, 0.08)]


@packed
@dataclass
class Bird:
    roost: Vec3 = field(default_factory=Vec3)  # The point that its flock circles.
    place: Vec3 = field(default_factory=Vec3)  # Where it likes to be in its flock.
    velocity: Vec3 = field(default_factory=Vec3)
    phase: float = 0.0  # How far round the circle it is.


def hatch(world: World, _: Started) -> None:
    _player, (you, _controlled) = world.query(Transform, Controlled)[0]
    looks = Prop(Mesh(WINGS, double_sided=True)), Material("#2b2b33"), Collider("none")
    world.spawn_many(BIRDS, Transform(), Bird(roost=you.position + Vec3(0, 34, -50)), *looks)
    random = np.random.default_rng(1)
    with world.columns(Transform, Bird) as (entities, (transform, bird)):
        bird.phase = entities % FLOCKS * (2 * np.pi / FLOCKS) + random.normal(0, 0.16, len(entities))
        bird.place = random.normal(0, (3.5, 2, 3.5), (len(entities), 3))
        transform.position = bird.roost + bird.place


def fly(world: World, dt: float) -> None:
    now = world.resource(Time).elapsed
    with world.columns(Transform, Bird) as (entities, (transform, bird)):
        turn = (bird.phase + 0.25 * now % (2 * np.pi)).astype(np.float32)  # numpy's sine is far quicker in 32 bits.
        circle = np.column_stack([45 * np.cos(turn), 9 * np.sin(3 * turn + now / 2), 45 * np.sin(turn)])
        bird.velocity += (bird.roost + circle + bird.place - transform.position - bird.velocity) * dt
        speed = np.sqrt(np.einsum("ij,ij->i", bird.velocity, bird.velocity))
        bird.velocity *= (TOP_SPEED / np.maximum(speed, TOP_SPEED))[:, None]
        transform.position += bird.velocity * dt
        half_yaw = np.arctan2(-bird.velocity[:, 0], -bird.velocity[:, 2], dtype=np.float32) / 2
        transform.rotation[:, 0], transform.rotation[:, 2] = np.cos(half_yaw), np.sin(half_yaw)
        transform.scale[:, 1] = 1 + 0.6 * np.sin((entities % 628 + 14 * now % (2 * np.pi)).astype(np.float32))  # Flaps.


def setup(app: App) -> None:
    app.on(Started, hatch)
    app.add_system(fly)
