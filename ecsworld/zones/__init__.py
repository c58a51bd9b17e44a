"""Boxes that report the bodies that enter and leave them."""
