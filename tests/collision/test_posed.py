"""What is solid is what is drawn, wherever bones, morph targets and scales have put it."""

import numpy as np
import pytest
from collision_fixtures import box, quad, state, trail
from gltf_fixtures import CORPUS, Builder, needs_corpus
from render_fixtures import lab_fixtures
from rigs import bind, clip, morphing, moved_by, turn
from support import hold

from ecsworld import Physics, Vec3
from ecsworld.collision import meshes
from ecsworld.components import Animation, Body, Collider, Material, Player, Transform
from ecsworld.gltf import load_model, posed
from ecsworld.maths import from_degrees

shared_game, lab = lab_fixtures(radius=1, size=(32, 24), draw=False)
DECK = np.array(quad((-2, 0, 2), (2, 0, 2), (2, 0, -2), (-2, 0, -2)), float)
WALL = np.array(box((-2, 0, -0.1), (2, 3, 0.1)))
X, Y, Z = np.identity(3)
ABOVE = 0, 66, 0


def stand(lab, feet):
    player = lab.world.get(lab.game.player, Player)
    player.flying, player.yaw = False, 0
    lab.game.settle()
    lab.game.teleport(feet)
    lab.game.tick(3)


def play(lab, builder, position=ABOVE, *, feet, **transform):
    """Starts its clip once the player stands there."""
    prop = lab.place(builder, position, playing := Animation(0, loop=False, speed=0), **transform)
    stand(lab, feet)
    playing.speed = 1
    return prop


def floor_at(lab, x, z, **options):
    hit = lab.world.resource(Physics).raycast((x, 80, z), (0, -1, 0), blocks=False, **options)
    return hit and hit.point.y


def sliding(kind, triangles, way, seconds=0.5):
    if kind == "morph":
        b = morphing(triangles, triangles + way)
        b.clip(0, "weights", [0, seconds], [0, 1])
    else:
        b = moved_by(kind, triangles)
        b.clip(0, "translation", [0, seconds], [(0, 0, 0), way])
    return b


@pytest.mark.parametrize("kind", ["bone", "morph"])
@pytest.mark.parametrize("way", [(6, 0, 0), (0, 5, 0), (-2, -1.5, 3)])
def test_a_platform_carries_its_rider(lab, kind, way):
    play(lab, sliding(kind, DECK, way), feet=(1, 66, 1))
    steps = trail(lab.game, ticks=32)
    assert all(step.on_ground for step in steps)
    assert tuple(lab.game.position) == pytest.approx(np.add((1, 66, 1), way), abs=1e-3)


@pytest.mark.parametrize("scale", [1, (-1, 1, 1)])
def test_a_bone_that_turns_turns_its_rider_even_from_the_rim(lab, scale):
    b = moved_by("bone", DECK, scale=np.broadcast_to(scale, 3).tolist())
    b.clip(0, "rotation", [0, 0.5], [turn("y", 0), turn("y", 90)])
    play(lab, b, feet=(2.1, 66, 0))
    lab.game.tick(32)
    assert tuple(lab.game.position) == pytest.approx((0, 66, -2.1), abs=1e-3)
    assert lab.world.get(lab.game.player, Player).yaw == pytest.approx(90, abs=0.01)


def test_each_rider_goes_with_its_own_bone_and_the_gap_between_is_open(lab):
    b = Builder()
    left, right = b.node(), b.node()
    bind(b, {left: DECK - 4 * X, right: DECK + 4 * X})
    clip(b, "Go", (left, "translation", [0, 0.5], [0 * Z, 3 * Z]), (right, "translation", [0, 0.5], [0 * Z, Y - Z]))
    crate, dropped = Transform((4, 66, 0)), Transform((0, 66, 0))
    play(lab, b, feet=(-4, 66, 0))
    lab.spawn(crate, Body())
    lab.spawn(dropped, Body())
    lab.game.tick(32)
    ends = np.array([lab.game.position, crate.position, dropped.position])
    assert ends == pytest.approx(np.array([(-4, 66, 3), (4, 67, -1), (0, 64, 0)]), abs=0.05)


