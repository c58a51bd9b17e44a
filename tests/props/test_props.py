"""Props as entities: what a plugin or a scene can do to them, and what it costs the GPU."""

import copy

import numpy as np
import pytest
from gltf_fixtures import QUARTER_TURN_Z, Builder, everything
from pyglm import glm
from render_fixtures import AIR, GROUND, Picture, cube, lab_fixtures, model, paint, skinned, square

from ecsworld import EcsworldError, Hud, Mesh, PropBuilt, Props, Stage, Started, Vec3
from ecsworld.components import Animation, Light, Material, Name, Parent, Primitive, Prop, Transform
from ecsworld.components.props import Fitting, LevelsGround
from ecsworld.core.stash import EntityStash
from ecsworld.core.workers import Workers
from ecsworld.gpu import gl
from ecsworld.maths import from_degrees
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.props.prop_pass import PropPass
from ecsworld.systems.props.props import props

shared_game, lab = lab_fixtures()
X, Y, Z = np.identity(3)
HALF = 0.7354
"""In sRGB, the level that is 0.5 in linear light."""


def arm():
    """A red square, and a green one that is its child, 1.5 to the right."""
    b = Builder()
    hand = b.node(
        name="hand", mesh=b.mesh(**square(), material=paint(b, "green", name="Skin")), translation=[1.5, 0, 0]
    )
    b.node(name="shoulder", mesh=b.mesh(**square(), material=paint(b, "red", name="Shirt")), children=[hand])
    return b


def names(picture, *offsets):
    return [picture.name_at(AIR + offset) for offset in offsets]


@pytest.fixture
def draws(lab, monkeypatch):
    """Takes a picture, and returns the number of copies in each instanced draw."""
    # A software renderer also gets each draw in a depth pass, which a GPU does not.
    monkeypatch.setattr(PropPass, "draw_depth", lambda *_: None)
    counts, draw = [], gl.glDrawElementsInstanced
    monkeypatch.setattr(gl, "glDrawElementsInstanced", lambda *given: (counts.append(given[-1]), draw(*given)))

    def count(*aim):
        counts.clear()
        lab.look(*aim)
        return sorted(counts)

    return count


@pytest.fixture
def open_scene(new_game, tmp_path):
    def make(text, models, **options):
        for name, builder in models.items():
            builder.write(tmp_path / f"{name}.glb")
        (tmp_path / "scene.toml").write_text(text)
        return new_game(scene=tmp_path / "scene.toml", size=(128, 96), **options)

    return make


def test_each_primitive_is_an_entity_and_a_child_of_its_prop(lab):
    prop = lab.place(arm())
    children = lab.props.primitives(prop)
    found = [lab.world.get(child, Primitive) for child in children]
    assert [(p.prop, p.node_name, p.material_name, p.triangles) for p in found] == [
        (prop, "shoulder", "Shirt", 2),
        (prop, "hand", "Skin", 2),
    ]
    assert all(lab.world.get(child, Parent).entity == prop for child in children)
    assert names(lab.look(), 0, 1.5 * X, -1.5 * X) == ["red", "green", None]
    lab.world.despawn(prop)
    assert not lab.world.query(Primitive)
    assert names(lab.look(), 0, 1.5 * X) == [None, None]


def test_a_prop_follows_its_transform_by_assignment_in_place_and_when_replaced(lab):
    prop = lab.place(arm())
    transform = lab.world.get(prop, Transform)
    lab.look()
    transform.position = AIR - 1.5 * X
    assert names(lab.look(), -1.5 * X, 0) == ["red", "green"]
    transform.position.y += 1.5
    assert names(lab.look(), 1.5 * Y, 0) == ["green", None]
    lab.world.add(prop, Transform(AIR, from_degrees(0, 0, -90), 1.4))
    assert names(lab.look(), 0, -2.1 * Y, 1.5 * Y) == ["red", "green", None]


def test_a_prop_follows_its_parent_until_it_is_detached(lab):
    parent = lab.place(model(color="blue"))
    child = lab.place(model(), 1.5 * X, Parent(parent))
    assert names(lab.look(), 1.5 * X) == ["red"]
    lab.world.get(parent, Transform).rotation = from_degrees(0, 0, 90)
    assert names(lab.look(), 1.5 * X, 1.5 * Y) == [None, "red"]
    lab.world.remove(child, Parent)
    assert not lab.look().where("red").any()


