"""What the debug view draws, and where."""

from types import SimpleNamespace

import numpy as np
import pytest
from gltf_fixtures import Builder
from pyglm import glm
from support import frame, tap, view

from ecsworld import App, Hud, Input, Vec3, add_parts
from ecsworld.components import Animation, Body, Camera, Collider, NavAgent, Player, Primitive, Prop, Transform, Zone
from ecsworld.core.view import View
from ecsworld.debug_view import collider_lines
from ecsworld.debug_view.body_lines import body_lines
from ecsworld.debug_view.collider_lines import ColliderLines
from ecsworld.debug_view.line_pass import LinePass
from ecsworld.debug_view.route_lines import LIFT, route_lines
from ecsworld.navigation.graph_store import GraphStore
from ecsworld.navigation.navigator import Navigator
from ecsworld.render.precompiling import precompile
from ecsworld.testing import Game

SIZE = 320, 180
CYAN, YELLOW, BLUE = (48, 224, 255), (255, 224, 48), (92, 124, 255)
MAGENTA, ORANGE = (224, 80, 255), (255, 138, 16)
WHITE, GREEN, RED = (255, 255, 255), (48, 255, 144), (255, 40, 40)
SQUARE = [(-1, 0, 0), (1, 0, 0), (1, 2, 0), (-1, 0, 0), (1, 2, 0), (-1, 2, 0)]


@pytest.fixture
def shown(new_game):
    """A game with the view on, whose player stays where it is put. Its ticks draw nothing."""

    def make(**options):
        game = new_game(size=SIZE, draw=False, **options)
        game.world.resource(Hud).colliders = game.world.get(game.player, Player).flying = True
        return game

    return make


def around(game, pixels, point):
    """The nine pixels around where a point is seen."""
    camera = game.world.resource(View)
    clip = camera.view_projection * glm.dvec4(Vec3(point) - camera.eye, 1)
    x, y = int((1 + clip.x / clip.w) * SIZE[0] / 2), int((1 - clip.y / clip.w) * SIZE[1] / 2)
    assert clip.w > 0 and 0 < x < SIZE[0] - 1 and 0 < y < SIZE[1] - 1
    return pixels[y - 1 : y + 2, x - 1 : x + 2].reshape(-1, 3).astype(int)


def has(game, pixels, point, color, tolerance=24):
    return np.abs(around(game, pixels, point) - color).max(axis=1).min() <= tolerance


def plain(game):
    game.world.resource(Hud).colliders = False
    pixels = game.screenshot()
    game.world.resource(Hud).colliders = True
    return pixels


def segments(game, source):
    """In the world, by the title of their style and whether it is dashed."""
    game.settle()
    camera, found = game.world.resource(View), {}
    for style, lines in source(game.world, camera):
        found.setdefault(style.title + " dashed" * style.dashed, []).extend(lines + np.array(camera.eye))
    return {title: np.array(lines) for title, lines in found.items() if lines}


def collider_segments(game):
    return segments(game, game.world.resource(ColliderLines).lines).get("Collider", np.zeros((0, 2, 3)))


@pytest.fixture
def square(tmp_path):
    """Two triangles, upright and 2 wide."""
    model = Builder()
    model.show(POSITION=SQUARE)
    return model.write(tmp_path / "square.glb")


def test_the_key_toggles_it_and_can_be_rebound(game):
    hud = game.world.resource(Hud)
    tap(game, "f4")
    assert hud.colliders
    game.world.resource(Input).rebind("debug_view", "k")
    tap(game, "f4")
    assert hud.colliders
    tap(game, "k")
    assert not hud.colliders


def test_while_it_is_off_the_picture_is_that_of_a_game_without_it(new_game, square):
    pictures = []
    for plugins in ([], [lambda app: app.remove_plugin("ecsworld.debug_view")]):
        game = new_game(size=SIZE, plugins=plugins)
        game.world.spawn(Prop(square), Transform((0, 64, -5)), Zone(3), Body())
        pictures.append(game.screenshot())
    assert np.array_equal(*pictures)


def test_it_makes_nothing_until_it_has_something_to_draw(game):
    made = game.world._made
    assert not {ColliderLines, LinePass} & set(made)
    tap(game, "f4")
    assert ColliderLines in made and not {LinePass, GraphStore, Navigator} & set(made)


def test_its_shader_is_not_compiled_at_the_start():
    names = []
    list(precompile(SimpleNamespace(use=names.append), "low"))
    assert "outline" in names and "debug_line" not in names


@pytest.mark.parametrize(
    ("parts", "colors"), [((), []), (("bodies",), [YELLOW]), (("zones", "navigation"), [YELLOW, MAGENTA])]
)
def test_it_draws_for_whichever_parts_there_are(parts, colors):
    app = App()
    add_parts(app, "debug_view", *parts)
    with Game(app=app, size=SIZE) as game:
        game.world.spawn(Camera(), Transform((0, 1, 0)))
        game.world.spawn(Body(width=2, height=2), NavAgent((5, 0, 0)), Transform((0, 0, -5)))
        game.world.spawn(Zone(2), Transform((3, 1, -5)))
        game.world.resource(Hud).colliders = True
        pixels = game.screenshot()
        edges = {YELLOW: (0, 2, -4), MAGENTA: (3, 2, -4)}
        assert [color for color, point in edges.items() if has(game, pixels, point, color)] == colors


