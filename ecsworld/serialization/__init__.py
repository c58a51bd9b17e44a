"""Converts between dataclasses and plain data, for scene files, saves and hot reload.

validation.py reads data whose type comes from an annotation, such as a scene's tables. encoding.py and decoding.py
write and read JSON that carries its own types, as saves hold it. Both read annotations through type_hints.py.
"""
