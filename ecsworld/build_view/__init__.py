"""The wand, the box of the selection, and the ghost of the clipboard."""