def test_a_rider_between_two_bones_moves_as_the_surface_under_it_does(lab):
    b = Builder()
    shares = [(1 - share, share, 0, 0) for share in (DECK[..., 0].ravel() + 2) / 4]
    mesh = b.mesh(POSITION=DECK.reshape(-1, 3), JOINTS_0=b.accessor([(0, 1, 0, 0)] * 6, "u1"), WEIGHTS_0=shares)
    b.node(mesh=mesh, skin=b.skin([b.node(), b.node()]))
    b.clip(1, "translation", [0, 0.5], [0 * X, 4 * X])
    play(lab, b, feet=(-1, 66, 0.5))
    lab.game.tick(32)
    assert tuple(lab.game.position) == pytest.approx((0, 66, 0.5), abs=1e-3)


def test_a_bone_moved_by_code_carries_a_rider_through_a_jump(lab):
    bone = lab.world.get(lab.props.node(lab.place(moved_by("bone", DECK), ABOVE), "mover"), Transform)
    stand(lab, ABOVE)
    hold(lab.game, "space", ticks=2)
    for _ in range(45):
        bone.position.x += 0.1
        lab.game.tick()
    assert tuple(lab.game.position) == pytest.approx((4.5, 66, 0), abs=1e-3) and state(lab.game).on_ground


@pytest.mark.parametrize("kind", ["bone", "morph"])
def test_a_moving_wall_pushes(lab, kind):
    play(lab, sliding(kind, WALL, 3 * Z), (0, 64, -1), feet=(0, 64, 0))
    lab.game.tick(32)
    assert tuple(lab.game.position) == pytest.approx((0, 64, 2.4), abs=1e-3)


def test_a_door_that_a_bone_has_opened_lets_the_player_through_its_frame(lab):
    frame = [*box((-2, 0, -0.1), (-0.6, 3, 0.1)), *box((0.6, 0, -0.1), (2, 3, 0.1))]
    b = moved_by("bone", box((-0.6, 0, -0.05), (0.6, 2.2, 0.05)), frame)
    door = lab.world.get(lab.props.node(lab.place(b, (0, 64, -1)), "mover"), Transform)
    stand(lab, (0, 64, 0))
    hold(lab.game, "w", ticks=20)
    assert lab.game.position.z == pytest.approx(-0.65, abs=1e-3)
    door.position.x = 1.3
    hold(lab.game, "w", ticks=25)
    assert lab.game.position.z < -1.5


def test_default_morph_weights_count_and_apply_before_the_skin(lab):
    b = Builder()
    bind(b, {b.node(scale=[1, 3, 1]): DECK}, targets=[{"POSITION": b.accessor([Y] * 6)}])
    b.document.meshes[0].weights = [0.5]
    lab.place(b, ABOVE)
    lab.game.settle()
    assert floor_at(lab, 1, 1) == pytest.approx(67.5)


def test_a_mirroring_bone_still_has_an_inside(lab):
    stand(lab, (0, 64, 0))
    lab.place(moved_by("bone", box((-2, -1, -2), (2, 3, 2)), scale=[-1, 1, 1]), (0, 64, 0))
    lab.game.settle()
    lab.game.tick(2)
    assert max(abs(lab.game.position.x), abs(lab.game.position.z), lab.game.position.y - 64) > 2


@pytest.mark.parametrize("scale", [(0, 0, 0), (1e-3,) * 3, (0.01,) * 3, (1e-4, 1, 1e-4)], ids=str)
@pytest.mark.parametrize("kind", ["node", "bone", "one bone of two", "morph"])
def test_a_part_that_a_clip_shrinks_out_of_sight_is_not_solid(lab, kind, scale):
    block = np.array(box((-1, -0.5, -1), (1, 0, 1)))
    if kind == "morph":
        b = morphing(block, block * scale)
        b.clip(0, "weights", [0, 0.01], [0, 1])
    else:
        b = moved_by("node" if kind == "node" else "bone", block, DECK + 6 * X if "two" in kind else ())
        b.clip(0, "scale", [0, 0.01], [(1, 1, 1), scale])
    play(lab, b, (0, 64.6, 0), feet=(0.2, 64.6, 0))
    assert lab.game.position.y == pytest.approx(64.6)
    lab.game.tick(16)
    assert tuple(lab.game.position) == pytest.approx((0.2, 64, 0))
    assert floor_at(lab, 0, 0) is None and (floor_at(lab, 6, 0) is not None) == ("two" in kind)


