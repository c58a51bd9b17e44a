"""The screen that fills the hotbar."""
