"""The picture as a controller: a drag of the current token is a real move."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from swimtracker.core.model.state import Spot
from swimtracker.core.model.steps import Attach
from swimtracker.d20.model import Grapple
from swimtracker.ui.panels.turn.option_list import OptionButton
from tests.table import ashore, every_game, fish
from tests.ui.gm import ALT
from tests.ui.graph_fights import drag, move_mouse, pixels

FERRY = ({"length": 20}, {"length": 20, "deck": 3}, {})


def at(gm, name):
    return gm.creature(name).x, gm.creature(name).depth


def gripped(gm, **more):
    gm.scene(Ada={"depth": 10}, Eel=fish(side="foe", depth=10), **more)
    gm.session.take(Attach(who=gm.creature("Ada").id, to=gm.creature("Eel").id))


def test_it_shows_the_cost_and_the_chance_and_then_asks_for_the_roll(gm):
    gm.scene(Ada={"depth": 10})
    before = pixels(gm.window.water)
    with gm.holding_token("Ada", Spot(25, 10)):
        assert gm.picture_says == (
            "Swim, falling short: under 10 ft, 15 ft along\n15 ft · full round · DC 10: 55 % · −2 air"
        )
        assert pixels(gm.window.water) != before
    assert "Swim DC 10" in gm.asked and not gm.picture_says
    gm.drag_token("Ada", Spot(5, 20))
    assert "Answer the turn panel first" in gm.picture_says
    gm.enter(15)
    assert at(gm, "Ada") == (15, 10) and "No action left" in gm.panel and not gm.picture_says


@every_game
def test_several_moves_are_one_undo(gm, game):
    gm.scene(*FERRY, rules=game, settings={"ask_party": False}, Ada={"x": 15})
    gm.drag_token("Ada", Spot(20, 0, in_water=False))
    assert (gm.row("Ada")["place"], gm.row("Ada")["along"]) == ("on deck", "20") and "On deck" in gm.panel
    gm.press("Ctrl+Z")
    assert (gm.row("Ada")["place"], gm.row("Ada")["along"]) == ("surface", "15")


def test_a_failed_swim_leaves_the_climb_untried(gm):
    gm.scene(*FERRY, Ada={"x": 15})
    gm.drag_token("Ada", Spot(20, 0, in_water=False))
    gm.enter(8)
    assert at(gm, "Ada") == (15, 0) and "move action left" in gm.panel


def test_a_grip_is_broken_only_by_overruling(gm):
    gripped(gm)
    with gm.holding_token("Ada", Spot(0, 5)):
        assert "Eel" in gm.picture_says and "can't move" in gm.picture_says
    assert gm.creature("Ada").is_gripped and "can't move" in gm.panel
    gm.click("Do it anyway")
    gm.enter(15)
    assert at(gm, "Ada") == (0, 5) and not gm.creature("Ada").hold


def test_placing_one_that_is_held_asks_first(gm):
    gripped(gm)
    gm.drag_token("Ada", Spot(20, 5), ALT)
    assert gm.creature("Ada").is_gripped and "Eel grapples Ada" in gm.panel
    gm.click("Do it anyway")
    assert at(gm, "Ada") == (20, 5) and not gm.creature("Ada").hold


def test_a_holder_and_its_victim_are_placed_together_with_the_grip_kept(gm):
    gripped(gm, start=False)
    gm.select("Ada", "Eel")
    gm.drag_token("Ada", Spot(20, 5))
    assert at(gm, "Ada") == at(gm, "Eel") == (20, 5) and gm.creature("Ada").is_gripped


def test_a_holder_drags_its_victim(gm):
    gm.scene(Eel=fish(side="foe", cmb=5, depth=5), Ada=fish(cmd=10, depth=5))
    gm.session.take(Grapple(target=gm.creature("Ada").id))
    gm.press("Space Space")
    with gm.holding_token("Eel", Spot(0, 20)):
        assert gm.picture_says.startswith("Drag Ada: under 20 ft") and "standard action" in gm.picture_says
    assert at(gm, "Ada") == (0, 20) and gm.creature("Ada").is_gripped


def test_another_creature_stays_unless_alt_is_held(gm):
    gm.scene(Ada=ashore(), Eel=fish(side="foe", x=20, depth=10))
    gm.drag_token("Eel", Spot(10, 20))
    assert at(gm, "Eel") == (20, 10) and "Hold Alt to place Eel" in gm.picture_says
    move_mouse(gm.window.water, QPointF(5, 5))
    assert not gm.picture_says
    with gm.holding_token("Eel", Spot(10, 20)):
        QTest.keyPress(gm.window.windowHandle(), Qt.Key.Key_Alt)
        assert gm.picture_says.startswith("Place it: under 20 ft, 10 ft along")
    QTest.keyRelease(gm.window.windowHandle(), Qt.Key.Key_Alt)
    assert at(gm, "Eel") == (10, 20) and gm.at_the_table


def test_a_drag_that_would_get_nowhere_costs_nothing(gm):
    gm.scene({"length": 10}, {"length": 5, "blocked": True}, {}, Ada={"x": 10})
    gm.drag_token("Ada", Spot(25, 0))
    assert "no farther" in gm.panel and "A full turn left" in gm.panel


def test_an_unsteady_hand_keeps_the_depth_and_a_large_token_may_be_taken_by_its_rim(gm, qtbot):
    gm.scene({"depth": 90}, Kraken=fish(size="gargantuan", depth=40))
    view = gm.window.water
    rim = view.point_of(gm.creature("Kraken").id) + QPointF(40, 0)
    drag(qtbot, view, rim, rim + QPointF(2 * view.frame.square, 8))
    assert at(gm, "Kraken") == (10, 40)


def click_token(gm, name):
    view = gm.window.water
    gm.click(view.viewport(), view.point_of(gm.creature(name).id).toPoint())
    menu = QApplication.activePopupWidget()
    return {each.entry.title: each for each in menu.findChildren(OptionButton)} if menu else {}


def test_a_click_on_another_token_offers_what_could_be_done_to_it(gm):
    gm.scene(Ada={"depth": 10}, Bo={"x": -5, "depth": 10}, Eel=fish(side="foe", x=5, depth=10))
    assert click_token(gm, "Ada") == {}
    assert "Grapple Eel" in click_token(gm, "Eel")
    QApplication.activePopupWidget().close()
    gm.click(click_token(gm, "Bo")["Rescue Bo"])
    assert QApplication.activePopupWidget() is None
    gm.enter(20)
    assert gm.creature("Bo").holder == gm.creature("Ada").id


def test_a_click_says_why_a_grapple_is_out_of_the_question(gm):
    gm.scene(Ada={"depth": 10}, Bo={"depth": 10}, Eel=fish(side="foe", x=5, depth=10))
    gm.session.take(Attach(who=gm.creature("Bo").id, to=gm.creature("Ada").id))
    assert "Bo" in click_token(gm, "Eel")["Grapple Eel"].entry.details
    QApplication.activePopupWidget().close()