def test_a_prop_with_no_transform_stands_at_the_origin(lab):
    prop = lab.spawn(Prop(lab.write(model())))
    lab.game.settle()
    lab.world.get(prop, Transform).position += Vec3(AIR)
    assert names(lab.look(), 0) == ["red"]


def test_changing_the_model_swaps_the_primitives_and_removing_the_prop_leaves_none(lab):
    prop = lab.place(arm())
    hand = lab.props.node(prop, "hand")
    lab.look()
    lab.world.get(prop, Prop).model = lab.write(model(color="blue"))
    assert names(lab.look(), 0, 1.5 * X) == ["blue", None]
    assert len(lab.world.query(Primitive)) == 1 and not lab.world.alive(hand)
    lab.world.remove(prop, Prop)
    assert names(lab.look(), 0) == [None] and not lab.world.children(prop)


def test_a_plugins_remove_hook_can_still_ask_about_its_prop_during_a_despawn(game):
    class Highlight:
        pass

    seen, api = [], game.world.resource(Props)
    game._run.app.on_remove(
        Highlight, lambda world, entity, _: seen.append((api.primitives(entity), api.clips(entity)))
    )
    prop = game.world.spawn(Prop(Mesh.box()), Transform(), Highlight())
    assert len(api.primitives(prop)) == 1
    game.world.despawn(prop)
    assert seen == [([], {})]


def test_a_stashed_prop_keeps_no_derived_component_and_is_built_afresh(game):
    world, stash = game.world, game.world.resource(EntityStash)
    prop = world.spawn(Prop(Mesh.box()), Transform((0.5, 70, 0.5)), Fitting(levels_ground=True))
    game.world.resource(Props).primitives(prop)
    derived = world.get(prop, Placement), world.get(prop, LevelsGround)
    stashed = stash.pack(prop, saved=False)
    assert {Placement, LevelsGround}.isdisjoint(map(type, stashed.entities[prop]))
    world.despawn(prop)
    stash.unpack(stashed)
    assert [world.alive(each) for each in game.world.resource(Props).primitives(prop)] == [True]
    assert all(world.get(prop, type(old)) is not old for old in derived)


def test_removing_the_props_part_leaves_no_placement(game):
    game.world.resource(Props).primitives(game.world.spawn(Prop(Mesh.box())))
    assert game.world.query(Placement)
    game._run.app.remove_plugin("ecsworld.models")
    assert not game.world.query(Placement)


def test_moving_a_node_moves_its_children_and_no_other_placement(lab):
    path = lab.write(arm())
    prop, _ = lab.place(path), lab.place(path, AIR - 2 * Y)
    shoulder = lab.props.node(prop, "shoulder")
    assert lab.props.node(prop, "shoulder") == shoulder and lab.world.get(shoulder, Name).value == "shoulder"
    lab.world.get(shoulder, Transform).rotation = from_degrees(0, 0, 90)
    assert names(lab.look(), 1.5 * Y, 1.5 * X, 1.5 * X - 2 * Y) == ["green", None, "green"]
    hand = lab.world.get(lab.props.node(prop, "hand"), Transform)
    hand.position.y += 2
    assert names(lab.look(), 1.5 * Y - 2 * X, 1.5 * Y) == ["green", None]
    assert tuple(Vec3(hand.world_matrix[3])) == pytest.approx(AIR + 1.5 * Y - 2 * X)


def test_a_nodes_position_may_be_kept_and_changed_in_place_again(lab):
    position = lab.world.get(lab.props.node(lab.place(arm()), "hand"), Transform).position
    for _ in range(3):
        position.y += 0.5
        lab.game.tick()
    assert names(lab.look(), 1.5 * (X + Y)) == ["green"]


def test_what_is_attached_to_a_node_goes_with_it(lab):
    prop = lab.place(arm())
    lab.place(model(color="blue"), 1.2 * Y, Parent(lab.props.node(prop, "hand")))
    lab.look()
    lab.world.get(lab.props.node(prop, "shoulder"), Transform).position.x -= 2
    assert names(lab.look(), 1.2 * Y - 0.5 * X) == ["blue"]


