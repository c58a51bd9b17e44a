"""The engine time that still, moving and animated props add to a frame. Takes the glTF corpus's folder."""

import argparse
import json
import math
import tempfile
from pathlib import Path

from harness import Subject, engine_only, machine, summary

from ecsworld import Time, World
from ecsworld.components import Prop, Transform
from ecsworld.launch import Launch
from ecsworld.render.props.queue import SolidProps

PLACE = (0.0, 110.0, 75.0), (0.0, 64.0, 0.0)
ROUNDS, FRAMES = 5, 120


def grid(side: int, gap: float) -> list[tuple[float, float]]:
    return [((x - side / 2) * gap, (z - side / 2) * gap) for x in range(side) for z in range(side)]


def subject(scene: Path, model: Path, places: list[tuple[float, float]], extra: str = "") -> Subject:
    entry = f"[[props]]\nmodel = {json.dumps(str(model))}\n{extra}\n"
    scene.write_text("".join(f"{entry}position = [{x}, {z}]\n" for x, z in places), encoding="utf-8")
    return Subject(Launch(radius=12, quality="high", size=(320, 180), terrain="flat", scene=scene), PLACE)


def bob(world: World, dt: float) -> None:
    now = world.resource(Time).elapsed
    for entity, (_, transform) in world.query(Prop, Transform):
        transform.position.y = 66 + math.sin(now + entity)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus.resolve()
    with tempfile.TemporaryDirectory() as folder:
        compare(corpus, Path(folder))


def compare(corpus: Path, folder: Path) -> None:
    barrel, knight = corpus / "kaykit-barrel" / "Barrel_A.gltf", corpus / "kaykit-knight" / "Knight.glb"
    subjects = {
        "No props": subject(folder / "none.toml", barrel, []),
        "10,000 barrels from a scene": subject(folder / "barrels.toml", barrel, grid(100, 1.0)),
        "10,000 barrels from a plugin": subject(folder / "plugin.toml", barrel, []),
        "1,000 moving barrels": subject(folder / "moving.toml", barrel, grid(32, 2.0)[:1000]),
        "100 animated knights": subject(folder / "knights.toml", knight, grid(10, 3.0), 'animation = "Walking_A"'),
    }
    for x, z in grid(100, 1.0):
        subjects["10,000 barrels from a plugin"].world.spawn(Prop(barrel), Transform((x, 64.5, z)))
    subjects["1,000 moving barrels"].run.app.add_system(bob)
    print(machine())
    loading = {name: each.load() for name, each in subjects.items()}
    with engine_only():
        for number in range(ROUNDS + 1):
            for each in subjects.values():
                each.measure(FRAMES, turn=0.0)
                if number == 0:
                    each.forget()
    for name, each in subjects.items():
        drawn = len(each.world.resource(SolidProps).rows)
        added = each.mean - each.spent_in("bob") - subjects["No props"].mean
        print(f"{name}: adds {added:.2f} ms, any plugin's own loop aside; {summary(each.frames)}")
        print(f"  {drawn:,} primitives in view, loaded in {loading[name]:.1f} s; {each.slowest_systems(4)}")
        each.run.close()


if __name__ == "__main__":
    main()
