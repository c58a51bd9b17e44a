from ecsworld.app import App


def demo(app: App) -> None:
    pass
