"""Write the models of the quest example. Run it after changing anything in scripts/quest/ or scripts/demo/."""

from demo.command import write_models
from quest import goblin, keep, keeper, knight, things

BUILDERS = (knight.knight, goblin.goblin, keeper.keeper, things.barrel, things.gate, things.chest, keep.keep)


if __name__ == "__main__":
    write_models(__doc__, BUILDERS, "examples/quest/models/")
