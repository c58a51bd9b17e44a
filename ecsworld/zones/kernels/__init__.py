"""The kernel that finds the bodies in zones."""
