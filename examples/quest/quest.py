"""The Goblin Keep: get the key from the keeper, clear the keep of goblins, and open the chest.

Run it with: ecsworld examples/quest/scene.toml --plugin examples/quest/quest.py
"""

# isort: skip_file

from dataclasses import dataclass
from pathlib import Path

from pyglm import glm

from ecsworld import AnimationFinished, App, Collided, Entered, Entity, Hud, Input, Particles, Physics, Props, Screens
from ecsworld import Sounds, Started, Time, Vec3, World
from ecsworld.components import Animation, Avatar, Body, Follow, Hotbar, Label, NavAgent, Player, Prop, RigidBody
from ecsworld.components import Transform, Zone
from ecsworld.widgets import Bar, Button, Column, Image, Row, Text

MODELS = Path(__file__).parent / "models"
FLOOR, UP = 64.05, Vec3(0, 1, 0)
ROOMS = (0, -7), (-14, -7), (14, -7), (0, -17.5), (0, -10)  # The middles of five bands of six goblins.
BARRELS = (-3, 6), (-5, 3), (6, -2), (-6, -12)
HERO_HEALTH, GOBLIN_HEALTH, SIGHT = 30, 3, 11
STORY = "Thirty goblins took my keep, and sit on my gold. They hate barrels. I never learned why."


@dataclass
class Quest:
    health: int = 0
    has_key: bool = False
    gate_open: bool = False


@dataclass
class Goblin:
    health: int = GOBLIN_HEALTH
    next_blow: float = 0.0


def find(world: World, name: str) -> Entity:
    return world.resource(Props).find(name)


def place(world: World, entity: Entity) -> Vec3:
    return world.get(entity, Transform).position


def near(world: World, one: Entity, other: Entity, distance: float) -> bool:
    return glm.distance(place(world, one), place(world, other)) < distance


def start(world: World, started: Started) -> None:
    hero = find(world, "player")
    world.remove(hero, Hotbar)
    world.get(hero, Player).may_fly, world.get(hero, Player).reach = False, 0
    world.add(find(world, "camera"), Follow(hero, distance=5, height=2.2))
    if started.first_time:
        world.spawn(Transform((0, FLOOR + 1, 2)), Zone((4, 2, 3)))
    going_on = Button("Continue") if world.resource(Quest).health > 0 else None
    menu(world, "The Goblin Keep", "A very small adventure", going_on, Button("New game", new_game))


def menu(world: World, title: str, text: str, *buttons: Button | None, pause: bool = True) -> None:
    choices = Column(buttons, Button("Quit", lambda world: world.resource(Screens).quit()), width=120)
    page = Column(Text(title, size=3, color="accent"), text, choices, align="center", gap=10)
    world.resource(Screens).open(page, pause=pause, closable=False)


