"""Finding ways over blocks and props, and walking agents along them. Start at kernels/__init__.py."""
