"""Thin wrappers over OpenGL 3.3: programs, buffers, textures and render targets. It knows no voxels, glTF or ECS.

Start with program.py and buffer.py. gl.py gives the OpenGL functions themselves.
"""
