"""What must not mislead a GM in a hurry, or tell the players too much."""

import pytest

from swimtracker.ui.table.rows import Column
from tests.table import fish


def in_sight(gm):
    return [token.name for token in gm.window.players.window.roster._view.tokens]


def search(gm, words, key="Return"):
    gm.press("Ctrl+K")
    gm.type(words)
    gm.press(key)


def test_a_gripped_swimmers_chance_says_that_it_must_get_free(gm):
    gm.scene(Ada={"depth": 5, "air": 1}, Eel=fish(side="foe", depth=5))
    gm.line("grapple with no roll ada by eel")
    gm.wait_until(lambda: not gm.window.odds.busy)
    assert gm.row("Ada")["odds"].endswith("% if free")
    assert "if let go now" in gm.panel
    gm.click("More…")
    gm.click("Free it, no roll")
    gm.wait_until(lambda: not gm.window.odds.busy)
    assert gm.row("Ada")["odds"].endswith("%")


def test_a_foe_added_while_the_players_watch_arrives_hidden_beside_the_fight(gm):
    gm.scene(Ada={"x": 300})
    gm.open_player_window()
    search(gm, "shark")
    assert (in_sight(gm), gm.row("Shark")["along"]) == (["Ada"], "300")
    assert "H reveals" in gm.news
    gm.press("H")
    assert sorted(in_sight(gm)) == ["Ada", "Shark"]


def test_numbers_in_sight_give_no_hidden_creature_away(gm):
    gm.launch()
    search(gm, "2 crocodile")
    gm.select("Crocodile 1")
    gm.press("H")
    search(gm, "crocodile", "Shift+Return")
    search(gm, "crocodile")
    gm.open_player_window()
    assert sorted(in_sight(gm)) == ["Crocodile 1", "Crocodile 2"]
    assert len(gm.order) == 4


def test_an_untitled_fight_is_named_for_its_water_and_the_foes_in_sight(gm):
    gm.launch()
    search(gm, "3 sahuagin")
    search(gm, "shark", "Shift+Return")
    gm.menu("Water", "Channel")
    gm.press("Space")
    assert gm.state.title == "Channel: Sahuagin"


def test_a_fast_forward_that_stops_for_danger_is_red(gm):
    gm.scene(Ada={"depth": 5, "swim": 20, "air": 9})
    gm.press("/standing_order_hold")
    gm.press("Shift+Space")
    gm.wait_until(lambda: gm.news)
    assert (gm.news, gm.window.news.tone) == ("Ada has 5 rounds of air left.", "bad")


def test_one_key_opens_the_nearest_grate(gm):
    grate = {"length": 5, "blocked": True}
    gm.scene({"length": 10}, grate, {"length": 50}, grate, {}, Ada={"x": 60})
    gm.press("/nearest_grate")
    assert [stretch.blocked for stretch in gm.state.water] == [False, True, False, False, False]


def test_the_selection_ends_with_the_turn(gm):
    gm.scene(Ada=fish(), Bo=fish(), Cy=fish())
    gm.select("Cy")
    gm.press("Space T 3 Return")
    assert gm.column("hp") == ["10/10", "7/10", "10/10"]


def test_q_goes_to_the_selected_or_to_a_friend_short_of_air(gm):
    gm.scene(Ada=fish(), Bo={"x": -20, "depth": 5, "air": 1}, Eel=fish(side="foe", x=10))
    gm.press("Q")
    assert gm.creature("Ada").spot == gm.creature("Bo").spot
    gm.select("Eel")
    gm.press("Q")
    assert gm.creature("Ada").x == 5  # an enemy is approached only to within reach


def test_whoever_is_out_of_breath_is_named_above_a_long_table(gm):
    gm.scene(**{f"Eel {n}": fish(initiative=20) for n in range(40)}, Ada={"depth": 5, "air": 0})
    assert gm.window.toolbar.mode.text() == "No air: Ada"


@pytest.mark.parametrize("width", [960, 1366])
def test_the_status_column_stays_in_sight(gm, width):
    gm.scene(**{"A name of some sixty letters " * 2: {"depth": 10}})
    gm.window.resize(width, 540)
    gm.window.docks.reset()
    gm.settle()
    table = gm.window.table
    assert table.columnViewportPosition(Column.STATUS) + table.columnWidth(Column.STATUS) <= table.width()


def test_damage_after_going_for_someone_falls_on_them(gm):
    gm.scene(Eel=fish(side="foe", x=10), Ada=fish())
    gm.press("Q T 4 Return")
    assert gm.column("hp") == ["10/10", "6/10"]


def test_a_move_that_leads_nowhere_costs_nothing(gm):
    gm.scene(Ada={})
    gm.press("U")
    assert "no farther" in gm.panel and not gm.asked


def test_a_drowning_shows_its_deadline_and_the_death_is_announced(gm):
    gm.scene(Ada={"depth": 5, "air": 0, "swim": 20}, Bo=fish())
    gm.press("Space 1 Return")
    assert "2 turns to live" in gm.row("Ada")["status"]
    assert gm.window.toolbar.mode.text() == "Drowning: Ada"
    gm.press("Space Space Space")
    assert "dies as soon as its turn ends" in gm.window.turn.situation.text()
    gm.press("Space")
    assert (gm.news, gm.window.news.tone) == ("Dead: Ada. Undo takes it back.", "bad")


def test_a_grab_suggests_the_helpless_friend(gm):
    gm.scene(Ada=fish(), Eel=fish(side="foe"), Bo=fish(), Cy={"x": 5, "current_hp": -1})
    gm.press("/rescue")
    assert "towed by Ada" in gm.row("Cy")["status"]


def test_one_enter_takes_a_completed_effect(gm):
    gm.scene(Ada={})
    gm.press("G")
    gm.enter("water b")
    assert not gm.dialog and "water breathing" in gm.row("Ada")["status"]
