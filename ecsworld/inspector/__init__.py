"""The inspector: an entity's components, live and editable. Start at screen.py."""
