"""The renderer. plugin.py lists its systems in the order of a frame, and systems/render/render.py is the draw order.

The files at this level are shared by all passes. The folders build on them: chunks/ and props/ draw the world;
shadows/, blended/ and particles/ use those two; sky/ stands alone.
"""
