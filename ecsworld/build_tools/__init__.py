"""The selection, the clipboard, and edits of many blocks."""
