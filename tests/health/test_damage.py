import pytest

from ecsworld import App, Damage, Died, EcsworldError, Hurt, add_parts
from ecsworld.components import Health


@pytest.fixture
def app():
    add_parts(app := App(), "health")
    yield app
    app.close()


def test_damage_takes_points_and_the_last_ones_kill_once(app):
    world, events = app.world, []
    app.on(Hurt, events.append)
    app.on(Died, events.append)
    victim, attacker = world.spawn(health := Health(10)), world.spawn()
    for _ in range(3):
        world.emit(Damage(victim, 6, attacker, "bite"))
    assert health == Health(0, 10)
    assert events == [
        Hurt(victim, 6, attacker, "bite"),
        Hurt(victim, 4, attacker, "bite"),
        Died(victim, attacker, "bite"),
    ]


def test_a_handler_added_later_may_cancel_or_soften_it(app):
    app.on(Damage, lambda damage: damage.cancel() if damage.cause == "fall" else setattr(damage, "amount", 1))
    victim = app.world.spawn(health := Health(5, 8))
    app.world.emit(Damage(victim, 4, cause="fall"))
    app.world.emit(Damage(victim, 4))
    assert health == Health(4, 8)


def test_what_has_no_health_or_is_gone_takes_none(app):
    app.on(Hurt, (events := []).append)
    app.world.despawn(gone := app.world.spawn(Health()))
    app.world.emit(Damage(gone, 1))
    app.world.emit(Damage(app.world.spawn(), 1))
    assert events == []


@pytest.mark.parametrize("amount", [-1, float("nan"), "3"])
def test_an_amount_is_a_number_from_zero_up(amount):
    with pytest.raises(EcsworldError, match="Damage's amount"):
        Damage(1, amount)


def test_a_most_alone_starts_full_and_a_cause_is_not_an_attacker():
    assert Health(most=10) == Health(10, 10)
    with pytest.raises(EcsworldError, match="`by` is an entity, not 'spikes'"):
        Damage(1, 3, "spikes")
