"""Fights played by key and mouse in the real window."""

import pytest
from PySide6.QtGui import QTextCursor

from tests.monsters import BITE, SHIP, crocodile, raider
from tests.table import ashore, both_games, fish

TAMSIN = {"hp": 30, "ac": 12, "cmd": 12, "swim": 20}


def result(gm):
    return gm.window.turn.result.text() if gm.window.turn.result.isVisible() else ""


def offers(gm):
    return {each.title: each.details.replace("\N{NO-BREAK SPACE}", " ") for each in gm.window.turn.entries}


def hp(gm, name):
    return next(each.current_hp for each in gm.state.creatures if each.name == name)


def click_in_stat_block(gm, words):
    view = gm.window.stat_block.text
    found = view.document().find(words)
    assert not found.isNull(), view.toPlainText()
    found.setPosition(found.selectionStart() + 1, QTextCursor.MoveMode.MoveAnchor)
    view.setTextCursor(found)
    gm.click(view.viewport(), view.cursorRect(found).center())


def test_the_crocodile_bites_grabs_and_drags_and_its_victim_escapes(gm):
    gm.scene(Crocodile=crocodile(x=25), Tamsin=TAMSIN)
    assert offers(gm)["Close and bite Tamsin"] == "20 ft · 70 % for 1d8+4, grapples 95 %"
    gm.dice.faces, gm.keys_pressed = [14, 4, 10], 0
    gm.press("a")
    assert result(gm).startswith("Crocodile bites Tamsin: 14 + 5 = 19 against AC 12; 8 damage")
    assert "grapples Tamsin" in result(gm) and "\n" not in result(gm)
    gm.press("Space")
    assert (gm.keys_pressed, gm.turn) == (2, "Tamsin") and "grappled by Crocodile" in gm.row("Tamsin")[
        "status"
    ]

    assert next(iter(offers(gm).items())) == ("Escape from Crocodile", "needs 18")
    gm.press("z")
    gm.enter(17)
    assert "fails to escape" in result(gm)
    gm.dice.faces = [10, 2]
    gm.press("Space d")
    gm.enter(5)  # her free try, before she is dragged under
    assert (gm.row("Tamsin")["place"], hp(gm, "Tamsin")) == ("under 15 ft", 16)
    gm.press("Space z")
    gm.enter(18)
    assert "Tamsin escapes from Crocodile" in result(gm) and "grappled" not in gm.row("Tamsin")["status"]


def test_one_undo_takes_back_the_move_and_the_bite(gm):
    gm.scene(Crocodile=crocodile(x=25), Tamsin=TAMSIN)
    before = gm.state
    gm.press("a")
    assert gm.button("Undo: Crocodile bites Tamsin")
    gm.press("Ctrl+Z")
    assert gm.state is before and not result(gm)


def test_one_key_changes_the_target_and_leaves_the_attackers_stat_block(gm):
    gm.scene(Crocodile=crocodile(), Ada=TAMSIN, Bo=TAMSIN | {"x": 20})
    gm.press("Shift+T")
    assert "Close and bite Bo" in offers(gm) and gm.window.stat_block.title.name == "Crocodile"
    gm.press("Shift+T")
    assert "Full attack on Ada" in offers(gm)
    gm.select("Bo")
    assert "Close and bite Bo" in offers(gm) and gm.window.stat_block.title.name == "Bo"
    gm.select("Crocodile")
    assert "Close and bite Bo" in offers(gm)


def test_a_selected_friend_is_not_attacked(gm):
    gm.scene(Crocodile=crocodile(), Mate=crocodile(), Ada=TAMSIN)
    gm.select("Mate")
    gm.press("a")
    assert hp(gm, "Mate") == 22 and hp(gm, "Ada") < 30


