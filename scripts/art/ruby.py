"""The art of examples/ruby."""

from art import palette, rock, tools
from art.icon import icon
from art.tile import Tile

RUBY = """
    ...4443...
    ..444332..
    .44433321.
    4434444211
    4343332110
    3343322110
    3343222110
    3342222110
    3321111000
    .21111100.
    ..111100..
    ...1000...
"""
DEPOSITS = [(rock.GEM, (9, 1)), (rock.GEM, (2, 7)), (rock.SPARK, (3, 2)), (rock.NUGGET, (10, 10))]


def pictures() -> dict[str, Tile]:
    return {
        "ruby_ore": rock.ore(palette.RUBY, DEPOSITS),
        "ruby": icon(RUBY, palette.RUBY),
        "ruby_pickaxe": tools.tool(tools.PICKAXE, palette.RUBY),
    }
