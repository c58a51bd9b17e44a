"""Reddens the edge of the picture for a moment when the player at the keyboard is hurt, and for longer at a death."""

from ecsworld import Passes, Time, World
from ecsworld.components import Controlled
from ecsworld.survival.components import Exertion, Survivor

HURT_SECONDS, DEATH_SECONDS = 0.6, 2.5
_DEATH_STRENGTH = 1.8
_EFFECT = "hurt_tint"
_SHADER = """
uniform float strength;

void main() {
    float edge = smoothstep(0.55, 1.35, length(uv * 2.0 - 1.0) + 0.5 * max(strength - 1.0, 0.0));
    color = vec4(mix(scene_color(uv), vec3(0.62, 0.03, 0.02), 0.7 * edge * min(strength, 1.0)), 1.0);
}
"""


class HurtTint:
    """The effect is added when it is first needed, so that a creative game never compiles it."""

    def __init__(self) -> None:
        self._added_to: Passes | None = None
        self._strength = 0.0

    def __call__(self, world: World, dt: float) -> None:
        if (strength := _strength(world)) == self._strength or (passes := world.try_resource(Passes)) is None:
            return
        if passes is not self._added_to:
            passes.add_effect(_EFFECT, _SHADER)
        self._added_to, self._strength = passes, strength
        passes.set_uniforms(_EFFECT, strength=strength)
        passes.enable(_EFFECT, strength > 0)


def _strength(world: World) -> float:
    for _, (survivor, exertion, _) in world.query(Survivor, Exertion, Controlled):
        now = world.resource(Time).elapsed
        hurt, death = 1 - (now - exertion.hurt_at) / HURT_SECONDS, 1 - (now - survivor.woke_at) / DEATH_SECONDS
        return max(min(hurt, 1), _DEATH_STRENGTH * min(death, 1), 0.0)
    return 0.0
