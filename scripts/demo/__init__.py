"""The models of the demo scene. One unit is one metre, fronts face +z, and each model stands on y = 0."""
