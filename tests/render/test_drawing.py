"""What reaches the pixels. Colours are compared only loosely, so that the lighting is free to change."""

import numpy as np
import platformdirs
import pytest
from PIL import Image
from pyglm import glm
from support import frame, middle, tap, view

from ecsworld import Daytime, Hud, Time, Vec3
from ecsworld.components import Camera, Parent, Transform
from ecsworld.core.screen import Screen
from ecsworld.hud.debug_report import DebugReport
from ecsworld.render.chunks.block_textures import mip_levels
from ecsworld.render.chunks.tables import ChunkTables

RED, GREEN, BLUE = range(3)


@pytest.fixture
def game(new_game):
    return at_noon(new_game(size=(160, 90), radius=2))


@pytest.fixture
def void(new_game):
    return at_noon(new_game(size=(160, 90), radius=2, terrain="void"))


def at_noon(game):
    clock = game.world.resource(Daytime)
    clock.hours, clock.day_length = 12, 0
    return game


def differs(a, b, by=12):
    return np.abs(a.astype(int) - b).max(axis=-1) > by


def test_a_screenshot_is_blue_sky_over_green_ground_and_takes_no_game_time(game):
    pixels = view(game, (0.5, 66, 0.5), (0.5, 66, -10))
    assert (pixels.shape, pixels.dtype) == ((90, 160, 3), np.uint8)
    assert (pixels[:10].mean(axis=(0, 1)).argmax(), pixels[-10:].mean(axis=(0, 1)).argmax()) == (BLUE, GREEN)
    assert game.world.resource(Time).elapsed == 0


def test_east_is_on_the_right_when_facing_north(void):
    before = view(void, (0.5, 70.5, 0.5), (0.5, 70.5, -10))
    void.voxels.set((4, 72, -8), "bricks")
    rows, columns = differs(void.screenshot(), before).nonzero()
    # 4 right and 2 up, 8 away, where the focal length is 45 / tan(35 degrees) = 64 pixels.
    assert (columns.mean(), rows.mean()) == pytest.approx((80 + 32, 45 - 16), abs=2)


def test_each_face_has_its_own_texture(void):
    void.voxels.set((0, 70, 0), "grass")
    assert middle(view(void, (0.5, 73, 0.6), (0.5, 70, 0.5))).argmax() == GREEN
    assert middle(view(void, (0.5, 68, 0.6), (0.5, 70, 0.5))).argmax() == RED
    side = view(void, (0.5, 70.5, 2), (0.5, 70.5, 0))
    assert (side[14:18, 60:100].mean(axis=(0, 1)).argmax(), side[60:70, 60:100].mean(axis=(0, 1)).argmax()) == (
        GREEN,
        RED,
    )


@pytest.mark.parametrize("far", [0, 10_000_000])
def test_no_sky_shows_through_the_ground_at_a_grazing_angle(new_game, far):
    game = at_noon(new_game(size=(480, 270), radius=4))
    for height, x, z in [(0.15, 1, 0.013), (0.4, -0.7, 1), (1.62, -1, -1)]:
        eye = Vec3(far + 0.37, 64 + height, far + 15.91)
        # Ground within 25 blocks, which is clear of the fog.
        ground = view(game, eye, eye + Vec3(x, 0, z))[137 + int(height * 193 / 15) :]
        assert (ground[..., GREEN] > ground[..., BLUE]).all()


def test_ten_million_blocks_out_looks_like_the_origin(game):
    def picture(far):
        game.voxels.fill((far - 2, 64, -far - 4), (far + 1, 65, -far - 4), "bricks")
        return view(game, (far + 0.3, 66.1, -far + 0.7), (far, 65, -far - 4))[45:]

    assert differs(picture(0), picture(10_000_000), by=30).mean() < 0.01


@pytest.mark.parametrize("cell", [(8, 66, 8), (0, 79, 0), (-1, 64, 15)])
def test_an_edit_shows_by_the_second_frame(void, cell):
    void.world.resource(Hud).visible = False
    target = Vec3(cell) + 0.5
    before = middle(view(void, target + Vec3(0, 0, 2.5), target))
    for block, shown in (("bricks", True), ("air", False)):
        void.voxels.set(cell, block)
        void.tick()
        assert differs(middle(frame(void)), before) == shown


