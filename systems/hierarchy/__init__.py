"""transforms.py computes the world matrices, and view.py the camera's View."""
