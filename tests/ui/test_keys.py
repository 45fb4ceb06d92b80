"""The list of commands, changing keys, and each platform's and layout's keys."""

from collections import Counter

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from swimtracker.errors import UserError
from swimtracker.ui.commands.keys import check_assignable, key_sequences, latin_letter
from swimtracker.ui.settings import WindowSettings
from tests.table import both_games, fish
from tests.ui.gm import BARE
from tests.ui.seen import items


def native(key):
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def listed(gm):
    rows = gm.dialog.list
    return [(item.text(0), item.text(1)) for item in map(rows.topLevelItem, range(rows.topLevelItemCount()))]


def change_key(gm, command, keys):
    """Returns what the list says of it."""
    gm.press("F1")
    gm.type(command)
    gm.press(f"F2 {keys}")
    said = gm.dialog.note.text()
    while gm.dialog:
        gm.press("Esc")
    return said


@pytest.fixture
def fight(gm):
    gm.scene(Ada=fish(), Bo=fish())
    return gm


@both_games
@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_every_default_key_is_usable_and_has_one_command(gm, game, platform):
    gm.scene(rules=game, Ada={})
    rules, menus = gm.state.rules, gm.window.menus
    shown = [each for each in menus.commands.values() if each.label_in(rules) and each.id != "escape"]
    keys = [key for each in shown for key in key_sequences(each.keys_in(rules), platform)]
    assert 30 < len(keys) < 45  # and Esc
    assert [key for key, count in Counter(key.toString() for key in keys).items() if count > 1] == []
    for key in keys:
        check_assignable(key, [QKeySequence(f"Alt+{letter}") for letter in "FEATCWVH"], platform)


def test_macos_moves_only_about_and_quit_to_its_own_menu(fight):
    roles = {path[-1]: action.menuRole() for path, action in items(fight.window.menuBar())}
    assert roles["Settings and rulings…"] is QAction.MenuRole.NoRole
    assert {name for name, role in roles.items() if role is not QAction.MenuRole.NoRole} == {
        "Quit",
        "About swimtracker",
    }


def test_the_list_shows_every_command_with_its_key(fight):
    fight.press("F1")
    rows = listed(fight)
    assert ("Run until trouble", native("Shift+Space")) in rows
    assert ("Standing order: hold", "") in rows
    assert len(rows) >= len(list(items(fight.window.menuBar())))
    fight.press("Esc")
    assert fight.at_the_table


@pytest.mark.parametrize(
    ("query", "first"),
    [("dam", "Damage…"), ("t", "Damage…"), ("hold order", "Standing order: hold"), ("water rou", "Rough")],
)
def test_the_likeliest_command_comes_first(fight, query, first):
    fight.press("F1")
    fight.type(query)
    assert listed(fight)[0][0] == first
    fight.press("Esc")


def test_a_command_that_was_found_runs_and_gets_the_next_keys(fight):
    fight.press("F1")
    fight.enter("damage")
    fight.enter(4)
    assert fight.row("Ada")["hp"] == "6/10" and fight.at_the_table


@pytest.mark.parametrize("query", ["redo", "no such thing"])
def test_enter_runs_nothing_that_cannot_be_done(fight, query):
    head = fight.session.history.head
    fight.press("F1")
    fight.enter(query)
    assert fight.dialog and fight.session.history.head is head
    fight.press("Esc")


def test_a_changed_key_replaces_the_old_one_and_is_remembered(fight):
    gm = fight
    change_key(gm, "end the turn", "Ctrl+K  Return")
    gm.launch()
    gm.press("Space")
    assert gm.turn == "Ada"
    gm.press("Ctrl+K")
    assert gm.turn == "Bo" and not gm.dialog


@pytest.mark.parametrize(
    ("pressed", "kept"),
    [
        *((key, key) for key in ("Ctrl+1", "Alt+;", "Ctrl+Alt+.", "Meta+8", "Ctrl+Shift+J", "Shift+F5")),
        ("Shift+!", "!"),
        ("Ctrl+Shift+!", "Ctrl+!"),
    ],
)
def test_a_new_key_keeps_its_modifiers_except_the_shift_that_types_it(fight, pressed, kept):
    change_key(fight, "end the turn", pressed)
    assert fight.window.menus.key("end_turn") == native(kept)
    fight.press(kept)
    assert fight.turn == "Bo"


