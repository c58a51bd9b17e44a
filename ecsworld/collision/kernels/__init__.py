"""Blocks and props as kernels see them. layout.py has the arrays, and casting.py the queries on them."""
