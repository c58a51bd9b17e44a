"""Write the models and the ruin of the dungeon example. Run it after changing anything in scripts/dungeon/."""

from demo.command import write_models
from dungeon import crypt, hall, ruin, tree

BUILDERS = (hall.bay, hall.wall, hall.doorway, hall.torch, hall.carpet, crypt.crypt, crypt.tomb, tree.tree)


if __name__ == "__main__":
    folder = write_models(__doc__, BUILDERS, "examples/dungeon/models/")
    ruin.ruin().save(folder / "ruin.schem")
