"""Systems for a scene's blocks and structures."""
