"""Components whose fields are kept in arrays.

decorator.py makes a dataclass a handle on a row, and table.py holds one class's rows. field_arrays.py and
vector_arrays.py read and write one field. A component that is not spawned holds its own values.
"""
