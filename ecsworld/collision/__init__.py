"""What is solid, and where: blocks, props and bodies, for ray casts, overlaps and kernels.

colliders.py finds props' shapes for Python. space.py gives kernels the blocks and props, and bodies.py the bodies.
"""