def new_game(world: World) -> None:
    quest, hero = world.resource(Quest), find(world, "player")
    quest.health, quest.has_key, quest.gate_open = HERO_HEALTH, False, False
    for entity, _ in [*world.query(Goblin), *world.query(RigidBody)]:
        world.despawn(entity)
    for x, z in ROOMS:
        for n in range(6):
            at = Transform((x + (n % 3 - 1) * 1.5, FLOOR, z + n // 3 * 1.2))
            world.spawn(at, Prop(MODELS / "goblin.glb"), Goblin(), NavAgent(speed=2.6), Animation(), Label(bar=1))
    for x, z in BARRELS:
        world.spawn(Transform((x, FLOOR, z)), Prop(MODELS / "barrel.glb"), RigidBody("cylinder", mass=60))
    world.add(find(world, "chest"), Animation())
    world.get(hero, Transform).position, world.get(hero, Player).yaw = Vec3(0, FLOOR, 10), 0
    world.get(hero, Animation).clip = "idle"
    world.resource(Screens).close()
    world.resource(Hud).say("Talk to the keeper.")


def talk(world: World, line: str = "A knight, at last! What can I do for you?") -> None:
    quest = world.resource(Quest)

    def take_key(world: World) -> None:
        quest.has_key = True
        talk(world, "Here it is. Walk up to the gate, and it will open.")

    def rest(world: World) -> None:
        quest.health = HERO_HEALTH
        talk(world, "There. Do try to dodge.")

    answers = Column(
        Button("What happened here?", lambda world: talk(world, STORY), visible=line != STORY),
        Button("Give me the key.", take_key, visible=not quest.has_key),
        Button("Bind my wounds.", rest, visible=quest.health < HERO_HEALTH),
        Button("Goodbye."),
    )
    page = Row(Image(MODELS / "keeper.glb", width=70), Column(Text("Keeper", color="accent"), line, answers, width=230))
    world.resource(Screens).close()
    world.resource(Screens).open(page, pause=True, anchor="bottom")


def unlock(world: World, event: Entered) -> None:
    quest = world.resource(Quest)
    if event.entity == find(world, "player") and not quest.gate_open:
        quest.gate_open = quest.has_key
        world.resource(Hud).say("The gate grinds open." if quest.has_key else "It is locked. The keeper has a key.")


def move_gate(world: World, dt: float) -> None:
    gate = place(world, find(world, "gate"))
    gate.y = min(gate.y + 2 * dt, FLOOR + 3.5) if world.resource(Quest).gate_open else FLOOR


def act(world: World, dt: float) -> None:
    hero, keys, physics = find(world, "player"), world.resource(Input), world.resource(Physics)
    animation, avatar, feet = world.get(hero, Animation), world.get(hero, Avatar), place(world, hero)
    if animation.busy or world.resource(Quest).health <= 0:
        return
    ahead = glm.rotateY(Vec3(0, 0, -1), glm.radians(world.get(hero, Player).yaw))
    if keys.held("attack"):
        avatar.facing = ahead
        animation.play("attack")
        for goblin in physics.overlap(feet + ahead * 1.1 + UP / 2, 1.2, having=Goblin):
            hurt(world, goblin, 1, ahead)
    elif keys.pressed("throw") and (barrels := physics.overlap(feet, 2.5, having=RigidBody)):
        avatar.facing = ahead
        animation.play("attack")
        world.get(barrels[0], Transform).position = feet + UP * 2
        world.get(barrels[0], RigidBody).velocity = ahead * 13
        world.get(barrels[0], RigidBody).spin = glm.cross(UP, ahead) * 8
    elif keys.pressed("talk") and near(world, hero, find(world, "keeper"), 3):
        talk(world)
    elif keys.pressed("talk") and near(world, hero, chest := find(world, "chest"), 3):
        if world.query(Goblin):
            world.resource(Hud).say("Not while there are goblins about.")
        else:
            world.add(chest, Animation("open", loop=False))


def chase(world: World, dt: float) -> None:
    hero, quest, now = find(world, "player"), world.resource(Quest), world.resource(Time).elapsed
    for entity, (goblin, agent, animation) in world.query(Goblin, NavAgent, Animation):
        if quest.gate_open and near(world, entity, hero, SIGHT):
            agent.target = hero
        if near(world, entity, hero, 1.5) and now > goblin.next_blow and not animation.busy:
            goblin.next_blow = now + 2
            animation.play("attack")


def hurt(world: World, entity: Entity, damage: int, direction: Vec3) -> None:
    goblin = world.get(entity, Goblin)
    if goblin.health > 0:
        goblin.health -= damage
        world.get(entity, Label).bar = goblin.health / GOBLIN_HEALTH
        world.get(entity, Animation).play("hit" if goblin.health > 0 else "die")
        world.get(entity, Body).velocity = direction * 6 + UP * 5
        world.resource(Particles).burst(place(world, entity) + UP, 12, color="yellowgreen")
        world.resource(Sounds).play("break_wood", place(world, entity))
        if goblin.health <= 0:
            world.remove(entity, NavAgent)


def crush(world: World, hit: Collided) -> None:
    if hit.speed > 3:
        for goblin in world.resource(Physics).overlap(hit.point, 1.5, having=Goblin):
            hurt(world, goblin, GOBLIN_HEALTH, UP)


def clip_ended(world: World, event: AnimationFinished) -> None:
    hero, quest = find(world, "player"), world.resource(Quest)
    if event.clip == "open":
        menu(world, "Victory!", "The keep is free, and you are rich.", Button("Play again", new_game))
        quest.health = 0
    elif event.clip == "die" and event.prop != hero:
        world.despawn(event.prop)
    elif event.clip == "attack" and event.prop != hero and near(world, event.prop, hero, 1.8) and quest.health > 0:
        quest.health -= 1
        world.resource(Sounds).play("place_stone", pitch=0.6)
        if quest.health == 0:
            world.get(hero, Animation).play("die")
            menu(world, "Game over", "The goblins keep the keep.", Button("Try again", new_game), pause=False)


def setup(app: App) -> None:
    keys, hud = app.resource(Input), app.resource(Hud)
    for sandbox_action in ("break", "place", "next_block", "third_person"):
        keys.rebind(sandbox_action)
    keys.add_action("attack", "mouse_left", "pad_right_trigger")
    keys.add_action("throw", "mouse_right", "pad_left_trigger")
    keys.add_action("talk", "e", "pad_x")
    hud.hide("crosshair", "help")
    health = Bar(lambda world: world.resource(Quest).health / HERO_HEALTH, color="crimson", width=100, height=8)
    hud.add(Column(health, Text(lambda world: f"Goblins: {len(world.query(Goblin))}")), anchor="top_left")
    hud.add("Click: strike · Right click: throw a barrel · E: talk, open", anchor="bottom")
    app.resource(Sounds).music(MODELS.parent / "music.ogg")
    app.add_resource(Quest(), saved=True)
    app.add_component(Goblin)
    app.on(Started, start)
    app.on(Entered, unlock)
    app.on(Collided, crush)
    app.on(AnimationFinished, clip_ended)
    for system in (act, chase, move_gate):
        app.add_system(system)
