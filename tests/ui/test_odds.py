"""The odds and fast-forward, as the window shows them."""

from swimtracker.core.model.steps import End
from tests.table import fish

WEAK = {"swim": -1, "depth": 15}
ROUGH = {"conditions": "rough", "depth": 15}


def worked_out(gm):
    gm.wait_until(lambda: not gm.window.odds.busy)


def test_u_takes_the_advised_swim_even_before_the_odds_are_in(gm, monkeypatch):
    monkeypatch.setattr("swimtracker.ui.controllers.odds._SLICE_SECONDS", 0)
    monkeypatch.setattr("swimtracker.ui.controllers.odds._LONGEST_WAIT_SECONDS", 60)
    gm.scene(ROUGH, Ada=WEAK)
    assert gm.window.odds.busy
    gm.press("U")
    gm.enter("20")
    assert (gm.creature("Ada").depth, gm.creature("Ada").exerted) == (5, False)


def test_nothing_is_said_of_odds_that_are_certain_and_u_takes_one_move(gm):
    gm.scene(Ada={"swim": 20, "depth": 5})
    worked_out(gm)
    assert "%" not in gm.panel and gm.row("Ada")["odds"] == ""
    gm.press("U")
    assert (gm.creature("Ada").depth, gm.state.so_far.actions_spent) == (0, 1)


def test_a_water_breather_on_deck_is_told_that_it_needs_water(gm):
    gm.scene({"deck": 5}, Eel=fish(side="foe", breathes="water", in_water=False))
    worked_out(gm)
    assert gm.row("Eel")["odds"] == ""
    assert "needs water" in gm.panel and "Chance" not in gm.panel


def test_a_swimmer_in_a_flooding_room_is_told_its_last_safe_round_once_that_is_near(gm):
    room = {"length": 20, "depth": 10, "rises": 1, "ceiling": 40}
    gm.scene(room, {"length": 90, "roof": True}, {}, Ada={"swim": 20, "speed": 20, "x": 10})
    worked_out(gm)
    assert "can't breathe here from round 31" in gm.panel
    assert "Last safe round" not in gm.panel
    gm.session.take(End(times=37))
    worked_out(gm)
    assert "Last safe round (95 %): 42" in gm.panel
