"""Animation.play and AnimationFinished, and how they get on with what picks clips by itself."""

import pytest
from characters import character, finishes

from ecsworld import AnimationFinished, EcsworldError, Props, Time
from ecsworld.components import Animation, ChunkLoader, NavAgent, Prop, Transform, Wander


@pytest.fixture
def model(tmp_path):
    return character(tmp_path)


@pytest.fixture
def ended():
    return []


@pytest.fixture
def game(new_game, ended):
    return new_game(plugins=[finishes(ended)])


def spawn(game, model, *components):
    entity = game.world.spawn(Transform((4, 64, 4)), Prop(model), *components)
    game.tick(3)
    return entity, game.world.get(entity, Animation)


def test_a_clip_plays_once_and_then_loops_the_next(game, model, ended):
    entity, animation = spawn(game, model, Animation("Walk"))
    animation.play("attack", then="Idle")
    game.tick(29)
    assert (animation.clip, animation.busy, ended) == ("attack", True, [])
    game.tick(3)
    assert (animation.clip, animation.busy, ended) == ("Idle", False, [AnimationFinished(entity, "attack")])
    game.tick(90)
    assert (len(ended), animation.time) == (1, pytest.approx(0.5, abs=0.05))


def test_with_no_then_the_last_pose_is_held_and_the_next_clip_still_loops(game, model, ended):
    entity, animation = spawn(game, model, Animation("Idle"))
    node = game.world.get(game.world.resource(Props).node(entity, "shape"), Transform)
    animation.play("Attack")
    game.tick(60)
    assert (node.position.y, len(ended)) == (pytest.approx(0.1), 1)
    animation.clip = "Walk"
    game.tick(90)
    assert (len(ended), animation.time) == (1, pytest.approx(0.5, abs=0.05))


def test_the_same_clip_starts_again_and_only_a_play_that_ends_is_reported(game, model, ended):
    _, animation = spawn(game, model, Animation("Idle"))
    for ticks, count in ((20, 0), (20, 0), (40, 1), (40, 2)):
        animation.play("Attack")
        game.tick(ticks)
        assert len(ended) == count
    animation.play("Attack", then="Walk")
    game.tick(10)
    animation.clip = "Idle"
    game.tick(70)
    assert (animation.clip, len(ended)) == ("Idle", 2)


def test_a_clip_that_does_not_loop_is_reported_at_either_end(game, model, ended):
    _, animation = spawn(game, model, Animation("Attack", loop=False))
    for count, speed in enumerate((1, -1, 100, -100), 1):
        animation.speed = speed
        game.tick(40)
        assert len(ended) == count


def test_it_plays_backwards_and_waits_in_a_pause(game, model, ended):
    _, animation = spawn(game, model, Animation("Idle", speed=-1))
    animation.play("Attack")
    game.tick(16)
    game.world.resource(Time).paused = True
    game.tick(30)
    assert (animation.time, ended) == (pytest.approx(0.25, abs=0.02), [])
    game.world.resource(Time).paused = False
    game.tick(20)
    assert len(ended) == 1


def test_a_handler_may_play_again_or_despawn(new_game, model):
    def chain(world, event):
        if event.clip == "Attack":
            world.get(event.prop, Animation).play("Die")
        else:
            seen.append(event.prop)
            for entity, _ in world.query(Animation):
                world.despawn(entity)

    seen, game = [], new_game(plugins=[lambda app: app.on(AnimationFinished, chain)])
    for _, animation in [spawn(game, model, Animation("Idle")) for _ in range(2)]:
        animation.play("Attack", then="Idle")
    game.tick(70)
    assert len(seen) == 1


def test_bad_clips_are_refused_and_change_nothing():
    animation = Animation("Idle")
    for clip, then in ((None, None), (1.5, None), ("", None), ("Attack", [])):
        with pytest.raises(EcsworldError, match="a name, or a number"):
            animation.play(clip, then=then)
    assert animation == Animation("Idle")


@pytest.mark.parametrize(("before", "expected"), [(15, [0, 1]), (40, [1, 0])])
def test_a_play_is_reported_once_across_a_save(new_game, model, tmp_path, before, expected):
    first, second = [], []
    game = new_game(world=tmp_path / "a.world", plugins=[finishes(first)])
    spawn(game, model, Animation("Walk"), ChunkLoader(1))[1].play("Attack", then="Idle" if before < 30 else None)
    game.tick(before)
    game.close()
    game = new_game(world=tmp_path / "a.world", plugins=[finishes(second)])
    game.tick(20)
    assert [len(first), len(second)] == expected
    assert game.world.query(Animation)[0][1][0].clip == ("Idle" if before < 30 else "Attack")


def test_an_agent_finds_its_clips_by_name(game, model):
    agent = NavAgent()
    _, animation = spawn(game, model, agent)
    assert animation.clip == "Idle"
    agent.target = 4, 64, 10
    game.tick(20)
    assert animation.clip == "Walk"
    agent.speed = 6
    game.tick(2)
    assert animation.clip == "Run"
    game.tick(90)
    assert (agent.state, animation.clip) == ("arrived", "Idle")


def test_an_agent_leaves_a_clip_that_the_game_chose(game, model):
    _, animation = spawn(game, model, NavAgent((4, 64, 14)), Animation("Attack"))
    game.tick(40)
    assert animation.clip == "Attack"
    animation.clip = "idle"
    game.tick()
    assert animation.clip == "Walk"


def test_an_agents_then_lasts_until_it_moves(game, model):
    agent = NavAgent()
    _, animation = spawn(game, model, agent)
    animation.play("Attack", then="Die")
    game.tick(60)
    assert animation.clip == "Die"
    agent.target = 4, 64, 14
    game.tick(10)
    assert animation.clip == "Walk"


@pytest.mark.parametrize("mover", [lambda: NavAgent((4, 64, 14)), NavAgent, lambda: Wander(radius=1, speed=3)])
def test_what_picks_clips_waits_for_a_one_shot_and_then_takes_over(game, model, ended, mover):
    _, animation = spawn(game, model, mover())
    animation.speed = 0.1
    animation.play("Attack")
    for _ in range(299):
        game.tick()
        assert animation.clip == "Attack"
    game.tick(4)
    assert (animation.clip in ("Idle", "Walk"), len(ended)) == (True, 1)


@pytest.mark.parametrize("kind", [NavAgent, Wander])
def test_the_dead_stay_down_until_they_move(game, model, kind):
    mover = kind(speed=0)
    _, animation = spawn(game, model, mover)
    animation.play("Die")
    game.tick(400)
    assert (animation.clip, animation.time) == ("Die", 0.5)
    mover.speed = 1
    if kind is NavAgent:
        mover.target = 4, 64, 14
    game.tick(400)
    assert animation.clip != "Die"