def test_a_sealed_room_is_dark_until_it_has_a_lamp(game):
    outside = view(game, (0.5, 66, 0.5), (0.5, 64, -3)).mean()
    game.voxels.fill((-4, 63, -4), (4, 69, 4), "plaster")
    game.voxels.fill((-3, 64, -3), (3, 68, 3), "air")
    dark = view(game, (0.5, 66, 0.5), (0.5, 64, -3))
    assert dark.mean() < 0.45 * outside and dark.max() < 90
    game.voxels.set((0, 68, 1), "lamp")
    assert game.screenshot().mean() > 2 * dark.mean()


def test_a_corner_is_darker_than_open_floor(game):
    game.voxels.fill((-8, 63, -8), (8, 63, 8), "plaster")
    spot = (0.15, 64, 0.15)
    before = middle(view(game, (0.6, 65, 0.6), spot)).mean()
    game.voxels.set((-1, 64, 0), "plaster")
    game.voxels.set((0, 64, -1), "plaster")
    assert middle(game.screenshot()).mean() < 0.9 * before


@pytest.mark.parametrize(("red_z", "blue_z"), [(4, 6), (15, 17), (-1, 0)])
def test_the_nearer_of_two_panes_tints_most_from_either_side(void, red_z, blue_z):
    def redness(first, second, eye_z):
        void.voxels.set((8, 70, red_z), first)
        void.voxels.set((8, 70, blue_z), second)
        color = middle(view(void, (8.5, 70.5, eye_z), (8.5, 70.5, red_z)))
        return color[RED] - color[BLUE]

    assert redness("red_glass", "blue_glass", red_z - 2) > redness("blue_glass", "red_glass", red_z - 2) + 5
    assert redness("red_glass", "blue_glass", blue_z + 3) < redness("blue_glass", "red_glass", blue_z + 3) - 5


def test_moving_round_two_panes_sorts_them_again(void):
    void.voxels.set((8, 70, 7), "red_glass")
    void.voxels.set((8, 70, 9), "blue_glass")
    red_first, blue_first = (middle(view(void, (8.5, 70.5, z), (8.5, 70.5, 8.5))) for z in (5, 12))
    assert red_first[RED] - red_first[BLUE] > blue_first[RED] - blue_first[BLUE] + 10


def test_every_blended_layer_shows_glass_through_water_through_glass(game):
    game.voxels.fill((-3, 61, -3), (3, 63, 3), "air")
    colors = [middle(view(game, (0.5, 67, 0.6), (0.5, 61, 0.5)))]
    for low, high, block in [
        ((-3, 65, -3), (3, 65, 3), "yellow_glass"),
        ((-3, 61, -3), (3, 63, 3), "water"),
        ((-1, 62, -1), (1, 62, 1), "red_glass"),
    ]:
        game.voxels.fill(low, high, block)
        colors.append(middle(game.screenshot()))
        assert differs(colors[-1], colors[-2], by=2), block


@pytest.mark.parametrize("block", ["glass", "poppy", "oak_leaves"])
def test_a_cut_out_block_is_partly_seen_through(void, block):
    before = view(void, (0.5, 70.5, 2), (0.5, 70.5, 0))
    void.voxels.set((0, 70, 0), block)
    assert 0.02 < differs(void.screenshot(), before)[14:76, 49:111].mean() < 0.995


def test_fog_hides_the_edge_of_the_world(game, void):
    """The ground ends 32 blocks away or more. From 10 up, that is within 20 pixels of the horizon."""
    pictures = [view(each, (8, 74, 8), (8, 74, -100)) for each in (game, void)]
    assert not differs(*pictures, by=6)[45:64].any()
    assert differs(*pictures)[-3:, 70:90].all()


def test_culling_changes_no_pixel(game):
    game.voxels.fill((-20, 20, -2), (20, 24, 2), "air")
    game.voxels.fill((16, 20, -2), (20, 63, 2), "air")
    game.voxels.fill((-20, 19, 0), (20, 19, 0), "lamp")
    poses = [((-18, 23, 0), (20, 22, 0)), ((18, 70, 1), (17, 20, 0)), ((10, 21, 0), (19, 28, 0))]
    for pose in poses:
        culled = view(game, *pose)
        walls = game.world.resource(ChunkTables).grid.blocked
        kept, walls[:] = walls.copy(), 0
        assert np.array_equal(game.screenshot(), culled)
        walls[:] = kept


