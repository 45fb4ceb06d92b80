"""Correcting a past roll in the window."""

import shutil
from pathlib import Path

import pytest

from swimtracker.core.model.steps import Add
from swimtracker.exports.render import FORMATS, render
from swimtracker.rules.pf1.model import MakeAttack
from swimtracker.storage.document import read_history
from tests.storage.keep import KEPT
from tests.table import ashore


def play(gm, total):
    """Oru swims for the surface with this total, and three more turns pass, each with a roll."""
    gm.scene(Oru={"depth": 30}, Bo={"depth": 20}, Eel={"side": "foe", "depth": 20, "hp": 5, "con": 0})
    gm.press("u")
    gm.enter(total)
    gm.press("Space Space")
    gm.enter(12)
    gm.dice.faces = [3]
    gm.press("Space u")
    gm.enter(13) if gm.asked else None
    return gm


@pytest.fixture
def fight(gm):
    return play(gm, 6)


def click_line(gm, words):
    log = gm.window.log
    cursor = log.document().find(words)
    assert not cursor.isNull()
    log.setTextCursor(cursor)
    log.ensureCursorVisible()
    gm.click(log.viewport(), log.cursorRect(cursor).center())


@pytest.mark.parametrize("keys", ["Up Up Up", "6 >"])
def test_a_roll_three_turns_back_takes_five_keys_and_one_undo(fight, keys):
    gm, wrong, start = fight, fight.state, fight.keys_pressed
    gm.press(f"Shift+R {keys}")
    assert "Oru's Swim roll in round 1: a total of 6" in gm.panel
    gm.type("16")
    assert "Oru: " in gm.panel and "(was " in gm.panel and gm.state == wrong
    gm.press("Return")
    assert gm.keys_pressed - start - len("16") <= 5
    right = gm.state
    assert right != wrong and read_history(gm.session.document.path).state == right and gm.at_the_table
    gm.press("Ctrl+Z")
    assert gm.state == wrong
    assert play(gm, 16).state == right


def test_a_click_in_the_log_picks_the_roll_even_after_reopening(fight):
    gm = fight
    gm.launch()
    click_line(gm, "Bo: Swim")
    assert "Bo's Swim roll in round 1: a total of 12" in gm.panel
    gm.press("Down")
    assert "Eel's Swim roll in round 1: the d20 showed 3" in gm.panel


@pytest.mark.parametrize(
    ("typed", "why"), [("21", "21"), ("2d6", "Dice"), ("7>8", "No roll was 7"), ("1.5", "")]
)
def test_a_wrong_number_is_refused_and_escape_changes_nothing(fight, typed, why):
    gm, head = fight, fight.session.history.head
    gm.press("Shift+R Up")
    gm.enter(typed)
    assert gm.session.asking and gm.window.turn.prompt.field.refused and why in gm.panel
    gm.press("Esc")
    assert gm.session.history.head is head and gm.at_the_table


@pytest.mark.parametrize("typed", ["-5", "=-5", "7>2-7", "n-5"])
def test_damage_cannot_be_corrected_to_less_than_0(gm, typed):
    spear = {"name": "spear", "bonus": [5], "damage": "1d8", "kind": "piercing"}
    gm.scene(Oru=ashore(attacks=[spear]), Orc=ashore(side="foe", hp=30, ac=12))
    gm.press("a 1 5 Return 7 Return Shift+R")
    gm.enter(typed)
    assert "must be 0 or more" in gm.panel and gm.row("Orc")["hp"] == "23/30"


def test_arrows_pick_no_roll_in_a_later_question(fight):
    fight.press("Shift+R Esc t Up")
    assert "Correct a roll" not in fight.panel


def test_players_see_no_trace_of_a_fudge(gm):
    def logs():
        return [render(gm.session.history, format, players=True) for format in FORMATS]

    for die in (3, 18):
        gm.scene(Eel={"side": "foe", "depth": 20}, Ada=ashore())
        gm.dice.faces = [die]
        gm.press("u Space")
        if die == 3:
            gm.press("Shift+R")
            gm.enter(18)
            fudged = logs()
            assert "corrected" in gm.log.lower()
    assert logs() == fudged


@pytest.fixture
def killed(gm):
    """Bo died of a damage roll, and so had no turn, in which he would have had to swim."""
    gm.scene(Ada=ashore(), Bo={"depth": 20, "hp": 5, "con": 0}, Cy=ashore())
    gm.select("Bo")
    gm.dice.faces = [6]
    gm.press("t")
    gm.enter("1d6")
    gm.press("Space " * 4)
    assert (gm.state.round, gm.turn) == (3, "Ada")
    gm.press("Shift+R 1")
    assert "Bo's Swim roll in round 1 is then needed" in gm.panel
    gm.press("Return")
    return gm


def test_new_rolls_of_the_party_are_asked_for(killed):
    gm = killed
    gm.enter(11)
    gm.type("2")
    assert "Bo: ok (was dead)" in gm.panel and "2 turns more" in gm.panel
    gm.press("Return")
    assert (gm.creature("Bo").current_hp, gm.creature("Bo").depth, gm.turn) == (4, 25, "Ada")


def test_or_rolled_all_at_once_and_shown_before_they_count(killed):
    gm = killed
    gm.click("Roll any more for me")
    gm.press("Return")
    assert gm.creature("Bo").current_hp == -1 and "Bo: ok (was dead)" in gm.panel
    gm.enter(5)
    assert gm.session.asking
    gm.press("Ctrl+A 1 Return")
    assert gm.creature("Bo").current_hp == 4 and gm.at_the_table


def test_with_no_roll_it_says_so(gm):
    gm.scene(Ada=ashore())
    gm.press("Shift+R")
    assert "no roll" in gm.news and gm.at_the_table


