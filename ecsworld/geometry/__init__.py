"""Triangle meshes as arrays: validation (arrays.py), the built-in shapes, and rebasing of far vertices (origins.py)."""