def test_a_player_is_asked_once_what_they_strike_with(gm):
    gm.scene(Ada=TAMSIN, Eel=fish(side="foe", ac=14, hp=30))
    gm.press("a s Return")
    assert gm.asked == "Attack against AC 14: needs 16"
    gm.type("17")
    assert "17 − 2 slashing in water = 15: hits Eel" in gm.panel
    gm.press("Return 9")
    assert "9 → 4 (halved in water): 4 damage, leaving 26 hp" in gm.panel
    gm.press("Return Space Space a")
    gm.enter(15)
    assert "Ada misses Eel" in result(gm)
    gm.press("Space Space /attack_p_+2 1 2 Return 9 Return")
    assert hp(gm, "Eel") == 17
    gm.press("Space Space")
    assert offers(gm)["Attack Eel: piercing"] == "needs 14"


def test_with_a_listed_weapon_the_damage_typed_is_what_the_player_calls(gm):
    gm.scene(Ada=fish(attacks=[BITE]), Eel=fish(side="foe", ac=14, hp=30))
    gm.press("a 1 4 Return 7 Return")
    assert hp(gm, "Eel") == 23


@pytest.mark.parametrize("typed", ["", "n12", "t4"])
def test_an_unknown_bonus_is_never_rolled_as_0(gm, typed):
    gm.scene(Ada=fish(), Eel=fish(side="foe", ac=14))
    gm.press("a p Return")
    asked = gm.session.question
    gm.enter(typed)
    assert gm.session.question is asked
    gm.enter("n20")
    gm.press("Return")
    assert gm.asked == "Damage"


@pytest.mark.parametrize("keys", ["1 7 Return", "t 4 Return", "Return"])
def test_keys_meant_for_something_else_choose_no_weapon(gm, keys):
    gm.scene(Ada=fish(), Eel=fish(side="foe", ac=14))
    head = gm.session.history.head
    gm.press(f"a {keys}")
    assert gm.session.typing and gm.session.history.head is head


def test_damage_typed_after_holding_goes_to_the_one_held(gm):
    gm.scene(Crocodile=crocodile(), Ada=TAMSIN | {"hp": 99})
    gm.press("/grapple Space Space a")
    before = hp(gm, "Ada")
    gm.press("t 4 Return")
    assert (hp(gm, "Ada"), hp(gm, "Crocodile")) == (before - 4, 22)


def test_dr_is_asked_about_and_the_answer_is_suggested_next_time(gm):
    gm.scene(Ada=fish(attacks=[BITE]), Hag=fish(side="foe", ac=10, hp=40, dr=5, dr_bypass="magic"))
    gm.press("a")
    assert "Does Ada's bite overcome DR 5/magic?" in gm.panel
    gm.press("Return 1 5 Return 9 Return Space Space")
    assert hp(gm, "Hag") == 36
    gm.press("a y Return 1 5 Return 9 Return Space Space a Return 1 5 Return 9 Return")
    assert hp(gm, "Hag") == 18


@pytest.mark.parametrize("x", [0, 25])
def test_a_missing_ac_is_asked_for_once_and_kept(gm, x):
    gm.scene(Crocodile=crocodile(x=x), Ada=fish(hp=99))
    gm.dice.faces = [2] * 9
    gm.press("a")
    assert "What is Ada's AC?" in gm.panel
    gm.enter(17)
    assert "against AC 17" in result(gm)
    gm.press("Space Space a")
    assert gm.session.ready and "against AC 17" in result(gm)


def test_an_attack_of_opportunity_costs_the_attacker_nothing(gm):
    gm.scene(Ada=TAMSIN, Crocodile=crocodile(x=5, ready=True))
    gm.dice.faces = [10, 1, 1]
    gm.press("/aoo")
    assert (gm.turn, hp(gm, "Ada")) == ("Ada", 25)
    gm.press("Space /aoo_pi 1 4 Return 3 Return")
    assert (gm.turn, hp(gm, "Crocodile")) == ("Crocodile", 19) and "Full attack on Ada" in offers(gm)


def test_a_caster_under_water_is_offered_its_checks(gm):
    gm.scene(Ada=TAMSIN | {"depth": 5, "concentration": 6})
    gm.click("Cast…")
    gm.enter("3 fire")
    assert gm.asked.startswith("Concentration DC 18")
    gm.enter(18)
    assert gm.asked == "Caster level against DC 23"
    gm.enter(12)
    assert "loses the spell" in result(gm)


