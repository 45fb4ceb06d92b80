"""Decks, floods and the layout of the water, handled on the picture in the real window."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from swimtracker import presets
from swimtracker.core.model.state import Spot
from swimtracker.core.model.water import deck_at
from swimtracker.rules import RULESETS
from tests.ui.gm import ALT
from tests.ui.graph_fights import drag, pixels

HARBOR = ({"length": 20, "depth": 20}, {"length": 20, "depth": 20, "deck": 5}, {"length": 30}, {"depth": 10})
ROOM = ({"length": 30, "depth": 2, "rises": 2, "ceiling": 12}, {"depth": 2, "ceiling": 12})


@pytest.fixture
def pull(gm, qtbot):
    """Drags from one (feet along, feet above the first waterline) to another."""

    def point(feet, level):
        view = gm.window.water
        view.settle()
        return QPointF(view.frame.x(feet), view.frame.y(level))

    return lambda start, end: drag(qtbot, gm.window.water, point(*start), point(*end))


def column(gm, key):
    return [getattr(each, key) for each in gm.state.water]


def open_stretch_menu(gm, x):
    gm.right_click(gm.window.water.viewport(), gm.window.water.point_of(Spot(x, 1)).toPoint())


@pytest.mark.parametrize(
    ("start", "end", "lengths"),
    [
        ((40, -10), (51, -10), [20, 30, 20, 100]),
        ((40, -10), (-30, -10), [20, 5, 45, 100]),
        ((40, -10), (75, -10), [20, 45, 5, 100]),
        ((70, -5), (60, -5), [20, 20, 20, 100]),
    ],
)
def test_dragging_a_border_moves_no_other_and_squeezes_nothing_out(gm, pull, start, end, lengths):
    gm.scene(*HARBOR, Ada={})
    pull(start, end)
    assert column(gm, "length") == lengths
    gm.press("Ctrl+Z")
    assert column(gm, "length") == [20, 20, 30, 100]


def test_dragging_the_floor_and_a_deck(gm, pull):
    gm.scene(*HARBOR, Ada={})
    pull((55, -30), (55, -15))
    pull((30, 3), (30, 8))
    assert (column(gm, "depth"), column(gm, "deck")) == ([20, 20, 15, 10], [None, 10, None, None])


def test_a_drag_that_comes_back_changes_nothing(gm, pull):
    gm.scene(*HARBOR, Ada={})
    before = gm.session.history.head
    pull((40, -10), (41, -20))
    assert gm.session.history.head is before


def test_a_boat_dragged_sideways_takes_its_crew(gm, pull):
    gm.scene(*HARBOR, Ada={"x": 20, "in_water": False}, Bo={"x": 25, "depth": 15})
    pull((33, 3), (48, 3))
    assert column(gm, "length") == [35, 20, 15, 100]
    assert (gm.creature("Ada").spot, gm.creature("Bo").x) == (Spot(35, 0, in_water=False), 25)


def test_lowering_the_floor_of_a_room_leaves_its_ceiling(gm, pull):
    gm.scene(*ROOM, Ada={})
    pull((15, -2), (15, -4))
    pull((35, 10), (35, 0))
    assert [(each.depth, each.ceiling, each.roof) for each in gm.state.water] == [
        (4, 14, False),
        (2, 2, True),
    ]


@pytest.mark.parametrize(
    ("x", "spot"), [(30, Spot(30, 0, in_water=False)), (43, Spot(40, 0, in_water=False)), (65, Spot(65, 0))]
)
def test_a_token_dragged_above_the_water_lands_on_a_deck_or_else_floats(gm, pull, x, spot):
    gm.scene(*HARBOR, start=False, Ada={"x": 10, "depth": 10})
    pull((10, -10), (x, 8))
    assert gm.creature("Ada").spot == spot


def test_a_boat_is_there_with_nobody_on_it(gm):
    gm.scene(*HARBOR, Ada={"depth": 10})
    hull = gm.window.water.point_of(Spot(30, -3)).toPoint()
    colour = pixels(gm.window.water).pixelColor(hull)
    assert colour.red() > colour.blue() + 30


def test_the_stretch_menu_splits_sets_and_removes(gm):
    gm.scene({"name": "Lake", "depth": 20}, Ada={})
    open_stretch_menu(gm, 15)
    gm.pick("Split at 15 ft")
    open_stretch_menu(gm, 20)
    gm.pick("Deck (ft above the water)…")
    gm.enter(5)
    open_stretch_menu(gm, 20)
    gm.pick("Depth (ft)…")
    gm.enter("12/2")
    open_stretch_menu(gm, 20)
    gm.pick("Roofed")
    open_stretch_menu(gm, 20)
    items = QApplication.activePopupWidget().actions()
    assert len([each for each in items if not each.isSeparator()]) <= 10
    assert not any(each.menu() for each in items)
    gm.pick("Show the players all of it")
    first, second = gm.state.water
    assert (first.length, first.depth, first.deck, first.roof) == (15, 20, None, False)
    assert (second.depth, second.deck, second.roof, second.revealed) == (6, 5, True, True)
    open_stretch_menu(gm, 20)
    gm.pick("Remove this stretch")
    assert column(gm, "depth") == [20]


def test_the_flood_stops_drains_and_starts_again_at_its_rate(gm):
    gm.scene(*ROOM, Ada={})
    for key, rates in (
        ("/stop_the_flood", [0, 0]),
        ("/drain", [-2, 0]),
        ("/start_the_flood", [2, 0]),
        ("/drain", [-2, 0]),
    ):
        gm.press(key)
        assert column(gm, "rises") == rates


@pytest.mark.parametrize("rules", RULESETS)
def test_every_preset_can_be_laid_and_puts_those_on_land_on_its_deck(gm, rules):
    gm.scene(rules=rules, Ada={"in_water": False})
    for name, water in presets.waters().items():
        gm.menu("Water", name)
        assert column(gm, "name") == [each["name"] for each in water]
        assert not any(any(column(gm, key)) for key in gm.state.rules.unused & {"cold", "rapids"})
        assert deck_at(gm.state.water, gm.creature("Ada").x) and not gm.creature("Ada").in_water
        gm.press("Ctrl+Z")


def test_a_room_typed_full_has_no_air_and_typed_shallow_has_it_back(gm):
    gm.scene(*ROOM, Ada={"x": 25})
    for depth, roof in ((12, True), (5, False)):
        open_stretch_menu(gm, 10)
        gm.pick("Depth (ft)…")
        gm.enter(depth)
        assert (gm.state.water[0].depth, gm.state.water[0].roof) == (depth, roof)


def test_a_right_click_on_a_token_selects_it_and_opens_its_menu(gm):
    gm.scene(*HARBOR, Ada={}, Bo={"x": 50, "depth": 10})
    view = gm.window.water
    gm.right_click(view.viewport(), view.point_of(gm.creature("Bo").id).toPoint())
    gm.pick("Remove")
    assert gm.order == ["Ada"]


def test_a_rope_made_fast_on_a_deck_goes_along_with_it(gm, pull):
    gm.scene(*HARBOR, Ada={"x": 60, "rope": 40}, Bo={"x": 0, "rope": 10})
    pull((30, 3), (40, 3))
    assert [each.rope for each in gm.state.creatures] == [50, 10]


def test_selected_tokens_at_one_spot_are_placed_together(gm):
    gm.scene(*HARBOR, Ada={}, Bo={}, Cy={"x": 5}, Eel={"side": "foe"})
    gm.line("select the party")
    gm.drag_token("Ada", Spot(30, 0, in_water=False), ALT)
    assert gm.column("along") == ["30", "30", "5", "0"]


def test_blocking_a_stretch_from_its_menu_moves_whoever_it_would_bury(gm):
    gm.scene({"length": 20}, {"length": 20}, {}, Ada={"x": 35, "depth": 20})
    open_stretch_menu(gm, 25)
    gm.pick("Blocked")
    assert (gm.creature("Ada").x, gm.news) == (45, "Moved to the nearest water: Ada.")
