"""Which kernels a first start is still compiling, behind a game that is already on screen."""

COMPILING: set[str] = set()
"""Names from LATER_GROUPS in warmup.py. A call to one of their kernels now would freeze the game to compile it."""
