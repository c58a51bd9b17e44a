"""The window: its OpenGL context, its events and the main loop. Start at loop.py."""
