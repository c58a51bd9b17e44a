"""Moves the listener with the camera, and plays the sandbox's own sounds."""
