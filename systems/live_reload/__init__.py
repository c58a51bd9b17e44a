"""Handles FilesChanged for the scene, its models, its skybox and block textures."""
