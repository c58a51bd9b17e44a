"""Items, inventories and recipes."""
