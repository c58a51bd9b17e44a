"""A pixel UI toolkit. It draws with `gpu`, and knows nothing of the game.

From the bottom up: font and atlas; canvas, which batches quads; widget, widgets and layout; modal, a screen with focus
and input; dialog. Colours and sizes are in theme.
"""
