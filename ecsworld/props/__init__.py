"""Props: glTF models and meshes in the world, with their poses and animation. It draws nothing; render/props does.

A Prop's model is loaded by assets.py, built into entities by builder.py, and given bounds in table.py.
"""
