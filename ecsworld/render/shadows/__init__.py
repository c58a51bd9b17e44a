"""Shadow maps of the sun and of a lamp."""
