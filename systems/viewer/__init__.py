"""The model viewer's systems: framing the model, orbiting it, and the caption."""
