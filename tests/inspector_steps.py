"""Works the inspector as a player would."""

from menu_steps import keys, point_at, top

from ecsworld.inspector.field_row import FieldRow

SIZE = 320, 180


def inspect(game, entity):
    """Opens it by its number, from the list."""
    if top(game) is None:
        keys(game, "f6")
    while top(game).view is not None:
        game.click("Back")
    keys(game, "ctrl+a")
    game.type(f"#{entity}\n")
    assert shown(game) == entity


def shown(game):
    view = top(game).view
    return view and view.entity


def rows(game):
    found = (each for each in top(game).root.walk() if isinstance(each, FieldRow))
    return {f"{row.field.kind.__name__}.{row.field.name}": row for row in found}


def texts_of(game, field):
    """Without the field's name."""
    return [text for each in rows(game)[field].walk() for text in each.texts() if text][1:]


def enter(game, field, text, box=0):
    """Returns the reason for a refusal."""
    row = rows(game)[field]
    point_at(game, row.boxes[box])
    keys(game, "mouse_left", "ctrl+a", "backspace")
    game.type(text + "\n")
    return row.refusal.text


def listed(game, text=None):
    if text is not None:
        keys(game, "ctrl+a", "backspace")
        game.type(text)
    return top(game).list.found