@pytest.mark.parametrize(("x", "quality"), [(0, "low"), (2_000_000, "low"), (0, "high")])
def test_a_zone_has_a_thin_line_on_each_edge_of_its_turned_box(shown, x, quality):
    game, turn, middle = shown(quality=quality), glm.angleAxis(0.5, Vec3(0, 1, 0)), Vec3(x + 0.03, 66, -6)
    game.world.spawn(Zone((4, 3, 2)), Transform(middle, turn))
    pixels = view(game, (x, 66, 0), middle)
    for offset in [(0, y, z) for y in (-1.5, 1.5) for z in (-1, 1)] + [(2, 0, 1), (-2, 0, -1), (2, 1.5, 0)]:
        assert has(game, pixels, middle + turn * Vec3(offset), MAGENTA)
    # The middle column crosses four edges, each 2.5 wide with its smoothing on either side.
    changed = np.abs(pixels.astype(int) - plain(game)).max(axis=2) > 8
    assert 4 * 2 <= changed[:, SIZE[0] // 2].sum() <= 4 * 5


def test_a_zone_changes_colour_while_it_is_occupied(shown):
    game = shown()
    game.world.spawn(Zone(2), Transform((0, 65, -5)))
    visitor = game.world.spawn(Body(), Transform((0, 64, -5)))
    game.tick(2)
    assert has(game, game.screenshot(), (0.7, 66, -4), ORANGE)
    game.world.despawn(visitor)
    game.tick(2)
    assert has(game, game.screenshot(), (0.7, 66, -4), MAGENTA)


def test_a_hidden_line_is_dimmed(shown):
    game, edge = shown(), (0, 66, -7)
    game.world.spawn(Zone(2), Transform((0, 65, -8)))
    game.voxels.fill((-3, 64, -4), (3, 68, -4), "stone")
    pixels = game.screenshot()
    assert not has(game, pixels, edge, MAGENTA, 50)
    assert (around(game, pixels, edge) - around(game, plain(game), edge))[:, 2].max() > 20


def test_a_line_that_passes_the_eye_is_drawn_up_to_the_side_of_the_picture(shown):
    game = shown()
    game.world.spawn(Zone((2, 2, 40)), Transform((0, 66, 0)))
    pixels = view(game, (0, 66, 0), (0, 66, -1))
    assert all(has(game, pixels, (1, 67, z), MAGENTA) for z in (-1.6, -4, -15))
    assert np.array_equal(pixels[SIZE[1] // 2, :100], plain(game)[SIZE[1] // 2, :100])


def test_a_body_has_its_box_and_another_colour_once_it_sleeps(shown):
    game = shown()
    game.world.spawn(Body(width=2, height=1), Transform((0, 64, -5)))
    edges = (0, 65, -4), (1, 64.5, -4), (-1, 65, -5)
    pixels = game.screenshot()
    assert all(has(game, pixels, point, YELLOW) for point in edges)
    game.tick(30)
    pixels = game.screenshot()
    assert all(has(game, pixels, point, BLUE) for point in edges)


def test_the_player_has_a_box_only_from_another_camera(shown):
    game = shown()
    assert np.array_equal(view(game, (0.5, 65.62, 0.5), (0.5, 64, 0.4)), plain(game))
    game.world.spawn(Camera(), Transform((0.5, 65, 5)))
    (box,) = segments(game, body_lines).values()
    assert len(box) == 12 and np.allclose(box.min(axis=(0, 1)), (0.2, 64, 0.2))


def test_a_solid_prop_has_its_edges_without_the_diagonal(shown, square):
    game = shown()
    game.world.spawn(Prop(square), Transform((0, 64.5, -5)))
    pixels, without = game.screenshot(), plain(game)
    assert len(collider_segments(game)) == 4
    assert all(has(game, pixels, point, CYAN, 70) for point in ((1, 65.5, -5), (0, 66.5, -5)))
    assert not has(game, without, (1, 65.5, -5), CYAN, 70)
    assert np.array_equal(around(game, pixels, (0, 65.5, -5)), around(game, without, (0, 65.5, -5)))


def test_edges_follow_the_collider_the_transform_and_visibility(shown, tmp_path):
    game, model = shown(), Builder()
    model.show(POSITION=[(0, 0, 0), (1, 0, 0), (0, 2, -3)])
    prop = game.world.spawn(Prop(model.write(tmp_path / "slope.glb")), transform := Transform((0, 64, -5)))
    assert len(collider_segments(game)) == 3
    transform.position.x, transform.scale = 1, Vec3(2)
    assert np.allclose(collider_segments(game).max(axis=(0, 1)), (3, 68, -5))
    game.world.add(prop, collider := Collider("box"))
    lengths = np.linalg.norm(np.diff(collider_segments(game), axis=1), axis=2).ravel()
    assert np.allclose(sorted(lengths), [2] * 4 + [4] * 4 + [6] * 4)
    collider.shape = "none"
    assert len(collider_segments(game)) == 0
    collider.shape = "mesh"
    assert len(collider_segments(game)) == 3
    game.world.get(game.world.children(prop)[0], Primitive).visible = False
    assert len(collider_segments(game)) == 0


def test_edges_follow_a_skin(shown, tmp_path):
    game, model = shown(), Builder()
    joint = model.node(name="joint")
    mesh = model.mesh(POSITION=SQUARE, JOINTS_0=model.accessor(np.zeros((6, 4)), "u1"), WEIGHTS_0=[(1, 0, 0, 0)] * 6)
    model.node(mesh=mesh, skin=model.skin([joint]))
    model.clip(joint, "translation", [0, 1], [(0, 0, 0), (0, 1, 0)])
    game.world.spawn(Prop(model.write(tmp_path / "skin.glb")), Animation("translation"), Transform((0, 64, -5)))
    game.settle()
    for top in (66.25, 66.5):
        game.tick(15)
        assert collider_segments(game)[..., 1].max() == pytest.approx(top, abs=0.02)


def test_only_the_nearest_triangles_of_a_large_part_are_drawn(shown, tmp_path, monkeypatch):
    monkeypatch.setattr(collider_lines, "MAX_PART_TRIANGLES", 30)
    game, model = shown(), Builder()
    model.show(
        POSITION=[(x / 10 + across, up, 0) for x in range(-200, 200) for across, up in ((0, 0), (0.05, 0), (0, 1))]
    )
    game.world.spawn(Prop(model.write(tmp_path / "comb.glb")), Transform((0, 64, -3)))
    for x in (-12, 9):
        game.teleport((x, 64, 0))
        edges = collider_segments(game)
        assert len(edges) == 3 * 30 and np.abs(edges[..., 0] - x).max() < 2.5


def test_the_nearest_props_come_first(shown, square, monkeypatch):
    monkeypatch.setattr(collider_lines, "MAX_TRIANGLES", 4)
    game = shown()
    for z in (-9, -3, -12, 2, -6):
        game.world.spawn(Prop(square), Transform((0, 64, z)))
    assert set(collider_segments(game)[..., 2].round(3).ravel()) == {-3, -6}


def test_a_route_runs_from_the_feet_round_the_wall_to_the_goal(shown):
    game, goal = shown(), (0.5, 64, -9.5)
    game.voxels.fill((-8, 64, -6), (3, 66, -6), "stone")
    game.world.spawn(transform := Transform((0.5, 64, -2.5)), NavAgent(goal))
    lengths = []
    for _ in range(3):
        game.tick(20)
        # The last five are the mark at the goal.
        route = segments(game, route_lines)["Moving"][:-5] - (0, LIFT, 0)
        assert np.allclose(route[0, 0], transform.position) and np.allclose(route[-1, 1], goal, atol=0.02)
        assert np.allclose(route[1:, 0], route[:-1, 1])
        x, _, z = np.linspace(route[:, 0], route[:, 1]).reshape(-1, 3).T
        assert not ((x < 4) & (z > -6) & (z < -5)).any()
        lengths.append(np.linalg.norm(route[:, 1] - route[:, 0], axis=1).sum())
    assert lengths[0] > lengths[1] > lengths[2]


def test_a_goal_has_the_colour_of_its_agent(shown):
    game = shown()
    game.voxels.fill((3, 64, -8), (3, 66, -8), "stone")
    goals = {WHITE: (-2.5, 64, -7.5), GREEN: (0.5, 64, -4.5), RED: (3.5, 67, -7.5)}
    starts = (-2.5, 64, -2.5), (1.2, 64, -4.5), (5.5, 64, -4.5)
    agents = [
        game.world.spawn(Transform(at), NavAgent(goal, speed=0.5))
        for at, goal in zip(starts, goals.values(), strict=True)
    ]
    game.world.spawn(Transform((-5, 64, -5)), NavAgent())
    game.tick(60)
    pixels = view(game, (0.5, 68, 2), (0.5, 65, -6))
    assert all(has(game, pixels, Vec3(goal) + Vec3(0, 0.6, 0), color) for color, goal in goals.items())
    assert has(game, pixels, (-2.5, 64 + LIFT, -5), WHITE)
    found = segments(game, route_lines)
    assert np.allclose(found["Blocked dashed"] - (0, LIFT, 0), [[starts[2], goals[RED]]], atol=0.02)
    for agent in agents:
        game.world.despawn(agent)
    assert segments(game, route_lines) == {}


def test_the_legend_is_on_the_hud_and_not_in_pictures(new_game):
    game = new_game(size=(500, 300))
    tap(game, "f4")
    assert (frame(game) == ORANGE).all(axis=2)[150:, 250:].sum() == 10 * 2
    assert not (game.screenshot() == ORANGE).all(axis=2).any()
    tap(game, "f1")
    assert not (frame(game) == ORANGE).all(axis=2).any()
