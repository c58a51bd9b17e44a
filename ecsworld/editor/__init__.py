"""Prop mode, and models dropped on the window."""
