"""The limits that both the kernels and the public API keep to."""

MAX_WIDTH, MAX_HEIGHT = 8.0, 16.0
"""The largest body that finds its way. Each sweep of a larger one looks at too many blocks."""
