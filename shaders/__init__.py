"""GLSL sources. A .vert or .frag file is a shader stage, and a .glsl file is included by others.

render/programs.py lists the programs and their #defines. Start with frame.glsl, the uniforms that all share.
"""
