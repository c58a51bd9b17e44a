"""Kernels that are called with no check of their arguments' types."""

import numba

from ecsworld import Creatures, Drops
from ecsworld.bodies import stepper
from ecsworld.collision import bodies
from ecsworld.components import Body, NavAgent, Prop, Transform
from ecsworld.jit_calls import with_fixed_types
from ecsworld.navigation import navigator
from ecsworld.props import poses

UNCHECKED = {navigator: ("forget_changes", "steer", "plan"), stepper: ("step_bodies",), bodies: ("find_awake",)}


def test_only_the_first_call_is_checked_unless_the_kernel_has_other_versions():
    half = numba.njit(lambda number: number / 2)
    fixed = with_fixed_types(half)
    assert (fixed(1.0), fixed(3), len(half.signatures)) == (0.5, 1.5, 1)
    of_ints = with_fixed_types(half)
    assert (of_ints(3), of_ints(0.5), len(half.signatures)) == (1.5, 0.25, 2)


def test_the_unchecked_kernels_are_always_given_the_same_types(new_game, monkeypatch):
    kernels = [getattr(module, name) for module, names in UNCHECKED.items() for name in names]
    for module, names in UNCHECKED.items():
        for name in names:
            monkeypatch.setattr(module, f"_{name}", getattr(module, name))
    monkeypatch.setattr(poses, "with_fixed_types", lambda kernel: kernel)
    game = new_game(radius=2)
    game.world.resource(Drops).drop("stick", (5, 64, 5))
    for number, name in enumerate(("sheep", "hen", "gloomling", "hen", "sheep")):
        game.world.resource(Creatures).spawn(name, (2 * number, 64, 8))
        game.world.spawn(Transform((number, 64, 3)), Body(), Prop("ecsworld:hero"), NavAgent((9, 64, -4)))
        game.settle()
        game.voxels.set((number, 64, 0), "stone")
        game.tick(10)
    assert [len(kernel.signatures) for kernel in (*kernels, poses.update_poses)] == [1] * 6
