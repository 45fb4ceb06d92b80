"""The gallery of scenes and pieces, in the real window."""

from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF

from swimtracker import presets
from swimtracker.core.fields import read, values_of
from swimtracker.core.model.state import Spot
from swimtracker.core.model.water import Stretch, spans
from swimtracker.errors import UserError
from swimtracker.rules import RULESETS, ruleset
from swimtracker.ui.scenery import gallery
from swimtracker.ui.scenery.pieces import PIECES, with_piece
from swimtracker.ui.widgets.drops import pack_scenery
from tests.ui.graph_fights import drag, pixels

BANK = {"name": "Bank", "length": 20, "depth": 3, "deck": 1, "deck_kind": "bank"}
LAKE = (BANK, {"name": "Lake", "length": 100}, BANK)
TUNNEL = ({"length": 20}, {"name": "Tunnel", "length": 100, "roof": True}, {})
EEL = {"side": "foe", "breathes": "water", "swim_speed": 30}


def open_gallery(gm):
    tabs = gm.window.library.pages.tabBar()
    gm.click(tabs, tabs.tabRect(1).center())


def point(gm, x):
    return gm.window.water.point_of(Spot(x, 2)).toPoint()


def drop(gm, name, x):
    gm.drop(pack_scenery(name), gm.window.water.viewport(), point(gm, x))


def remove(gm, x, label):
    gm.right_click(gm.window.water.viewport(), point(gm, x))
    gm.pick(label)


def layout(gm):
    return [(each.name, end) for _, end, each in spans(gm.state.water)]


