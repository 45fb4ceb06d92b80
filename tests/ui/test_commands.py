"""Every step has a way in, and every control can be reached and named."""

from itertools import pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from swimtracker.core.engine import apply, steps_of
from swimtracker.rules import RULESETS
from swimtracker.ui import session
from tests.table import ashore, fish
from tests.ui.tour import tour

WATER = ({"depth": 2, "length": 10}, {"depth": 30})
SWIMMER, WADER, DRY = {"x": 50}, {"x": 5}, ashore(x=50)
DEEP = {"x": 50, "depth": 10}

# For each step: where Ada begins, then the menu items and dialogs that lead to it, and any keys between.
WAYS_IN = {
    "start": (None, ("Turn", "Start, or end the turn")),
    "end": (SWIMMER, ("Turn", "Start, or end the turn")),
    "swim": (SWIMMER, ("Turn", "Other actions", "Swim…"), {"Direction": "down"}),
    "move": (DRY, ("Turn", "Other actions", "Move…"), {}),
    "wade": (WADER, ("Turn", "Other actions", "Wade…"), {"Direction": "back"}),
    "enter": (DRY, ("Turn", "Other actions", "Enter the water")),
    "climb_out": (WADER, ("Turn", "Other actions", "Climb out")),
    "stand": ({"x": 5, "depth": 2}, ("Turn", "Other actions", "Stand up")),
    ("pf1", "dive"): (DRY, ("Turn", "Other actions", "Cliff dive…"), {"Height (ft)": 10}),
    ("newera", "dive"): (
        DRY,
        "f Ctrl+Z",
        ("Turn", "Other actions", "Move…"),
        {"Frames": 1},
        ("Turn", "Other actions", "Dive…"),
        {"Difficulty": 5},
    ),
    "glide": (DRY, "v", {"Height (ft)": 10}, ("Turn", "Other actions", "Glide…"), {}),
    "act": (SWIMMER, ("Turn", "Other actions", "Attack or act…"), {"What it does": "stabs"}),
    "continue": (
        DRY,
        "Shift+A",
        {"Frames": 5},
        "Space Space",
        ("Turn", "Other actions", "Continue the task"),
    ),
    "pierce": (DRY, ("Turn", "Other actions", "Pierce the Waves")),
    "grab": (SWIMMER, ("Turn", "Other actions", "Grab"), {"Target": "Bo"}),
    "aid": (SWIMMER, ("Turn", "Other actions", "Aid"), {}),
    "release": (SWIMMER, "Shift+G Return", ("Turn", "Other actions", "Let go")),
    "attack": (
        SWIMMER,
        ("Turn", "Attack with another weapon, or a modifier…"),
        "p Return 1 5 Return 4 Return",
    ),
    "grapple": (SWIMMER, ("Turn", "Other actions", "Grapple…"), {}, "1 5 Return"),
    "escape": (SWIMMER, "Space c Return Space", ("Turn", "Other actions", "Escape…"), {}, "1 5 Return"),
    "cast": (SWIMMER, ("Turn", "Other actions", "Cast a spell…"), {"Spell level": 2}),
    "use": (
        SWIMMER | {"abilities": [{"name": "roar"}]},
        ("Turn", "Other actions", "Use a power…"),
        {"Power": "roar"},
    ),
    "prepare": (SWIMMER, ("Turn", "Other actions", "Ready an action…"), {}),
    "save": (SWIMMER, ("Turn", "Area spell or save for the selected…"), "r e f 9 Return 5 Return"),
    "rope": (DRY, ("Turn", "Other actions", "Throw a rope"), {}),
    "haul": (DRY, "Ctrl+L Return Space Space", ("Turn", "Other actions", "Haul"), {}),
    "unrope": (DRY, "Ctrl+L Return", ("Creature", "Take the rope off")),
    "wait": (SWIMMER, ("Turn", "Wait")),
    "act_now": (SWIMMER, "Shift+N", ("Turn", "Act now")),
    "delay": (SWIMMER, ("Turn", "Delay…"), {}),
    "reorder": (SWIMMER, ("Creature", "Later in the order")),
    "damage": (SWIMMER, ("Creature", "Damage…"), "3 Return"),
    "heal": (SWIMMER, "t 3 Return", ("Creature", "Heal…"), "2 Return"),
    "stabilize": (DRY, "t 1 2 Return", ("Creature", "Stabilize")),
    "fall": (DRY, ("Creature", "Fall in…"), {"Height (ft)": 10}),
    "effect": (SWIMMER, ("Creature", "Add an effect…"), {"Effect": "stunned"}),
    "roll": (SWIMMER, ("Creature", "Roll dice…"), "Return"),
    "remove_effect": (SWIMMER, "g", {"Effect": "stunned"}, ("Creature", "Remove an effect…")),
    "attach": (SWIMMER, ("Creature", "Put in a grip…"), {}),
    "detach": (SWIMMER, "c Return j", ("Creature", "Break free")),
    "add": (SWIMMER, ("Add", "A creature by hand…"), {"Name": "Cy"}),
    "remove": (SWIMMER, ("Creature", "Remove")),
    "set": (SWIMMER, ("Creature", "Hide or reveal")),
    "confirm": (SWIMMER, ("Creature", "Edit…"), {"Name": "Ida"}),
    "place": (SWIMMER, ("Creature", "Place…"), {"Depth (ft)": 5}),
    "orders": (DEEP, ("Creature", "Standing order", "Go to air")),
    "water": (SWIMMER, ("Water", "Stormy")),
    "lay_water": (SWIMMER, ("Water", "Lake")),
    "settings": (SWIMMER, ("Encounter", "Settings and rulings…"), {"Feet sunk in a round": 10}),
    "title": (SWIMMER, ("Encounter", "Rename the encounter…"), {"Title": "Ambush"}),
    "note": (SWIMMER, ("Encounter", "Write a note…"), {"For your eyes only": "A trap"}),
}


