"""The kernels that move every body. Start at stepping.py."""