def test_an_unknown_name_suggests_the_right_one(lab):
    prop = lab.place(arm(), AIR, Name("robot"))
    assert lab.props.find("robot") == prop
    with pytest.raises(EcsworldError, match="Did you mean 'robot'"):
        lab.props.find("robto")
    with pytest.raises(EcsworldError, match=r"Did you mean 'hand'.*shoulder, hand"):
        lab.props.node(prop, "hnad")
    with pytest.raises(EcsworldError, match="no Prop"):
        lab.props.node(lab.game.player, "hand")


def test_a_primitives_material_beats_its_props_which_beats_the_models(lab):
    prop = lab.place(arm(), AIR, shared := Material(color=(0, 0, HALF)))
    assert names(lab.look(), 0, 1.5 * X) == ["blue", "blue"]
    hand = lab.props.primitives(prop)[1]
    lab.world.add(hand, own := Material(color="black"))
    assert names(lab.look(), 0, 1.5 * X) == ["blue", "black"]
    own.color, shared.color = None, (HALF, 0, 0)
    assert names(lab.look(), 0, 1.5 * X) == ["red", "red"]
    lab.world.remove(prop, Material)
    assert names(lab.look(), 0, 1.5 * X) == ["red", "green"]


def test_one_material_may_serve_several_props_and_a_copy_is_its_own(lab):
    path, shared = lab.write(model()), Material()
    for x, material in ((-1.5, shared), (0, shared), (1.5, copy.deepcopy(shared))):
        lab.place(path, AIR + x * X, material)
    lab.look()
    shared.color = (0, HALF, 0)
    assert names(lab.look(), -1.5 * X, 0, 1.5 * X) == ["green", "green", "red"]


def test_a_material_overrides_opacity_glow_and_lighting(lab):
    lab.clock.hours = 0
    lab.place(model(square(size=3), "blue"), AIR - Z)
    lab.place(model(lit=True), AIR, material := Material())
    assert lab.look().brightness(AIR) < 0.05
    material.emissive = (0, HALF, 0)
    assert lab.look().at(AIR)[1] == pytest.approx(0.5, abs=0.03)
    material.emissive, material.unlit = None, True
    assert names(lab.look(), 0) == ["red"]
    material.opacity = 0.4
    assert lab.look().at(AIR) == pytest.approx((0.2, 0, 0.3), abs=0.02)
    material.opacity = 0
    assert names(lab.look(), 0) == ["blue"]


@pytest.mark.parametrize(
    ("component", "field", "value", "words"),
    [
        (Material(), "color", (255, 0, 0), "Divide"),
        (Material(), "opacity", 2, "opacity"),
        (Light(), "range", -1, "range"),
        (Prop("a.glb"), "model", None, "path"),
    ],
)
def test_a_bad_value_is_refused_where_it_is_assigned(component, field, value, words):
    with pytest.raises(EcsworldError, match=words):
        setattr(component, field, value)


def test_a_misspelt_field_is_refused():
    with pytest.raises(AttributeError, match="Did you mean 'color'"):
        Material().colour = "red"


def test_a_primitive_can_be_hidden_shown_and_despawned(lab):
    prop = lab.place(arm())
    hand = lab.props.primitives(prop)[1]
    for visible, name in ((False, None), (True, "green")):
        lab.world.get(hand, Primitive).visible = visible
        assert names(lab.look(), 0, 1.5 * X) == ["red", name]
    lab.world.despawn(hand)
    lab.world.get(lab.props.node(prop, "shoulder"), Transform).position.y = 1.5
    assert names(lab.look(), 1.5 * Y, 1.5 * Y + 1.5 * X) == ["red", None]


def test_variants_switch_materials_and_an_unknown_one_lists_them(lab, caplog):
    b = Builder()
    mapping = {"mappings": [{"material": paint(b, "blue"), "variants": [1]}]}
    b.show(**square(), material=paint(b, "red"), extensions={"KHR_materials_variants": mapping})
    b.document.extensions = {"KHR_materials_variants": {"variants": [{"name": "Plain"}, {"name": "Navy"}]}}
    prop = lab.world.get(lab.place(b), Prop)
    for variant, name in ((None, "red"), ("navy", "blue"), ("Plain", "red"), ("Nvay", "red")):
        prop.variant = variant
        assert names(lab.look(), 0) == [name]
    (message,) = caplog.messages
    assert "Did you mean 'Navy'" in message and "Plain, Navy" in message


