"""Draws a pixel interface with `gpu`, and knows nothing of the game. The widgets in `ecsworld.widgets` paint with it.

From the bottom up: font and atlas; wrapping; canvas, which batches quads. line_editor is a text field's state.
"""
