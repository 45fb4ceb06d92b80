"""A walk through each state of the window and each of its dialogs."""

from tests.table import ashore, fish
from tests.ui.seen import items

_SYSTEM_DIALOGS = ("File", "From files…")


def tour(gm, game, name="Ada"):
    """Yields each window or dialog while it shows. `name` is used wherever the GM can type one."""
    gm.launch()
    gm.window.files.new(game)
    gm.settle()
    yield gm.window

    cast = {name: {"depth": 10, "air": 1}, "Bo": ashore(), "Eel": fish(side="foe"), "Cy": {"x": -5}}
    gm.scene({"name": name, "current": 5}, rules=game, title=name, start=False, **cast)
    yield gm.window
    gm.press("Space")
    gm.window.table.select([each.id for each in gm.state.creatures])
    for effect in (name, "fatigued"):
        gm.press("g")
        gm.type(f"{effect} 9")
        yield gm.window
        gm.press("Return")
    gm.press("Esc n")
    gm.enter(name)
    gm.wait_until(lambda: not gm.window.odds.busy)
    yield gm.window

    for path, action in list(items(gm.window.menuBar())):
        asks = path[-1].endswith("…") or path[0] == "Help"
        if asks and not set(path) & set(_SYSTEM_DIALOGS):
            assert action.isEnabled(), path
            action.trigger()
            gm.settle()
            yield gm.dialog or gm.window
            gm.press("Esc")

    for keys in (
        "/rename",
        "Esc Esc /",
        "Esc u",
        "1 Return u",
        "Esc Space",
        "Return",
        "f",
        "Space Space",
        "Return",
    ):
        gm.press(keys)
        gm.wait_until(lambda: not gm.window.odds.busy)
        yield gm.window
    gm.press("Esc")
    for _ in range(12):
        gm.dice.faces = [1] * 9
        gm.press("Return" if gm.asked else "Space")
        yield gm.window
    gm.press("Esc")
    gm.select(name)
    gm.menu("Creature", "Save to the library")
    gm.menu("File", "Recent")
    yield gm.window
    gm.press("Esc Esc Esc F10")
    yield gm.window
    gm.press("Return")
    yield gm.window.players.window
