"""The pause menu and its screens."""

from ecsworld.app import App


def setup(app: App) -> None:
    pass
