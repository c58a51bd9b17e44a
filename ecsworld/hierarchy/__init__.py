"""World matrices from transforms and parents, and the camera's view."""