def test_copies_of_a_model_take_one_draw_for_each_primitive(lab, draws):
    path = lab.write(arm())
    for n in range(200):
        lab.place(path, AIR - 0.05 * n * Z, Material(color=(n / 200, 0, 0)))
    assert draws() == [200, 200]


def test_a_nodes_gpu_instances_are_drawn_together(lab, draws):
    b = model()
    copies = {"attributes": {"TRANSLATION": b.accessor([-1.5 * X, 1.5 * X, 1.5 * Y])}}
    b.document.nodes[0].extensions = {"EXT_mesh_gpu_instancing": copies}
    lab.place(b)
    assert draws() == [3]
    assert names(lab.look(), -1.5 * X, 1.5 * X, 1.5 * Y, 0) == ["red", "red", "red", None]


def test_props_out_of_sight_are_not_drawn_but_one_that_reaches_into_it_is(lab, draws):
    path = lab.write(model(cube()))
    for offset in (10 * Z, 20 * X, -20 * Y, -500 * Z):
        lab.place(path, AIR + offset)
    assert draws() == []
    lab.place(path, AIR + 20 * X, scale=(38, 1, 1))
    assert draws() == [1] and names(lab.look(), 2 * X) == ["red"]


def test_placements_share_gpu_data_and_the_last_one_frees_it(lab):
    def objects():
        lab.look()
        return [sum(map(exists, range(1, 500))) for exists in (gl.glIsBuffer, gl.glIsTexture, gl.glIsVertexArray)]

    path = lab.write(everything())
    # The first prop ever drawn makes some things that all props share.
    first = lab.place(path)
    objects()
    lab.world.despawn(first)
    before = objects()
    first = lab.place(path)
    one = objects()
    second = lab.place(path, AIR + X, Animation(0))
    assert objects() == one and all(np.greater(one, before))
    lab.world.despawn(first)
    assert objects() == one
    lab.world.despawn(second)
    assert objects() == before and not len(lab.world.resource(PrimitiveTable))


def test_a_prop_despawned_before_its_model_arrives_leaves_nothing(lab):
    lab.world.despawn(lab.place(arm()))
    lab.game.tick()
    assert not lab.world.query(Primitive)


def test_ten_million_blocks_out_a_prop_looks_as_it_does_near_the_origin(lab):
    path = lab.write(model(cube(size=0.3), lit=True))

    def picture(far):
        place = np.add(AIR, (far + 0.013, -30, -far + 0.027))
        lab.place(path, place, rotation=from_degrees(20, 30, 0))
        return lab.look(place + np.array([0.011, 0.4, 0.3]), place)

    near, far = picture(0), picture(10_000_000)
    assert near.pixels[48, 64].argmax() == 0
    assert (near.difference(far)[28:68, 44:84] > 20).mean() < 0.002


def test_a_broken_model_is_a_placeholder_and_a_message_and_the_rest_loads(lab, caplog):
    (lab.folder / "broken.glb").write_bytes(b"glTF\x02")
    before = lab.look()
    lab.place(lab.folder / "broken.glb", AIR - 1.5 * X, Animation("Walk"))
    lab.place(lab.folder / "absent.glb", AIR + 1.5 * X)
    lab.place(model())
    after = lab.look()
    for x in (-1.5, 1.5):
        assert after.difference(before)[after.pixel(AIR + x * X + 0.3 * Y)] > 50
    assert names(after, 0) == ["red"]
    shown = [message.text for message in lab.world.resource(Hud).messages]
    assert shown == caplog.messages and len(shown) == 2
    assert "broken.glb" in shown[0] and "absent.glb" in shown[1]


