"""Arrays of triangles: checks on those that plugins give, ready-made shapes, and far origins."""
