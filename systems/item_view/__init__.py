"""The systems of ecsworld.item_view."""
