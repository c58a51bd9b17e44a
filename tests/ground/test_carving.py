"""Props that clear the blocks inside their boxes."""

import math

import pytest
from live_scenes import Live, box, prop

from ecsworld import Vec3
from ecsworld.components import Transform
from ecsworld.voxel.storage.store import VoxelStore

ROOM = {"carve": "true", "collider": '"none"'}


@pytest.fixture
def live(tmp_path, new_game):
    return Live(tmp_path, new_game)


def cleared(game):
    region = game.voxels.read((-24, 40, -24), (24, 63, 24))
    return set(region.positions(region.mask("air")))


def cells(xs, ys, zs):
    return {(x, y, z) for x in xs for y in ys for z in zs}


def test_it_clears_every_block_that_its_box_reaches_into_and_no_other(live):
    game = live.open(prop(position=[16, 50, 4.25], scale=[4, 3, 2], **ROOM))
    assert cleared(game) == cells(range(14, 18), range(50, 53), range(3, 6))
    assert not game.world.resource(VoxelStore).edits.unsaved


def test_a_turned_box_clears_along_its_length(live):
    found = cleared(live.open(prop(position=[0, 50, 0], scale=[20, 1, 1], rotation=45, **ROOM)))
    assert {(n, 50, -n - 1) for n in range(-7, 7)} <= found
    assert all(abs(x + z + 1) / math.sqrt(2) < 1.21 and y == 50 for x, y, z in found)


@pytest.mark.draws
def test_the_rock_comes_back_when_it_moves_shrinks_stops_or_goes(live):
    game = live.open(prop("room", position=[4, 50, 4], scale=2, **ROOM))
    game.voxels.set((3, 50, 3), "air")
    game.world.get(live.find("room"), Transform).position += Vec3(10, 0, 0)
    game.settle()
    assert cleared(game) == cells((13, 14), (50, 51), (3, 4)) | {(3, 50, 3)}
    box(live.folder / "box.glb", size=(1, 0.5, 1))
    live.wait()
    assert cleared(game) == cells((13, 14), (50,), (3, 4)) | {(3, 50, 3)}
    live.save(prop("room", position=[4, 50, 4], scale=2, collider='"none"'))
    assert cleared(game) == {(3, 50, 3)}
    live.save(prop("room", position=[4, 50, 4], scale=2, **ROOM))
    assert len(cleared(game)) == 5
    game.world.despawn(live.find("room"))
    game.settle()
    assert cleared(game) == {(3, 50, 3)}


def test_a_sunken_prop_does_not_follow_its_own_pit_but_others_stand_in_it(live):
    live.open(prop("pit", position=[8, 8], sink=2, scale=4, **ROOM) + prop("crate", position=[8, 8]))
    live.wait()
    assert (live.place("pit")[1], live.place("crate")[1]) == (62, 62)


def test_a_player_who_starts_in_a_carved_room_stays_there(live, new_game):
    live.path.write_text("[player]\nposition = [4, 50, 4]\n" + prop(position=[4, 50, 4], scale=4, **ROOM))
    game = new_game(scene=live.path)
    game.tick(5)
    assert tuple(game.position) == (4, 50, 4)


def test_a_huge_prop_is_refused(live, caplog):
    game = live.open(prop(position=[0, 50, 0], scale=[600, 1, 1], **ROOM))
    assert "props[0].carve: A prop carves only if it is at most 512 blocks" in live.said() and not cleared(game)


@pytest.mark.parametrize("copies", [{}, {"repeat": "{ count = [2, 1, 1], step = [4, 0, 0] }"}])
def test_it_clears_the_boxes_before_it_in_the_file_and_keeps_those_after(live, copies):
    def lamp(x):
        return f'[[blocks]]\nfrom = [{x}, 50, 4]\nto = [{x}, 50, 4]\nblock = "lamp"\n'

    def lamps():
        return [x for x in (3, 4) if game.voxels.get((x, 50, 4)) == "lamp"]

    room = prop(position=[4, 50, 4], scale=4, **ROOM, **copies)
    game = live.open(lamp(3) + room + lamp(4))
    assert lamps() == [4]
    for text, left in ((lamp(4) + room + lamp(3), [3]), (room + lamp(4) + lamp(3), [3, 4]), (lamp(4) + room, [])):
        live.save(text)
        assert lamps() == left
