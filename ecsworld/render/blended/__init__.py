"""Sorts what is blended from far to near: order.py across objects, triangle_order.py within a primitive."""
