"""The built-in blocks and terrains, and the chunks around the camera."""