def test_an_area_spell_is_one_line_and_lists_who_took_what(gm):
    gm.scene(Ada=fish(hp=30), One=raider(), Two=raider())
    gm.select("Ada", "One", "Two")
    gm.dice.faces = [4, 4, 4, 4, 4, 13, 12]
    gm.line("5d6 ref 17")
    gm.enter(19)
    assert result(gm).splitlines() == [
        "5d6 comes to 20.",
        "Ada: 19, saves; 10 damage",
        "One: 17, saves; 10 damage",
        "Two: 16, fails; 20 damage; dying",
    ]
    gm.press("Ctrl+Z")
    assert [each.current_hp for each in gm.state.creatures] == [30, 15, 15]


def test_attacks_saves_and_dice_in_the_stat_block_can_be_clicked(gm):
    gm.scene(Crocodile=crocodile(text="Special Attacks death roll (1d8+6 plus trip)"), Ada=TAMSIN)
    gm.press("g")
    gm.enter("shaken")
    gm.dice.faces = [3, 10, 1]
    click_in_stat_block(gm, "The text as imported")
    click_in_stat_block(gm, "1d8+6")
    assert result(gm) == "Crocodile: Special Attacks: 1d8+6 comes to 9."
    click_in_stat_block(gm, "Back to the figures")
    click_in_stat_block(gm, "Ref")
    assert result(gm) == "Crocodile: Reflex: 1d20+2 comes to 12."
    click_in_stat_block(gm, "tail slap")
    assert "tail slap misses Ada" in result(gm) and gm.at_the_table


@both_games
def test_a_stat_block_shows_users_text_as_text(gm, game):
    text = "<b>Bold</b> & <img src=x> <a href='click:0'>2d6</a>"
    gm.scene(rules=game, **{"<i>Eel</i>": fish(text=text, hp=17)})
    assert "17" in gm.window.stat_block.text.toPlainText()
    click_in_stat_block(gm, "The text as imported")
    assert text in gm.window.stat_block.text.toPlainText() and gm.window.stat_block.title.name == "<i>Eel</i>"


def test_a_dying_foes_turn_passes_by_itself_within_the_same_undo(gm):
    gm.scene(Ada=fish(), One=raider(current_hp=-1), Two=raider(current_hp=-1), Bo=fish())
    before = gm.state
    gm.press("Space")
    assert gm.turn == "Bo" and result(gm) == "Passed by: One (stable) and Two (stable)."
    gm.press("Ctrl+Z")
    assert gm.state is before


@pytest.mark.parametrize(
    ("fields", "settings"),
    [
        (fish(current_hp=-1), {}),
        (fish(current_hp=-1), {"ask_party": False}),
        ({"depth": 5, "current_hp": 1, "nonlethal": 5}, {}),
        (raider(current_hp=-1), {"ask_foe": True}),
    ],
)
def test_no_roll_or_danger_of_the_partys_passes_unseen(gm, fields, settings):
    gm.scene(settings=settings, Ada=fish(), Bo=fields, Cy=fish())
    gm.press("Space")
    assert gm.turn == "Bo" and not gm.asked


def test_turns_stop_passing_when_nobody_is_left_standing(gm):
    gm.scene(One=raider(current_hp=1, nonlethal=5), Two=raider(current_hp=1, nonlethal=5))
    gm.press("Space")
    assert (gm.state.round, gm.turn) == (1, "Two")


@both_games
def test_waiting_and_acting_now(gm, game):
    gm.scene(rules=game, Ada=fish(), Bo=fish(), Cy=fish())
    gm.press("w Space")
    gm.click("Ada acts now")
    assert gm.turn == "Ada" and gm.order == ["Bo", "Ada", "Cy"]


