"""Draws props. instances.py adds draw data to each primitive, queue.py culls and sorts, and prop_pass.py draws.

gpu_model.py holds each model's buffers and textures.
"""
