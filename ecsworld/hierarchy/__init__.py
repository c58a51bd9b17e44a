"""World matrices from Transform and Parent components, and the camera's View. Start with transforms.py."""