def test_the_pictures_are_drawn_only_when_first_shown_and_no_two_are_alike(gm, monkeypatch):
    drawn, draw = [], gallery.thumbnail
    monkeypatch.setattr(gallery, "thumbnail", lambda *given: drawn.append(given) or draw(*given))
    gm.launch()
    assert not drawn
    open_gallery(gm)
    gm.wait_until(lambda: drawn)
    pictures = [gm.button(name).picture() for name in (*PIECES, *presets.waters())]
    assert all(one != other for index, one in enumerate(pictures) for other in pictures[:index])
    lake = gm.button("Lake").picture()
    bank, middle = (lake.pixelColor(x, lake.height() * 2 // 3) for x in (3, lake.width() // 2))
    assert bank.red() > bank.blue() and middle.blue() > middle.red()


@pytest.mark.parametrize("rules", RULESETS)
def test_a_lake_with_a_pier_is_three_clicks_and_two_undos(gm, rules):
    gm.scene(rules=rules, start=False, Ada={}, Bo={}, Eel=EEL)
    before = gm.state
    open_gallery(gm)
    gm.click("Lake")
    gm.click("Pier")
    assert layout(gm) == [("Bank", 20), ("Pier", 50), ("Lake", 120), ("Far bank", inf)]
    assert [each.spot for each in gm.state.creatures] == [
        Spot(20, 0, False),
        Spot(15, 0, False),
        Spot(50, 10),
    ]
    gm.press("Ctrl+Z Ctrl+Z")
    assert gm.state == before


@pytest.mark.parametrize(
    ("name", "x", "borders"),
    [
        ("Pier", 70, [20, 55, 85, 120]),
        ("Pier", 40, [20, 50, 120]),  # it reaches back to the shore
        ("Pier", 5, [20, 50, 120]),
        ("Boat", 70, [20, 60, 80, 120]),
        ("Bank", 70, [20, 60, 80, 120]),
        ("Roof", 115, [20, 90, 120]),
        ("Air pocket", 70, [20, 45, 65, 75, 95, 120]),
        ("Grate", 72, [20, 70, 75, 120]),
    ],
)
def test_a_dropped_piece_has_a_sensible_size(gm, name, x, borders):
    gm.scene(*LAKE, start=False, Ada={"in_water": False})
    drop(gm, name, x)
    assert [end for _, end in layout(gm)[:-1]] == borders and name in dict(layout(gm))


@pytest.mark.parametrize(
    ("water", "name", "x"), [(LAKE, "Pier", 35), (LAKE, "Bank", 70), (TUNNEL, "Air pocket", 70)]
)
def test_a_piece_is_stretched_and_removed_without_a_trace(gm, qtbot, water, name, x):
    gm.scene(*water, start=False, Ada={"x": 5})
    before = gm.state.water
    drop(gm, name, x)
    end = dict(layout(gm))[name]
    drag(qtbot, gm.window.water, QPointF(point(gm, end)), QPointF(point(gm, end + 20)))
    assert dict(layout(gm))[name] == end + 20
    remove(gm, x, f"Remove the {name.lower()}")
    assert gm.state.water == before


@pytest.mark.parametrize(
    ("x", "way", "borders"), [(35, 20, [20, 40, 70, 120]), (105, -20, [20, 70, 100, 120])]
)
def test_a_pier_pulled_off_the_shore_leaves_water_behind_it(gm, qtbot, x, way, borders):
    gm.scene(*LAKE, start=False, Ada={"in_water": False})
    drop(gm, "Pier", x)
    ends = (gm.window.water.point_of(Spot(at, -3)) for at in (x, x + way))
    drag(qtbot, gm.window.water, *ends)
    assert layout(gm)[:-1] == list(zip(("Bank", "Lake", "Pier", "Lake"), borders, strict=True))


def test_nobody_stays_downstream_once_the_river_is_gone(gm):
    gm.scene({"current": 10, "crosswise": True}, Ada={"x": 70, "downstream": 40})
    drop(gm, "Bank", 70)
    assert gm.creature("Ada").spot == Spot(70, 0, False, 40)
    gm.menu("Water", "Lake")
    assert gm.creature("Ada").downstream == 0


def test_a_held_piece_is_shown_in_place_and_changes_nothing_yet(gm):
    gm.scene(*LAKE, start=False, Ada={"in_water": False})
    hull = gm.window.water.point_of(Spot(64, -1)).toPoint()
    with gm.dragging(pack_scenery("Boat"), gm.window.water.viewport(), point(gm, 70) + QPoint(0, 60)):
        colour = pixels(gm.window.water).pixelColor(hull)
        assert colour.red() > colour.blue() + 30 and len(gm.state.water) == 3


def test_a_piece_dropped_before_0_ft_moves_the_whole_scene_along_but_not_in_a_fight(gm):
    gm.scene({}, start=False, Ada={"rope": 5}, Eel=EEL | {"x": 10, "depth": 5})
    drop(gm, "Boat", -15)
    assert layout(gm) == [("", 20), ("Boat", 40), ("", inf)]
    assert ([each.x for each in gm.state.creatures], gm.creature("Ada").rope) == ([45, 55], 50)
    gm.press("Ctrl+Z Space")
    drop(gm, "Boat", -15)
    assert (layout(gm)[:2], gm.column("along")) == ([("", 5), ("Boat", 25)], ["0", "10"])


def test_a_bank_buries_nobody_and_says_who_moved(gm):
    gm.scene(*LAKE, Ada={"x": 70}, Eel=EEL | {"x": 75, "depth": 20})
    before = gm.state
    drop(gm, "Bank", 70)
    assert [each.spot for each in gm.state.creatures] == [Spot(70, 0, False), Spot(85, 20)]
    assert gm.news == "Moved onto the bank: Ada. Moved to the nearest water: Eel."
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_a_roof_over_a_swimmer_warns(gm):
    gm.scene(*LAKE, Ada={"x": 70}, Eel=EEL | {"x": 70})
    drop(gm, "Roof", 70)
    assert (gm.news, gm.window.news.tone) == ("No air there now for Ada.", "warn")


@pytest.mark.parametrize(
    ("first", "spot", "news"),
    [(BANK, Spot(20, 0, False), "to the nearest ground"), ({"length": 20}, Spot(45, 0), "into the water")],
)
def test_removing_a_boat_strands_nobody(gm, first, spot, news):
    gm.scene(
        first, {"length": 20}, {"name": "Boat", "length": 20, "deck": 2}, {}, Ada={"x": 45, "in_water": False}
    )
    remove(gm, 55, "Remove the boat")
    assert (gm.creature("Ada").spot, gm.news) == (spot, f"Moved {news}: Ada.")


def test_a_scene_chosen_in_a_fight_moves_only_those_who_must(gm):
    gm.scene({}, Ada={"depth": 10}, Eel=EEL | {"x": 70, "depth": 20})
    gm.menu("Water", "Lake")
    assert [each.spot for each in gm.state.creatures] == [Spot(25, 10), Spot(70, 20)]
    assert gm.news == "Moved to the nearest water: Ada."


def test_a_piece_that_cannot_be_laid_says_why(gm):
    gm.scene({"roof": True}, start=False, Ada={"initiative": None})
    drop(gm, "Boat", 10)
    assert gm.news == "There is no open water for the boat."
    gm.press("Space")
    drop(gm, "Grate", 10)
    assert gm.news.startswith("Answer the turn panel first") and len(gm.state.water) == 1


def test_in_a_fight_the_library_stays_while_its_gallery_is_used(gm):
    gm.scene(*LAKE, Ada={"in_water": False})
    gm.press("Ctrl+K")
    open_gallery(gm)
    gm.click("Boat")
    assert "Boat" in dict(layout(gm)) and gm.at_the_table


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", *presets.waters()]),
    st.lists(st.tuples(st.sampled_from(list(PIECES)), st.floats(-80, 250), st.booleans()), max_size=6),
)
def test_any_pieces_make_valid_water_and_move_no_other_border(scene, drops):
    water = presets.water(scene, ruleset("pf1")) if scene else (Stretch(),)
    for name, feet, may_shift in drops:
        try:
            edit = with_piece(water, name, feet, 60, may_shift=may_shift)
        except UserError:
            assert not any(PIECES[name].fits(each) for each in water)
            continue
        assert all(Stretch(**read(Stretch, values_of(each))) == each for each in edit.water)
        assert {end + edit.shift for _, end, _ in spans(water)} <= {end for _, end, _ in spans(edit.water)}
        assert name in [each.name for each in edit.water] and (may_shift or not edit.shift)
        water = edit.water