@pytest.mark.parametrize(
    ("game", "do"), [(name, do) for name, rules in RULESETS.items() for do in steps_of(rules)]
)
def test_every_step_has_a_way_in(gm, monkeypatch, game, do):
    ada, *moves = WAYS_IN.get((game, do)) or WAYS_IN[do]
    led_to = []

    def spy(state, step, dice):
        result = apply(state, step, dice)
        led_to.append((step.do, result.state))
        return result

    rolled = {"ask_party": False}
    gm.scene(
        *WATER, rules=game, settings=rolled, start=bool(ada), Ada=ada or {}, Bo=fish(x=50, ac=12, side="foe")
    )
    monkeypatch.setattr(session, "apply", spy)
    for move in moves:
        {tuple: lambda labels: gm.menu(*labels), dict: gm.fill, str: gm.press}[type(move)](move)
    assert not gm.dialog and not gm.session.refused
    assert any(name == do and state is gm.session.history.state for name, state in led_to)


def nameless(window):
    controls = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
    return [
        f"{type(widget).__name__} in {window.windowTitle()}"
        for widget in window.findChildren(QWidget)
        if widget.isVisible() and isinstance(widget, controls) and not isinstance(widget, QHeaderView)
        if not isinstance(widget.parent(), QComboBox | QAbstractSpinBox)
        if not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
    ]


def test_every_control_has_a_name(gm):
    assert [name for window in tour(gm, "pf1") for name in nameless(window)] == []


def tab_stops(gm):
    first, names = QApplication.focusWidget(), []
    while not names or QApplication.focusWidget() is not first:
        widget = QApplication.focusWidget()
        names.append(widget.accessibleName() or widget.text())
        assert len(names) < 60
        gm.press("Tab")
    return names


def test_tab_goes_from_the_table_to_the_turn_and_on_round_the_window(gm):
    gm.scene(Ada={"depth": 10})
    gm.menu("View", "Panels", "Library")
    stops = tab_stops(gm)
    assert stops[:3] == ["Swimmers, in turn order", "Swim to air", "Swim down"]
    landmarks = ["Other actions…", "Log", "Search the library", "How many to add", "Add", "End turn"]
    assert [name for name in stops if name in landmarks] == landmarks


@pytest.mark.parametrize("key", ["Ctrl+Shift+A", "g", "Ctrl+,", "Shift+W", "m"])
def test_tab_reads_a_dialog_in_order(gm, key):
    gm.scene({}, {}, Ada={})
    gm.press(key)
    places = []
    gm.press("Shift+Tab " * {"Ctrl+Shift+A": 1, "Shift+W": 4}.get(key, 0))  # to the tabs, or the list
    while (widget := QApplication.focusWidget()) not in gm.dialog.buttons.buttons():
        places.append(widget.mapTo(gm.dialog.scroller.widget(), widget.rect().center()))
        gm.press("Tab")
    fields = [
        each
        for each in gm.dialog.scroller.findChildren(QWidget)
        if each.accessibleName() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        if each.isVisible() and each.isEnabled()
    ]
    assert len(places) == len(fields)
    assert all(b.y() > a.y() + 4 or b.x() > a.x() for a, b in pairwise(places))
    gm.press("Esc")