@both_games
def test_a_rescue_by_rope(gm, game):
    gm.scene(*SHIP, rules=game, settings={"ask_party": False}, Ada=ashore(x=20), Bo={"x": 10})
    gm.line("effect floating bo")
    gm.press("/rope Space Space")
    assert gm.creature("Bo").rope == 20
    gm.press("/haul Space Space /haul")
    assert gm.row("Bo")["place"] == "on deck"


def test_a_dive_takes_the_decks_height(gm):
    gm.scene(*SHIP, Ada=ashore(x=30))
    gm.click("Dive in from 10 ft")
    assert gm.asked.startswith("Cliff dive DC 15")


@both_games
def test_no_two_buttons_read_the_same(gm, game):
    gm.scene(rules=game, Ada=ashore(), Bo={"x": 5}, Eel=fish(side="foe"))
    gm.click("More…")
    assert len(gm.rows) == len(set(gm.rows)) > 10


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("gore (2d6+3/19–20)", "2d6+3"),
        ("heals 1d8+1/level", "1d8"),
        ("for 1d4–1 rounds", "1d4-1"),
        ("2d6 + 1d4.", "2d6+1d4"),
    ],
)
def test_a_click_rolls_the_dice_whole_and_nothing_else(gm, text, dice):
    gm.scene(Eel=fish(text=text))
    click_in_stat_block(gm, "The text as imported")
    click_in_stat_block(gm, dice[:3])
    assert f": {dice} comes to" in result(gm).replace("–", "-").replace(" + ", "+")


def test_u_takes_the_swim_that_the_panel_advises(gm):
    gm.scene({"conditions": "rough"}, Ada={"depth": 20, "swim": -1})
    gm.press("u 1 5 Return")
    taken = gm.last_line
    gm.press("Ctrl+Z")
    gm.wait_until(lambda: "Best swim" in gm.panel)
    assert (
        "two moves" in taken
        and "Best swim: two moves" in gm.panel
        and "two moves" in offers(gm)["Swim to air"]
    )


def test_a_party_members_death_is_announced_though_more_steps_follow_it(gm):
    gm.scene(Raider=raider(), Ada=fish(ac=10, hp=1, con=2), Bo=fish(ac=10, hp=99))
    gm.press("a")
    assert gm.news.startswith("Dead: Ada") and hp(gm, "Bo") < 99


def test_the_rest_of_a_full_attack_is_offered_after_a_grab(gm):
    gm.scene(Crocodile=crocodile(), Ada=TAMSIN | {"hp": 99})
    gm.press("a")
    assert next(iter(offers(gm))) == "Attack Ada: tail slap"
    gm.press("d")
    assert "can move only by a grapple check" in gm.panel


def test_the_buttons_leave_room_for_long_advice(gm):
    tunnel = ({"length": 10}, {"length": 60, "roof": True}, {})
    gm.scene(
        *tunnel,
        Ada={"x": 30, "depth": 5, "swim": 6, "air": 2},
        Bo={"x": 30, "depth": 5},
        Eel=fish(side="foe"),
    )
    gm.window.resize(1366, 700)
    gm.wait_until(lambda: "Turning back" in gm.panel)
    gm.settle()
    assert gm.window.turn.verticalScrollBar().maximum() == 0


def rapier_at_the_crocodile(gm):
    rapier = {"name": "rapier", "bonus": [13], "damage": "1d6+4", "kind": "piercing", "threat": 18}
    gm.scene(Ada=fish(attacks=[rapier]), Crocodile=crocodile(hp=60))
    gm.press("a")


@pytest.mark.parametrize(
    ("typed", "threatens"), [(["32", ""], True), (["32", "17"], False), (["32 n19"], True), (["30"], False)]
)
def test_a_total_that_could_be_a_threat_asks_for_the_die(gm, typed, threatens):
    rapier_at_the_crocodile(gm)
    for each in typed:
        gm.enter(each)
    assert ("onfirm" in gm.asked) == threatens and ("amage" in gm.asked) != threatens


def test_the_damage_prompt_says_that_the_hit_is_critical(gm):
    rapier_at_the_crocodile(gm)
    gm.enter("n20")
    gm.enter(25)
    assert "critically: ×2" in gm.panel
