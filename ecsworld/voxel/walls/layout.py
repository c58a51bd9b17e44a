"""The sizes and codes of a chunk's walls."""

import numpy as np

from ecsworld.voxel.layout import SIZE

POINTS = 8
"""Along each side of a cell. A layer of points is thus one word, whose bit is z * POINTS + x."""
OWNER_REACH = 2
"""Cells along each axis within which a region's owner lies."""
OWNER_SPAN = 2 * OWNER_REACH + 1
OWNER_OFFSETS = np.indices((OWNER_SPAN,) * 3).reshape(3, -1).T[:, [2, 0, 1]] - OWNER_REACH
"""From a cell to an owner, as x, y and z, by the owner's code."""
OWN = len(OWNER_OFFSETS) // 2
"""The code of the cell itself."""
MARGIN = OWNER_REACH + 1
"""Cells around a chunk whose walls matter to it."""
RIM = 1
"""Cells around all that, so that the kernels need no bounds checks."""
WIDTH = SIZE + 2 * (MARGIN + RIM)