@pytest.mark.parametrize(
    ("builder", "rotation", "height", "expected"),
    [
        (model(cube((0, 7, 0), 2)), (0, 0, 0), None, 2),
        (model(cube((0, -7, 0), 0.01)), (0, 30, 0), 1.5, 1.5),
        (model(cube()), (0, 0, 45), None, 2**0.5),
        (model(square((3, 0, 0), (4, 1))), (0, 0, 90), 2, 2),
        (skinned(cube(), {"translation": [0, 9, 0], "scale": [1, 2.5, 1]}), (0, 0, 0), None, 2.5),
        (skinned(square(size=(4, 1)), {"rotation": QUARTER_TURN_Z}), (0, 0, 0), 3, 3),
    ],
)
def test_a_grounded_prop_is_drawn_from_the_ground_up_to_its_height(lab, builder, rotation, height, expected):
    prop = lab.place(builder, (8.5, 0, 8.5), Fitting(height, grounded=True), rotation=from_degrees(*rotation))
    lab.game.settle()
    base = lab.world.get(prop, Transform).position
    assert (base.x, base.z) == (8.5, 8.5)
    # Without the ground, a prop that is sunk in it would show.
    lab.fill((0, GROUND - 4, 0), (15, GROUND - 1, 24), "air")
    picture = lab.look((8.5, GROUND + 1, 25), (8.5, GROUND + 1, 8.5), 20)
    rows = picture.where("red").any(axis=1).nonzero()[0]
    top, bottom = (picture.pixel(np.array([8.5, GROUND + y, 9]))[0] for y in (expected, 0))
    assert (rows.min(), rows.max()) == pytest.approx((top, bottom), abs=2)


def test_a_scenes_props_are_named_parented_sized_and_movable_in_place(open_scene):
    game = open_scene(
        """
        player = { position = [0, 5], look_at = [0, 65.5, 0] }
        [[props]]
        name = "base"
        model = "box.glb"
        position = [0, 0]
        height = 2
        [[props]]
        name = "top"
        parent = "base"
        model = "box.glb"
        position = [0, 0.75, 0]
        height = 1
        material = { color = [0, 0, 0.7354] }
        """,
        {"box": model(cube())},
    )

    def column(x):
        picture = Picture.of(game)
        return [picture.name_at(np.array([x, y, 0.5])) for y in (64.2, 65.7, 66.7, 67.3)]

    assert column(0) == ["red", "red", "blue", None]
    props = game.world.resource(Props)
    game.world.get(props.find("base"), Transform).position.x += 2
    assert column(2) == ["red", "red", "blue", None]
    game.world.get(props.node(props.find("top"), "shape"), Transform).position.x -= 2
    assert column(0) == [None, None, "blue", None]


def test_a_plugin_may_look_a_node_up_at_the_start_and_turn_it_in_a_system(open_scene):
    nodes, built = [], []

    def turn(world, dt):
        transform = world.get(nodes[0], Transform)
        transform.rotation = glm.angleAxis(glm.radians(540 * dt), Vec3(0, 0, 1)) * transform.rotation

    def start(world, _):
        props = world.resource(Props)
        nodes.append(props.node(props.find("robot"), "shoulder"))

    def setup(app):
        app.on(Started, start)
        app.on(PropBuilt, built.append)
        app.add_system(turn, Stage.UPDATE)

    text = "player = { position = [0, 5], look_at = [0, 65.5, 0] }\n"
    text += "props = [{ name = 'robot', model = 'arm.glb', position = [0, 65, 0] }]"
    game = open_scene(text, {"arm": arm()}, plugins=[setup])
    game.tick(10)
    assert Picture.of(game).name_at(np.array([0, 66.5, 0])) == "green"
    assert [event.prop for event in built] == [game.world.resource(Props).find("robot")]


def test_with_no_time_to_spare_a_crowd_is_still_placed_in_a_set_number_of_frames(game, monkeypatch):
    monkeypatch.setattr(Workers, "deadline", lambda *_, **__: 0.0)
    monkeypatch.setattr("ecsworld.systems.props.props.MAX_BUILD_FRAMES", 10)
    box, placed = Mesh.box(), []
    for number in range(400):
        game.world.spawn(Prop(box), Transform((number, 100, 0)))
    for _ in range(3):
        props(game.world, 1 / 60)
        placed.append(len(game.world.query(Primitive)))
    assert placed == [40, 80, 120]
