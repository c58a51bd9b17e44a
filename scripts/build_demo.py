"""Write the built-in models: the demo's, the hero and the creatures.

Run it after changing anything in scripts/demo/ or scripts/creatures/.
"""

from creatures import boar, cragback, deer, gloomling, goat, hare, hen, skitter, tortoise
from demo import hero, houses, lane, sheep, windmill, yard
from demo.command import write_models

BUILDERS = (
    houses.cottage,
    houses.townhouse,
    houses.teal_door,
    houses.red_door,
    windmill.windmill,
    sheep.sheep,
    hero.hero,
    lane.lane,
    yard.well,
    yard.lantern_post,
    yard.fence,
    yard.cart,
    yard.barrels,
    yard.haystack,
    yard.garden,
    yard.smoke,
    hen.hen,
    boar.boar,
    deer.deer,
    hare.hare,
    goat.goat,
    tortoise.tortoise,
    gloomling.gloomling,
    skitter.skitter,
    cragback.cragback,
)


if __name__ == "__main__":
    write_models(__doc__, BUILDERS, "assets/demo/models/")
