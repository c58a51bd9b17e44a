"""The inspector: an entity's components, live and editable."""
