from ecsworld.app import App


def editing(app: App) -> None:
    pass
