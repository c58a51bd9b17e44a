from ecsworld.app import App


def collision(app: App) -> None:
    pass