def test_mipmaps_mix_no_layers_and_take_no_colour_from_holes():
    layers = np.zeros((2, 16, 16, 4), np.uint8)
    layers[0, ::2], layers[1] = (255, 0, 0, 255), (0, 0, 255, 255)
    assert mip_levels(layers)[-1][:, 0, 0, :3].tolist() == [[255, 0, 0], [0, 0, 255]]


def test_the_hud_shows_in_frames_but_not_in_screenshots_and_f1_hides_it(new_game):
    game = at_noon(new_game(size=(640, 360), terrain="void"))
    hud = differs(frame(game), game.screenshot())
    crosshair, hotbar, hint, corner = hud[178:182, 318:322], hud[-30:-10, 220:420], hud[10:100, 10:100], hud[:99, -99:]
    assert crosshair.any() and hotbar.mean() > 0.5 and hint.mean() > 0.5 and not corner.any()
    game.world.resource(Time).elapsed = 60
    assert not differs(frame(game), game.screenshot())[10:100, 10:100].any()
    tap(game, "f1")
    assert not differs(frame(game), game.screenshot()).any()


def test_the_aimed_block_is_outlined(new_game):
    game = at_noon(new_game(size=(640, 360), terrain="void"))
    game.voxels.set((0, 70, -1), "plaster")
    view(game, (0.5, 70.5, 3), (0.5, 70.5, 0))
    changed = differs(frame(game), game.screenshot())[200]
    # Its sides are half a block from the middle and 3 away, where the focal length is 257 pixels.
    assert changed[275:280].any() and changed[360:365].any() and not changed[295:345].any()


def test_f3_shows_position_frame_time_counts_and_systems(new_game):
    game = new_game(size=(640, 360))
    before = frame(game)
    tap(game, "f3")
    report = game.world.resource(DebugReport)
    assert all(part in "\n".join(report.facts) for part in ("0.5, 64.0, 0.5", "ms a frame", "9 chunks"))
    assert {"meshing", "render"} <= {name for name, _ in report.systems}
    assert differs(frame(game), before)[10:100, -60:-10].mean() > 0.5


def test_f2_saves_a_new_picture_each_time(game, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_pictures_path", lambda: tmp_path)
    tap(game, "f2")
    tap(game, "f2")
    paths = sorted(tmp_path.rglob("*.png"))
    assert len(paths) == 2
    with Image.open(paths[0]) as image:
        assert not differs(np.asarray(image), game.screenshot()).any()


def test_f2_says_so_when_it_cannot_save(game, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(platformdirs, "user_pictures_path", lambda: tmp_path / "file")
    tap(game, "f2")
    assert "Cannot write" in game.world.resource(Hud).messages[-1].text


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (333, 7)])
def test_any_window_shape_draws(game, size):
    screen = game.world.resource(Screen)
    screen.width, screen.height = size
    game.world.resource(Hud).say("A message far too long for a window as small as this one")
    for key in ("f3", "escape"):
        tap(game, key)
        assert frame(game).shape == (size[1], size[0], 3)


@pytest.mark.parametrize("quality", ["auto", "medium", "high"])
def test_every_quality_draws_the_same_world(new_game, quality):
    game = at_noon(new_game(quality=quality))
    assert middle(view(game, (0.5, 66, 0.5), (0.5, 64, -1))).argmax() == GREEN


def test_a_camera_entity_follows_its_parent_and_changes_in_place(game):
    rig = Transform((0, 66, 0))
    camera = Transform((0, 1, 0))
    game.world.spawn(camera, Camera(), Parent(game.world.spawn(rig)))
    rig.rotation = glm.angleAxis(glm.radians(-90.0), Vec3(1, 0, 0))
    rig.position.x += 3
    assert middle(game.screenshot()).argmax() == GREEN
    assert tuple(Vec3(camera.world_matrix[3])) == pytest.approx((3, 66, -1), abs=1e-6)


def test_two_games_draw_side_by_side(game, void):
    ground, nothing = (view(each, (0.5, 66, 0.5), (0.5, 64, -1)) for each in (game, void))
    assert differs(middle(ground), middle(nothing))
    assert np.array_equal(game.screenshot(), ground)
    game.close()
    assert np.array_equal(void.screenshot(), nothing)
