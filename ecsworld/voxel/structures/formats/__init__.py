"""Structure files, with a module for each format. reading.py tells them apart, and limits.py bounds them.

A reader gives a Structure that may have empty margins and unused blocks, and raises FormatError with the cause alone.
read_structure trims the one, and adds the file's name to the other.
"""
