"""Components whose fields are kept in arrays.

decorator.py makes a dataclass a handle on a row, table.py holds one class's rows, and field_arrays.py reads and writes
one field. Until it is spawned, and after it is removed, a component holds its own values.
"""
