"""Uses the real window at random: keys, menus, clicks, drags, drops and undo. A seed repeats a run."""

from random import Random

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from swimtracker.rolling import Roller
from tests.importers.samples import LURKER, RAIDER
from tests.ui.gm import BARE, CTRL, LEFT, files, text
from tests.ui.seen import items

TYPED = (
    *("1", "4", "12", "20", "35", "0", "-3", "+4", "n1", "n20", "2d6", "13/2", "=5", "d13", "5 min", "land"),
    *("4 3", "1.5", "999d999", "99999999999", "1/0", "(", "shark", "3 eel", "stunned", "Zoë <b>&", " "),
)
PLAIN_KEYS = (
    "Return",
    "Return",
    "Esc",
    "Tab",
    "Shift+Tab",
    "Up",
    "Down",
    "Left",
    "Right",
    "Shift+Down",
    "Backspace",
)
FIGHTING = (
    "a",
    "a",
    "a",
    "q",
    "u",
    "d",
    "z",
    "Shift+T",
    "/grapple",
    "t 9 Return",
    "j t 2 5 Return",
    "Space",
    "Space",
)
PASTED = (LURKER, RAIDER, "Name: Cy\nHP: 12\nSwim: 3", "name,hp\nA,3\nB,x", "nonsense", "")
_ENDS_THE_RUN = ("quit",)
_FRESH_START = ("new.", "sample.")  # rare, or no fight would get far
_SLICES_OF_FAST_FORWARD = 20


class Monkey:
    def __init__(self, gm, seed):
        self._gm, self._chance = gm, Random(seed)
        self.moves = []  # in words, to show with a failure
        gm.session.roller = Roller(seed)

    def move(self):
        gm = self._gm
        if QApplication.activePopupWidget():
            choices = {self._use_popup: 1}
        elif gm.dialog:
            choices = {self._plain_key: 5, self._type: 3, self._click_button: 2, self._answer: 2}
        else:
            choices = {
                self._command_key: 12,
                self._fight: 20,
                self._undo: 3,
                self._menu: 4,
                self._plain_key: 2,
            }
            choices |= {self._type: 1, self._click: 4, self._click_button: 5, self._drag: 1, self._drop: 1}
            if not gm.session.ready or gm.window.table.is_editing or gm.session.refused:
                choices |= {self._answer: 150, self._plain_key: 30}
        (move,) = self._chance.choices(list(choices), list(choices.values()))
        move()
        for _ in range(_SLICES_OF_FAST_FORWARD * gm.session.advancing):
            gm.settle()
        if gm.session.advancing:
            self._press("Esc")

    def back_out(self):
        """Of whatever is open."""
        for _ in range(6):
            self._press("Esc")

    def _pick(self, among):
        return self._chance.choice(list(among))

    def _press(self, keys):
        self.moves.append(f"press {keys}")
        self._gm.press(keys)

    def _commands(self):
        rare = self._chance.random() < 0.05
        actions = self._gm.window.menus.actions.items()
        return [
            action
            for id, action in actions
            if id not in _ENDS_THE_RUN and (rare or not id.startswith(_FRESH_START))
        ]

    def _choose_file(self):
        """For whichever command asks next."""
        folder, number = self._gm.folder, self._chance.randrange(3)
        self._gm.will_choose(
            *self._pick([(), (folder / f"file {number}",), (folder / f"file {number}.swim",)])
        )

    def _command_key(self):
        self._choose_file()
        self._press(self._pick(filter(None, (each.shortcut().toString() for each in self._commands()))))

    def _plain_key(self):
        self._press(self._pick(PLAIN_KEYS))

    def _fight(self):
        self._press(self._pick(FIGHTING))

    def _undo(self):
        self._press(self._pick(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]))

    def _type(self):
        self.moves.append(f"type {(words := self._pick(TYPED))!r}")
        self._gm.type(words)

    def _answer(self):
        self._press("Ctrl+A Backspace")
        if (chance := self._chance.random()) < 0.3:
            self._type()
        elif chance < 0.7:
            self._press(" ".join(str(self._chance.randint(1, 25))))
        self._press("Return")

    def _menu(self):
        self._choose_file()
        usable = [each for each in self._commands() if each.isEnabled()]
        path = self._pick(path for path, action in items(self._gm.window.menuBar()) if action in usable)
        self.moves.append(f"menu {path}")
        self._gm.menu(*path)

    def _use_popup(self):
        for _ in range(self._chance.randrange(8)):
            self._press("Down")
        self._press(self._pick(["Return", "Return", "Esc"]))

    def _spot(self):
        """A panel, and a point in it."""
        window = self._gm.window
        name = self._pick(["table", "table", "water", "water", "graph", "log", "turn", "library"])
        widget = getattr(window, name) if getattr(window, name).isVisible() else window.centralWidget()
        return name, widget, self._point_in(widget)

    def _point_in(self, widget):
        return QPoint(
            self._chance.randrange(max(1, widget.width())), self._chance.randrange(max(1, widget.height()))
        )

    def _click(self):
        (name, widget, at), how = (
            self._spot(),
            self._pick(["click", "click", "ctrl-click", "double click", "right click"]),
        )
        self.moves.append(f"{how} {name} at {at.toTuple()}")
        if how == "right click":
            self._gm.right_click(widget, at)
        else:
            self._gm.click(
                widget, at, modifier=CTRL if how == "ctrl-click" else BARE, twice=how == "double click"
            )

    def _click_button(self):
        self._choose_file()
        names = [name for name, button in self._gm.buttons().items() if name and button.isEnabled()]
        if names := [
            name for name in names if name not in ("Float", "Close") and not name.startswith("New ")
        ]:
            self.moves.append(f"click {(name := self._pick(names))!r}")
            self._gm.click(name)

    def _drag(self):
        """In the water, a token more often than not."""
        gm, water = self._gm, self._gm.window.water
        if not (water.isVisible() and gm.state.creatures):
            return
        on_token = water.point_of(self._pick(gm.state.creatures).id).toPoint()
        start, end = self._pick([on_token, on_token, self._point_in(water)]), self._point_in(water)
        if water.rect().contains(start):
            self.moves.append(f"drag from {start.toTuple()} to {end.toTuple()}")
            handle, start, end = (
                gm.window.windowHandle(),
                water.mapTo(gm.window, start),
                water.mapTo(gm.window, end),
            )
            QTest.mousePress(handle, LEFT, BARE, start)
            QTest.mouseMove(handle, end)
            QTest.mouseRelease(handle, LEFT, BARE, end)
            gm.settle()

    def _drop(self):
        gm, number, how = self._gm, self._chance.randrange(len(PASTED)), self._pick(["paste", "text", "file"])
        self.moves.append(f"drop number {number} as {how}")
        if how == "paste":
            gm.paste(PASTED[number])
        else:
            data = (
                text(PASTED[number] or "?")
                if how == "text"
                else files(gm.write("dropped.txt", PASTED[number]))
            )
            gm.drop(
                data,
                self._pick(
                    [
                        each
                        for each in (gm.window.water, gm.window.table, gm.window.welcome)
                        if each.isVisible()
                    ]
                ),
            )
