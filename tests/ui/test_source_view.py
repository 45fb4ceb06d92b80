"""The text that a creature was read from, beside its figures."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from swimtracker.ui.dialogs.source_text import SourceText
from tests.importers.samples import LURKER
from tests.ui.gm import files, text

# The emoji is two characters to Qt, and one to Python.
DOUBTFUL = """\
Oswin Pike 🐙
Human fighter 4
HP 9/31, AC 17, Init +2, CMD 19, Speed 30
Str 16, Con 13
Swim +4
Swim +8
"""
PLAIN = DOUBTFUL.replace("Swim +4\n", "")


def source(gm):
    return gm.dialog.findChild(SourceText)


def highlighted(gm):
    return [each.cursor.selectedText() for each in source(gm).extraSelections()]


def click_on(gm, words):
    text = source(gm)
    middle = text.text.index(words) + len(words) - 1
    gm.click(text.viewport(), text.cursorRect(text.cursor_over((middle, middle))).center())


def test_a_sheet_is_shown_before_it_joins_and_a_click_corrects_the_marked_figure(gm):
    gm.launch()
    gm.paste(DOUBTFUL)
    assert gm.order == [] and QApplication.focusWidget().accessibleName() == "Swim total"
    assert set(highlighted(gm)) == {"Oswin Pike", "31", "17", "+2", "19", "30", "16", "13", "+4", "+8"}
    click_on(gm, "+8")
    gm.press("Return")
    oswin = gm.creature("Oswin Pike")
    assert (oswin.swim, oswin.assumed, gm.dialog, gm.news) == (8, (), None, "") and gm.at_the_table


@pytest.mark.parametrize("way", ["paste", "drop", "menu", "folder"])
def test_a_sheet_with_no_doubts_is_shown_too_however_it_comes(gm, way):
    gm.launch()
    path = gm.write("crew/oswin.txt", PLAIN)
    gm.will_choose(path)
    {
        "paste": lambda: gm.paste(PLAIN),
        "drop": lambda: gm.drop(files(path)),
        "menu": lambda: gm.click("From files…"),
        "folder": lambda: gm.drop(files(path.parent)),
    }[way]()
    gm.wait_until(lambda: gm.dialog)
    assert gm.order == []
    gm.press("Return")
    assert gm.creature("Oswin Pike").swim == 8


def test_what_has_no_field_is_listed(gm):
    gm.launch()
    gm.paste(PLAIN + "Will +3\nTrident +6 (1d8+3)")
    said = [each.text() for each in gm.dialog.findChildren(QLabel)]
    gm.press("Esc")
    assert [each for each in said if each.startswith("Also")] == [
        "Also read: Size medium; Will 3; Attacks Trident; Hit dice 4; Rating Level 4."
    ]


def test_one_drop_is_one_undo_and_a_sheet_that_is_left_out_is_named(gm):
    gm.launch()
    texts = [PLAIN, LURKER, PLAIN.replace("Oswin", "Una"), "junk"]
    gm.drop(files(*(gm.write(f"{n}.txt", each) for n, each in enumerate(texts))))
    gm.press("Esc Return")
    assert sorted(gm.order) == ["Silt Lurker", "Una Pike"]
    assert "Not added: Oswin Pike" in gm.news and "3.txt" in gm.news
    gm.click("Look again")
    gm.press("Return Ctrl+Z")
    assert len(gm.order) == 2
    gm.press("Ctrl+Z")
    assert gm.order == []


def test_a_sheet_in_the_library_is_shown_the_first_time_that_it_is_added(gm):
    gm.launch()
    gm.press("Ctrl+K")
    gm.drop(text(DOUBTFUL), gm.window.library.list)
    gm.launch()
    gm.press("Ctrl+K")
    gm.type("2 oswin")
    gm.press("Shift+Return")
    gm.fill({"Swim total": 8})
    assert [(each.swim, each.hidden) for each in gm.state.creatures] == [(8, True)] * 2
    gm.press("Ctrl+K")
    gm.type("oswin")
    assert gm.shelf == ["Oswin Pike"]
    gm.press("Return")
    assert not gm.dialog and (gm.state.creatures[-1].swim, gm.state.creatures[-1].hidden) == (8, False)


def test_what_is_left_blank_stays_marked_and_one_key_opens_it_again(gm):
    gm.launch()
    gm.paste(PLAIN.replace("Swim +8", "Schwimmen 8"))
    gm.click(source(gm).viewport(), source(gm).viewport().rect().bottomRight())
    gm.press("Return")
    assert list(dict(gm.creature("Oswin Pike").assumed)) == ["swim"]
    gm.press("/check_against")
    click_on(gm, "Schwimmen 8")
    gm.press("Return")
    assert (gm.creature("Oswin Pike").swim, gm.creature("Oswin Pike").assumed) == (8, ())


def test_a_clean_import_asks_for_nothing(gm):
    gm.launch()
    gm.paste(LURKER)
    assert gm.order == ["Silt Lurker"] and not gm.news and not gm.dialog


def test_refused_text_is_finished_by_hand(gm):
    gm.launch()
    gm.paste("the old ferryman\nZähigkeit 23\nSchwimmen -2")
    assert gm.order == []
    gm.press("/check_against")
    gm.press("Return")
    assert "Name" in gm.dialog.error.text()
    for field, words in (("Name", "ferryman"), ("Full hit points", "23"), ("Swim total", "-2")):
        gm.fields(field)[0].setFocus()
        click_on(gm, words)
    gm.press("Return")
    added = gm.creature("the old ferryman")
    assert (added.full_hp, added.swim) == (23, -2)
    assert "Zähigkeit" in added.text and "con" in dict(added.assumed)


def test_text_for_another_game_is_shown_with_that_game_s_fields(gm):
    gm.scene(rules="newera", start=False, Ada={})
    gm.paste("Wick\nHP 20\nAthletics 3")
    gm.press("Return")
    assert (gm.creature("Wick").full_hp, gm.creature("Wick").athletics) == (20, 3)
