"""Bursts of chips, sparks, smoke and fire."""

from collections.abc import Callable, Iterable
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from ecsworld.colors import linear
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Point, to_number, to_position, to_vec3
from ecsworld.voxel.layout import AIR

MAX_PARTICLES = 4096
"""Beyond this many, the oldest are dropped."""
UNLIT = -1
_MAX_SPEED, _MAX_SIZE, _MAX_LIFE = 1000, 1000, 86_400

PARTICLE = np.dtype(
    [
        ("position", np.float64, 3),  # for a chip, its underside
        ("velocity", np.float64, 3),
        ("color", np.float32, 3),
        ("glow", np.float32),
        ("size", np.float32),
        ("age", np.float32),
        ("life", np.float32),
        ("gravity", np.float32),
        ("spin", np.float32),  # radians
        ("seed", np.float32),  # 0..1: the source of all variation in its look
        ("block", np.uint16),  # AIR if it has no texture
        ("light", np.int16),  # packed sky and block light, or UNLIT
        ("soft", np.bool_),
        ("wet", np.bool_),
    ],
    align=True,
)


class ParticlePool:
    """Every particle, oldest first."""

    def __init__(self) -> None:
        self.count = 0
        self.random = np.random.default_rng(0)
        self._bursts: list[Array] = [np.zeros(0, PARTICLE)]

    @property
    def live(self) -> Array:
        self._join()
        return self._bursts[0]

    def add(self, particles: Array) -> None:
        self._bursts.append(particles)
        self.count = min(self.count + len(particles), MAX_PARTICLES)
        if len(self._bursts) > 256:
            self._join()

    def keep(self, which: Array | slice) -> None:
        self._bursts = [self.live[which]]
        self.count = len(self._bursts[0])

    def _join(self) -> None:
        """Deferred until the particles are read, so that a burst costs the same however many there are already."""
        if len(self._bursts) > 1:
            self._bursts = [np.concatenate(self._bursts, dtype=PARTICLE)[-MAX_PARTICLES:]]


class Particles:
    """Small things that fly, fall and fade. They are only for show: no entities, and not saved."""

    def __init__(self, pool: ParticlePool, block_id: Callable[[str], int]) -> None:
        self._pool = pool
        self._block_id = block_id

    @property
    def count(self) -> int:
        return self._pool.count

    @property
    def positions(self) -> NDArray[np.float64]:
        """A copy, (count, 3), oldest first."""
        return np.array(self._pool.live["position"])

    def burst(
        self,
        position: Point,
        count: int = 24,
        *,
        color: str | Iterable[float] = "white",
        block: str | None = None,
        speed: float = 4.0,
        size: float = 0.15,
        life: float = 1.5,
        gravity: float | None = None,
        glow: float = 0.0,
        soft: bool = False,
        spread: float = 0.0,
        velocity: Point = (0, 0, 0),
    ) -> None:
        """Throws particles in all directions, from up to `spread` blocks around a point.

        They are tumbling cubes, or with `soft`, puffs that swell and thin out. `color` tints `block`'s texture.
        Each gets its own share of `speed`, `size` and `life`, on top of `velocity`. With `glow`, they shine and then
        cool. Unless `gravity` is given, cubes fall and puffs rise.
        """
        if not isinstance(count, Integral) or isinstance(count, bool) or count < 0:
            raise BadValueError(f"A burst's count is a whole number from 0 up, not {count!r}.")
        count, random = min(int(count), MAX_PARTICLES), self._pool.random
        place, drift = to_position(position, "A burst's position"), to_vec3(velocity, "A burst's velocity")
        pull = (-3.0 if soft else 18.0) if gravity is None else gravity
        new = np.zeros(count, PARTICLE)
        new["color"], new["soft"], new["light"] = linear(color), bool(soft), UNLIT
        new["block"] = AIR if block is None else self._block_id(block)
        new["gravity"] = to_number(pull, "A burst's gravity", -_MAX_SPEED, _MAX_SPEED)
        new["glow"] = to_number(glow, "A burst's glow", 0, 100)
        speed = to_number(speed, "A burst's speed", 0, _MAX_SPEED)
        size = to_number(size, "A burst's size", 0, _MAX_SIZE)
        life = to_number(life, "A burst's life", 0, _MAX_LIFE)
        spread = to_number(spread, "A burst's spread", 0, _MAX_SIZE)

        directions, randoms = random.normal(size=(count, 3)), random.random((5, count))
        directions /= np.maximum(np.linalg.norm(directions, axis=1, keepdims=True), 1e-9)
        new["position"] = np.array(place) + directions * (spread * np.cbrt(randoms[0]))[:, None]
        new["velocity"] = (
            np.clip(drift, -_MAX_SPEED, _MAX_SPEED) + directions * (speed * (0.2 + 0.8 * randoms[1]))[:, None]
        )
        new["size"] = size * (0.55 + 0.45 * randoms[2])
        new["life"] = max(life, 1e-6) * (0.55 + 0.45 * randoms[3])
        new["seed"] = randoms[4]
        self._pool.add(new)

    def clear(self) -> None:
        self._pool.keep(slice(0))