def test_rolls_from_version_1_say_that_they_cannot_be_corrected(gm):
    gm.launch(gm.folder / shutil.copy(KEPT / "version-1" / "newera.swim", gm.folder))
    gm.press("Shift+R")
    assert "version 1" in gm.news
    gm.press("Esc")
    click_line(gm, "Ilsabet: Breath")
    assert "version 1" in gm.news and not gm.session.asking


@pytest.mark.parametrize("typed", ["15", "4>15", "6>17"])
def test_foes_that_share_an_initiative_share_its_correction(gm, typed):
    gm.scene(Ada=ashore(initiative=10))
    gm.dice.faces = [4]
    gm.session.take(*(Add(creature={"name": name, "side": "foe", "init": 2}) for name in ("Eel", "Gar")))
    gm.press("Shift+R")
    gm.enter(typed)
    assert [(each.name, each.initiative) for each in gm.state.creatures] == [
        ("Eel", 17),
        ("Gar", 17),
        ("Ada", 10),
    ]


def test_a_miss_that_becomes_a_hit_asks_for_the_damage(gm):
    gm.scene(Ada=ashore(), Ogre=ashore(side="foe", ac=15, hp=30))
    gm.session.take(MakeAttack(target=gm.creature("Ogre").id, kind="piercing"))
    gm.enter(6)
    gm.press("Space Shift+R")
    gm.enter(16)
    gm.press("Return")
    assert "Type the total" in gm.panel
    gm.enter(9)
    assert gm.creature("Ogre").current_hp == 21


def test_each_group_of_foes_is_one_roll_to_pick_from_the_start_of_the_fight(gm):
    gm.scene(Ada=ashore(initiative=10), start=False)
    for names in (("Eel", "Gar"), ("Cod", "Dab")):
        gm.session.take(*(Add(creature=ashore(name=name, side="foe")) for name in names))
    gm.dice.faces = [4, 4]
    gm.press("Space Shift+R")
    assert "Cod's initiative" in gm.panel
    gm.press("Up Down Up")
    assert "Eel's initiative" in gm.panel
    gm.enter(19)
    assert [each.initiative for each in gm.state.creatures] == [19, 19, 10, 4, 4]


def test_dice_typed_for_several_are_rolled_once_and_corrected_for_all(gm):
    gm.scene(Ada=ashore(hp=30), Bo=ashore(hp=30), Cy=ashore(hp=30))
    for names in (("Ada", "Bo"), ("Bo", "Cy")):
        gm.select(*names)
        gm.dice.faces = [2, 3]
        gm.press("t")
        gm.enter("1d6+1d4")
    assert [each.current_hp for each in gm.state.creatures] == [25, 20, 25]
    gm.launch()
    gm.press("Shift+R Up Up Up")
    gm.enter(6)
    assert [each.current_hp for each in gm.state.creatures] == [21, 16, 25]


def test_losing_balance_counts_as_a_difference(gm):
    gm.scene(Oru={"depth": 10}, Ada=ashore())
    gm.press("Space")
    gm.enter(12)
    gm.press("Shift+R 8")
    assert "off balance" in gm.panel


def shark_drops_ada_and_turns_on_bo(gm):
    claws = {"name": "claw", "bonus": [5], "count": 2, "damage": "1d6", "kind": "piercing"}
    bite = {"name": "bite", "bonus": [5], "damage": "1d6", "kind": "piercing"}
    swimmer = {"ac": 10, "swim_speed": 30}
    gm.scene(
        Shark=swimmer | {"side": "foe", "x": 5, "attacks": [claws, bite]},
        Ada=swimmer | {"hp": 5},
        Bo=swimmer | {"hp": 30},
    )


def test_rolls_follow_their_strike_when_a_correction_spares_the_first_target(gm):
    shark_drops_ada_and_turns_on_bo(gm)
    gm.dice.faces = [15, 6, 14, 1, 13, 3]
    gm.press("a")
    assert gm.column("hp")[1:] == ["−1/5", "26/30"]
    gm.press("Shift+R")
    gm.type("15>2")
    assert "Rolled anew" not in gm.panel
    gm.press("Return")
    assert gm.column("hp")[1:] == ["1/5", "30/30"]
    assert "claws Ada: 14 + 5" in gm.log and "bites Ada: 13 + 5" in gm.log


def test_the_preview_names_each_roll_that_is_made_anew(gm):
    shark_drops_ada_and_turns_on_bo(gm)
    gm.dice.faces = [2, 3, 4, 1]
    gm.press("a Shift+R")
    gm.type("3>16")
    assert "Rolled anew: Shark's damage roll in round 1 (1)." in gm.panel


def test_the_preview_says_when_a_rule_has_changed_since_the_fight(gm, monkeypatch):
    play(gm, 6)
    gm.press("Shift+R")
    gm.type("6>16")
    assert "rules that have changed" not in gm.panel
    gm.press("Esc")
    monkeypatch.setattr(type(gm.state.rules.breath), "cost", lambda self, creature: 3)
    gm.press("Shift+R")
    gm.type("6>16")
    assert "rules that have changed" in gm.panel and "Bo: air " in gm.panel.partition("After Enter")[0]


def test_a_roll_in_a_file_of_version_2_is_still_corrected(gm, tmp_path):
    gm.launch(Path(shutil.copy(KEPT / "version-2" / "newera.swim", tmp_path)))
    head = gm.session.history.head
    gm.press("Shift+R")
    gm.type("n7")
    assert "rules that have changed" not in gm.panel
    gm.press("Return")
    assert gm.session.history.head.do == "amend" and gm.session.history.head.before == head.id
