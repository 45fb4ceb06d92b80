"""Looking through the library, and where those added from it start."""

import pytest

from swimtracker.library import starters
from swimtracker.rules import GAMES
from swimtracker.ui.panels.library_rows import ROW, row_of


def click_on(gm, name, *, twice=False):
    shelf = gm.window.library.list
    index = shelf.model().index(gm.shelf.index(name))
    shelf.scrollTo(index)
    gm.click(shelf.viewport(), shelf.visualRect(index).center(), twice=twice)
    return index.data(ROW)


def shown(gm):
    return gm.window.stat_block.title.name, gm.window.stat_block.text.toPlainText()


def test_a_click_shows_a_stat_block_that_rolls_nothing_until_the_gm_turns_back(gm):
    gm.scene(start=False, Ada={})
    assert click_on(gm, "Crocodile").rating == "CR 2"
    name, text = shown(gm)
    assert name == "Crocodile" and "bite +5" in text and gm.order == ["Ada"]
    assert "click:" not in gm.window.stat_block.text.toHtml()
    gm.select("Ada")
    assert shown(gm)[0] == "Ada" and "click:" in gm.window.stat_block.text.toHtml()


def test_a_search_shows_its_best_match_and_in_a_fight_escape_ends_that(gm):
    gm.scene(Ada={})
    gm.press("Ctrl+K")
    gm.type("abol")
    assert shown(gm)[0] == "Aboleth"
    gm.press("Escape")
    assert shown(gm)[0] == "Ada"


def test_a_party_has_a_band_of_its_own_and_shows_its_members(gm):
    gm.launch()
    shelf = gm.window.library.list
    picture = shelf.viewport().grab().toImage()
    party, monster = (
        picture.pixelColor(shelf.visualRect(shelf.model().index(gm.shelf.index(name))).center().x(), y + 1)
        for name in ("Sample heroes", "Aboleth")
        for y in [shelf.visualRect(shelf.model().index(gm.shelf.index(name))).top()]
    )
    assert party != monster
    assert click_on(gm, "Sample heroes").rating == "party of 4"
    assert "Corvin Reed Level 4; 34/34" in shown(gm)[1]


@pytest.mark.parametrize("game", [each for each in GAMES if each != "newera"])  # which has neither
def test_each_starter_has_a_cr_or_a_level(game):
    ratings = [row_of(each).rating for each in starters.creatures(game)]
    assert ratings and all(each.startswith(("CR ", "Level ")) for each in ratings)


def test_from_the_library_or_by_hand_the_sides_start_apart(gm):
    gm.launch()
    gm.menu("Water", "Lake")
    click_on(gm, "Great white shark", twice=True)
    click_on(gm, "Sample heroes", twice=True)
    gm.press("/by_hand")
    gm.fill({"Name": "Ada"})
    assert gm.column("place") == ["under 10 ft", *["on land"] * 5]
    assert gm.column("along") == ["65", "20", "15", "10", "5", "0"]


def test_a_shark_added_in_a_fight_joins_in_the_water_nearest_to_whoever_has_the_turn(gm):
    gm.scene({"length": 20, "depth": 3, "deck": 1}, {}, Ada={"x": 10, "in_water": False})
    gm.press("Ctrl+K")
    gm.enter("great white")
    assert (gm.row("Great white shark")["place"], gm.row("Great white shark")["along"]) == ("surface", "25")
