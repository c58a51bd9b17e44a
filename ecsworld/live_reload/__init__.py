"""Hot reload of the scene file, its models, its skybox and block textures. Start at plugin.py."""
