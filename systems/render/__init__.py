"""The systems of a frame. ecsworld/render/plugin.py lists them in order, and render.py draws the world."""