def test_a_key_that_the_user_gave_to_a_command_of_version_2_still_does_its_work(gm):
    settings = WindowSettings()
    for id, key in {
        "fight.grapple": "X",
        "out_of_turn.swim": "F5",
        "order.hold": "F6",
        "fight.escape": "Y",
    }.items():
        settings.setValue(f"keys/{id}", key)
    settings.sync()
    gm.scene(Ada=fish(cmb=20, dice="roll"), Eel=fish(side="foe"))
    gm.press("x Return F6")
    assert gm.creature("Eel").is_gripped and gm.creature("Ada").orders == "hold"
    gm.press("F5")
    assert gm.window.turn.line.field.text() == "Ada "
    assert [each.toString() for each in gm.window.menus.actions["action.escape"].shortcuts()] == ["Y", "Z"]


def test_another_commands_key_is_taken_only_when_confirmed_and_can_be_given_back(fight):
    gm = fight
    assert "Damage" in change_key(gm, "heal", "t")
    gm.press("t")
    assert gm.rows == ["Damage…"]
    gm.press("Esc")
    assert '"Damage…" now has no key' in change_key(gm, "heal", "t Return")
    gm.press("t")
    assert gm.rows == ["Heal…"]
    gm.press("Esc F1")
    gm.type("damage")
    gm.click("Restore its default key")
    gm.press("Esc t")
    assert gm.rows == ["Damage…"]
    gm.press("Esc l")
    assert gm.rows == ["Heal…"]


def test_a_key_that_erases_text_runs_no_command_in_a_field(fight):
    change_key(fight, "remove", "Ctrl+Backspace")
    fight.press("F2 Ctrl+Backspace Esc")
    assert len(fight.order) == 2
    fight.press("Ctrl+Backspace")
    assert fight.order == ["Bo"]


def test_a_key_can_be_taken_away(fight):
    change_key(fight, "end the turn", "Backspace")
    fight.launch()
    fight.press("Space")
    assert fight.turn == "Ada"


@pytest.mark.parametrize("key", ["4", "-", "Return", "Tab", "Down", "Alt+F"])
def test_keys_that_the_window_needs_are_refused(fight, key):
    assert "is needed" in change_key(fight, "end the turn", key)
    fight.press("Space")
    assert fight.turn == "Bo"


def test_the_systems_keys_are_refused(qapp):
    with pytest.raises(UserError) as refusal:
        check_assignable(QKeySequence("F11"), [], "darwin")
    assert refusal.value.code == "key_of_the_system"


def russian(letter, code):
    """A press of a key with this scan code and virtual key."""
    return QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), BARE, code, code, 0, letter)


@pytest.mark.parametrize(("platform", "code"), [("linux", 28), ("win32", 0x54), ("darwin", 17)])
def test_a_russian_letter_stands_for_the_latin_one_on_its_key(qapp, platform, code):
    assert latin_letter(russian("е", code), platform) == "T"
    assert (
        latin_letter(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Y, BARE, code, code, 0, "y"), platform) == ""
    )


def test_a_russian_letter_runs_no_command_that_is_greyed_out(gm):
    gm.scene(start=False, Ada={"depth": 10})
    event = next(each for code in range(100) if latin_letter(each := russian("г", code)) == "U")
    before = gm.state, gm.panel
    QApplication.sendEvent(QApplication.focusWidget(), event)
    assert (gm.state, gm.panel) == before


def test_a_russian_layout_runs_commands_and_types_rolls_but_names_stay_russian(gm):
    def press(letter, latin):
        event = next(each for code in range(100) if latin_letter(each := russian(letter, code)) == latin)
        QApplication.sendEvent(QApplication.focusWidget(), event)
        gm.settle()

    gm.scene(Ada={"depth": 10})
    press("г", "U")
    press("т", "N")
    gm.enter(20)
    assert gm.row("Ada")["place"] == "surface"
    gm.press("F2")
    press("г", "U")
    gm.press("Return")
    assert gm.order == ["г"]
