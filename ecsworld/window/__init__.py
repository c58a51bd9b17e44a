"""The window, its OpenGL context and its events."""
