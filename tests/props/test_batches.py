"""Props of one model are built together, and each is still complete for a plugin."""

import numpy as np
import pytest
from collision_fixtures import model, quad

from ecsworld import Mesh, Physics, PropBuilt, Props
from ecsworld.components import Collider, Material, Parent, Primitive, Prop, Transform
from ecsworld.ecs.pages import PAGE
from ecsworld.props.assets import Models
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.props.instances import PropInstances
from ecsworld.render.props.kernels import CASTS, FIRST_OVERRIDE


@pytest.fixture
def tree(tmp_path):
    trunk, crown = (quad((-1, y, -1), (-1, y, 1), (1, y, 1), (1, y, -1)) for y in (1, 3))
    return model(tmp_path, trunk=trunk, crown=crown)


@pytest.fixture
def app(game):
    return game._run.app


def spawn_row(game, count, *components):
    """At x = 0, 4, 8 and so on."""
    props = game.world.spawn_many(count, Transform(), *components)
    with game.world.columns(Transform, Prop) as (entities, (transform, _)):
        transform.position[np.isin(entities, props)] = [(4 * number, 70, -9) for number in range(count)]
    return props


def hit_below(game, x):
    return game.world.resource(Physics).raycast((x, 80, -9), (0, -1, 0), 12)


def test_hooks_and_handlers_see_every_prop_once_and_complete(game, app, tree):
    world, hooked, built = game.world, [], []

    def names(prop):
        return [world.get(child, Primitive).node_name for child in world.resource(Props).primitives(prop)]

    app.on_add(Primitive, lambda _, child, it: hooked.append((child, world.get(child, Parent), names(it.prop))))
    app.on(PropBuilt, lambda event: built.append((event.prop, names(event.prop))))
    props = spawn_row(game, 300, Prop(tree))
    game.settle()
    assert built == [(prop, ["trunk", "crown"]) for prop in props]
    assert hooked == [(child, Parent(prop), ["trunk", "crown"]) for prop in props for child in world.children(prop)]


def test_a_handler_may_despawn_or_ask_for_a_later_prop_of_its_batch(game, app, tree):
    world, built = game.world, []
    props = spawn_row(game, 1000, Prop(tree))

    def meddle(event):
        built.append(event.prop)
        if event.prop == props[0]:
            world.despawn(props[1])
            world.resource(Props).node(props[3], "crown")
            assert built[-1] == props[3]

    app.on(PropBuilt, meddle)
    game.settle()
    assert built == [props[0], props[3], props[2], *props[4:]]


def test_a_handlers_exception_loses_no_other_event(game, app, tree):
    props, built = spawn_row(game, 1000, Prop(tree)), []
    app.on(PropBuilt, lambda event: built.append(event.prop))
    app.on(PropBuilt, lambda event: 1 / (event.prop - props[0]))
    with pytest.raises(ZeroDivisionError):
        game.settle()
    game.settle()
    assert built == props


def test_a_hook_that_raises_spares_the_rest_of_its_batch(game, app, tree):
    world, added, removed, built = game.world, [], [], []
    props = spawn_row(game, 50, Prop(tree))
    app.on_add(Primitive, lambda _, child, it: added.append(child) or 1 / (len(added) - 3))
    app.on_remove(Primitive, lambda _, child, it: removed.append(child) or 1 / (len(removed) - 3))
    app.on(PropBuilt, lambda event: built.append(event.prop))
    with pytest.raises(ZeroDivisionError):
        game.settle()
    game.settle()
    assert built == props and len(added) == 100
    with pytest.raises(ZeroDivisionError):
        world.despawn_many(props)
    assert sorted(removed) == added and not world.query(Prop) and not len(world.resource(PrimitiveTable))


@pytest.mark.parametrize(("shape", "height"), [("mesh", 73), ("box", 73), ("none", None)])
def test_a_crowd_is_solid_until_it_is_despawned(game, tree, shape, height):
    world, props = game.world, spawn_row(game, 200, Prop(tree), Collider(shape))
    game.settle()
    for number in (0, 77, 199):
        hit = hit_below(game, 4 * number + 0.3)
        assert (hit and (hit.prop, round(hit.point.y, 3))) == (height and (props[number], height))
    world.despawn_many(props)
    assert hit_below(game, 0.3) is None and not len(world.resource(PrimitiveTable)) and not world.query(Primitive)
    game.settle()
    assert tree not in world.resource(Models).assets


@pytest.mark.draws
def test_props_of_one_batch_keep_their_own_styles(game):
    world, props = game.world, spawn_row(game, 200, Prop(Mesh.box()), Material(opacity=0.75))
    world.get(props[4], Material).opacity = 0.875
    world.get(props[5], Prop).cast_shadows = False
    game.settle()
    rows = np.argsort(world.resource(PrimitiveTable).props[:200])
    instances = world.resource(PropInstances)
    assert instances.records[rows, FIRST_OVERRIDE + 3].tolist() == [0.75] * 4 + [0.875] + [0.75] * 195
    assert np.flatnonzero(instances.passes[rows] & CASTS == 0).tolist() == [5]


@pytest.mark.draws
def test_a_move_is_found_in_any_page_of_a_large_table(game):
    world, props = game.world, spawn_row(game, 2 * PAGE + 50, Prop(Mesh.box()))
    game.settle()
    # So that a row in the first page follows a Transform in the last.
    world.despawn(props[3])
    world.spawn(Transform())
    props[3] = world.spawn(Transform((12, 70, -9)), Prop(Mesh.box()))
    game.settle()
    table, instances = world.resource(PrimitiveTable), world.resource(PropInstances)
    for moved in ([3], [PAGE - 9], [PAGE], [0, 2 * PAGE + 49]):
        version = table.version
        for number in moved:
            world.get(props[number], Transform).position.y = 75
        game.settle()
        assert set(table.props[np.flatnonzero(table.changed_since(version))]) == {props[number] for number in moved}
        for number in moved:
            (row,) = np.flatnonzero(table.props == props[number])
            assert table.boxes[row, 4] == 75.5 and instances.places[row, 1] == 75
    version, rows = table.version, np.flatnonzero(table.props == props[PAGE + 7])
    world.despawn(props[PAGE + 7])
    assert np.flatnonzero(table.changed_since(version)).tolist() == rows.tolist()
    revision = table.revision
    world.add(props[2 * PAGE], Material("red"))
    game.settle()
    assert table.props[table.revised_since(revision).nonzero()].tolist() == [props[2 * PAGE]]


@pytest.mark.draws
def test_a_shared_material_restyles_those_that_still_have_it(game):
    world, shared = game.world, Material(opacity=0.75)
    props = [world.spawn(Transform(), Prop(Mesh.box()), shared) for _ in range(4)]
    world.remove(props[0], Material)
    world.remove(props[2], Material)
    world.add(props[2], shared)
    game.settle()
    shared.opacity = 0.875
    game.settle()
    rows = np.argsort(world.resource(PrimitiveTable).props[:4])
    assert world.resource(PropInstances).records[rows, FIRST_OVERRIDE + 3].tolist() == [-1, 0.875, 0.875, 0.875]
