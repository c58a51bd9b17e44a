"""Widgets, for `Screens.open` and `Hud.add`. Any value may be a function of the world, which is read in every frame.

Sizes are in units: a unit is a pixel of the font, and a line of text is 12 high.
"""

from ecsworld.theme import Theme
from ecsworld.widgets.button import Button
from ecsworld.widgets.containers import Column, Grid, Row
from ecsworld.widgets.controls import Checkbox, Choice, Slider
from ecsworld.widgets.image import Image
from ecsworld.widgets.scroll import Scroll
from ecsworld.widgets.slots import Slots
from ecsworld.widgets.text import Bar, Text
from ecsworld.widgets.text_field import TextField
from ecsworld.widgets.widget import Widget

__all__ = [
    "Bar",
    "Button",
    "Checkbox",
    "Choice",
    "Column",
    "Grid",
    "Image",
    "Row",
    "Scroll",
    "Slider",
    "Slots",
    "Text",
    "TextField",
    "Theme",
    "Widget",
]
