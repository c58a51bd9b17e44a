"""Disables a plugin that fails, and reloads one that is saved."""

from ecsworld.app import App


def setup(app: App) -> None:
    pass