@pytest.mark.parametrize("kind", ["node", "bone", "Transform", "box"])
def test_nor_is_one_that_rests_shrunk_until_it_grows(lab, kind):
    inside = kind in ("node", "bone")
    b = moved_by("bone" if kind == "bone" else "node", WALL, scale=[1e-3 if inside else 1] * 3)
    prop = lab.place(b, ABOVE, Collider("box" if kind == "box" else "mesh"), scale=1 if inside else 1e-3)
    lab.game.settle()
    assert floor_at(lab, 0, 0) is None
    lab.world.get(lab.props.node(prop, "mover") if inside else prop, Transform).scale = 1
    lab.game.settle()
    assert floor_at(lab, 0, 0) == pytest.approx(69)


@pytest.mark.parametrize("kind", ["node", "bone"])
@pytest.mark.parametrize(("size", "scale"), [(1, (1, 0, 1)), (1000, (1e-3,) * 3), (0.002, (1, 1, 1))], ids=str)
def test_what_is_only_flat_in_other_units_or_small_is_solid(lab, kind, size, scale):
    lab.place(moved_by(kind, np.multiply(box((-1, -1, -1), (1, 0, 1)), size), scale=scale), ABOVE)
    lab.game.settle()
    assert floor_at(lab, 0, 0) == pytest.approx(66)


def test_a_part_is_deformed_only_when_asked_for_and_once_a_pose(lab, monkeypatch):
    calls, deform = [], meshes.deform
    monkeypatch.setattr(meshes, "deform", lambda *arguments: calls.append(deform(*arguments)))
    path = lab.write(sliding("bone", DECK, Y))
    for n in range(5):
        lab.place(path, (10 + 5 * n, 66, 0), Animation(0))
    stand(lab, (0, 64, 0))
    assert not calls
    assert floor_at(lab, 10, 0) == floor_at(lab, 11, 1) == pytest.approx(66.1) and len(calls) == 1


@needs_corpus
def test_the_tree_of_a_real_skin_finds_what_testing_every_triangle_does(lab):
    path = CORPUS / "blender-enemy" / "enemy.glb"
    model, triangles = load_model(path), []
    for number, node in enumerate(model.nodes):
        for geometry in (posed(model, number, g) for g in (model.meshes[node.mesh] if node.mesh is not None else ())):
            triangles.append(geometry.positions[geometry.indices].reshape(-1, 3, 3).astype(float))
    a, b, c = np.concatenate(triangles).transpose(1, 0, 2)
    lab.place(path, ABOVE)
    lab.game.settle()
    sides = np.stack([b - a, c - a], axis=2)
    seen = np.abs(np.linalg.det(sides[:, ::2])) > 1e-12
    a, sides, hits = a[seen], sides[seen], 0
    for spot in np.random.default_rng(0).uniform(-1, 1, (60, 2)):
        shares = np.linalg.solve(sides[:, ::2], (spot - a[:, ::2])[..., None])[..., 0]
        heights = (a[:, 1] + (sides[:, 1] * shares).sum(axis=1))[(shares >= 0).all(axis=1) & (shares.sum(axis=1) <= 1)]
        assert floor_at(lab, *spot) == (pytest.approx(66 + heights.max(), abs=1e-4) if len(heights) else None)
        hits += bool(len(heights))
    assert 10 < hits < 60


@needs_corpus
def test_rays_meet_a_running_fox_where_it_is_drawn(lab):
    fox = Animation("Run", time=0.4), Material(color="red", unlit=True, emissive=(1, 0, 0))
    lab.place(CORPUS / "khronos-Fox" / "Fox.gltf", (0, 70, 0), *fox, scale=0.025, rotation=from_degrees(0, 90, 0))
    picture = lab.look((0, 70.8, 2.5), (0, 70.8, 0))
    drawn = picture.pixels[..., 0] > picture.pixels[..., 2].astype(int) + 30
    half, physics = np.tan(np.radians(35)) / 12, lab.world.resource(Physics)
    ways = [[Vec3((x - 15.5) * half, (11.5 - y) * half, -1) for x in range(32)] for y in range(24)]
    met = np.array([[physics.raycast((0, 70.8, 2.5), way, blocks=False) is not None for way in row] for row in ways])
    assert drawn.sum() > 60 and (drawn != met).sum() < 0.1 * drawn.sum()
