"""Prop mode, which edits the scene file in the game, and models dropped on the window. Start at editor.py."""
