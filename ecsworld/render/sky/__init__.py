"""The sky, clouds and skybox."""
