"""What the players' screen shows, through the window's own commands."""

from itertools import cycle, groupby
from random import Random

import pytest

from swimtracker.core.model.steps import ChangeWater
from swimtracker.exports.render import render
from swimtracker.rules import RULESETS

FISH = {"side": "foe", "swim_speed": 40, "breathes": "water"}
LURKER = FISH | {"hidden": True}


def screen(gm):
    gm.settle()
    return gm.window.players.window.view


def shown(gm):
    return [token.name for token in screen(gm).tokens]


def play(gm, game, seed, secrets):
    """The same story whatever the secrets: each view of the screen in turn, and the log at the end."""
    plot = Random(seed)
    pool = {"length": 20, "depth": 10, "conditions": "rough", "rises": plot.choice([0, 1]), "ceiling": 60}
    cast = {"Ada": {"x": 15, "hp": 60}, "Bo": {"swim_speed": 30}} | {
        name: fields | {"initiative": initiative} for name, (fields, initiative) in secrets.items()
    }
    gm.scene(pool, {"roof": True, "depth": 10, "length": 300}, rules=game, **cast)
    gm.open_player_window()
    views = []

    def finish():
        """Answers the rolls, and ends the turns of the unseen."""
        while True:
            views.append(screen(gm))
            if gm.session.question:
                gm.enter(plot.randint(8, 22))
            elif gm.session.text_question:
                gm.press("Return")
            elif gm.turn in secrets and secrets[gm.turn][0].get("x") != 45:
                gm.press("Space")
            else:
                return

    finish()
    for _ in range(16):
        match plot.choice(["end", "end", "end", "wait", "swim", "summon", "correct"]):
            case "end":
                gm.press("Space")
            case "wait":
                gm.press("w")
            case "swim":
                gm.press(plot.choice("FB"))
            case "summon" if not gm.turn.startswith("Shark"):
                gm.press("/summon")
                gm.enter("shark")
                gm.enter(2)
            case "correct":
                gm.press("Shift+R")
                if gm.session.asking:
                    gm.enter(plot.choice([12, 19]))
        finish()
    return [view for view, _ in groupby(views)], render(
        gm.session.history, "md", players=True
    ).decode().splitlines()


@pytest.mark.parametrize(("seed", "game"), list(zip(range(20), cycle(RULESETS), strict=False)))
def test_the_screen_and_the_log_are_the_same_with_and_without_the_unseen(gm, seed, game):
    secret = Random(-seed - 1)
    unseen = {
        f"Shark {number}": (secret.choice([LURKER, FISH | {"x": 290}]), secret.choice([30, 19, 1]))
        for number in range(1, secret.randint(2, 3))
    }
    met_on_the_way = FISH | {"x": 45, "hp": 50}, 10
    views, log = play(gm, game, seed, unseen | {"Shark 7": met_on_the_way})
    plain_views, plain_log = play(gm, game, seed, {"Shark": met_on_the_way})
    assert log == plain_log
    assert views == plain_views


def test_a_corrected_roll_that_brings_a_second_shark_into_sight_tells_of_no_first(gm):
    sharks = {"Shark 1": FISH | {"x": 150}, "Shark 2": FISH | {"x": 45}}
    gm.scene({"length": 20, "depth": 10}, {"roof": True, "depth": 10, "length": 200}, Ada={"x": 20}, **sharks)
    gm.open_player_window()
    gm.press("F")
    gm.enter(6)
    gm.press("Shift+R")
    gm.enter(16)
    assert shown(gm) == ["Ada", "Shark"]
    assert gm.row("Shark 2")["status"] == "shown as Shark"


def test_the_last_turn_in_sight_stays_on_while_one_who_waited_has_yet_to_roll(gm):
    gm.scene({"conditions": "rough"}, Ada={}, Bo={"swim_speed": 30}, Hag=LURKER)
    gm.open_player_window()
    gm.press("w Space")
    assert (gm.turn, screen(gm).turn, screen(gm).round) == ("Hag", "Bo", 1)
    assert b'"turn": "Bo"' in render(gm.session.history, "json", players=True)


def test_a_flood_that_is_stopped_in_a_hidden_turn_never_runs_backwards(gm):
    gm.scene({"depth": 10, "rises": 2, "ceiling": 40}, Ada={"swim_speed": 30}, Hag=LURKER)
    gm.open_player_window()
    gm.press("Space")
    assert screen(gm).water[0].depth == 10
    gm.session.take(ChangeWater(changes={"rises": 0}))
    gm.press("Space")
    assert (screen(gm).round, screen(gm).water[0].depth) == (2, 10)


def ambush(gm, **scene):
    gm.scene(Ada={"swim_speed": 30, "ac": 10}, Pirate=FISH, Eel=FISH | {"depth": 10}, **scene)


def test_the_gm_sees_whom_the_screen_will_show_and_those_under_water_stay_unseen(gm):
    ambush(gm)
    gm.press("F10")
    assert not gm.window.players.watching
    assert "Enter keeps Eel hidden." in gm.panel
    assert [gm.button(label).isChecked() for label in ("1  Pirate, surface", "2  Eel, under")] == [
        True,
        False,
    ]
    gm.press("Return")
    assert shown(gm) == ["Ada", "Pirate"]
    assert gm.creature("Eel").hidden


@pytest.mark.parametrize("choose", [lambda gm: gm.click("2  Eel"), lambda gm: gm.type("1 2")])
def test_one_under_water_is_shown_if_chosen(gm, choose):
    ambush(gm)
    gm.press("F10")
    choose(gm)
    gm.press("Return")
    assert shown(gm) == ["Ada", "Pirate", "Eel"]


def test_an_undo_does_not_show_one_that_was_left_out(gm):
    ambush(gm)
    gm.open_player_window()
    gm.press("Ctrl+Z")
    assert (shown(gm), gm.row("Eel")["status"]) == (["Ada", "Pirate"], "not shown")
    gm.select("Eel")
    gm.press("H H")
    assert shown(gm) == ["Ada", "Pirate", "Eel"]


def test_one_that_has_fought_the_party_is_no_lurker(gm):
    gm.scene(Eel=FISH | {"depth": 5, "attacks": [{"name": "bite"}]}, Ada={"ac": 10})
    gm.press("A")
    gm.open_player_window()
    assert shown(gm) == ["Eel", "Ada"]


def test_the_start_asks_again_about_foes_that_came_since_the_screen_was_opened(gm):
    gm.scene(Ada={"swim_speed": 30}, start=False)
    gm.open_player_window()
    gm.paste("Name,HP,Side\nGhoul,13,foe\n")
    gm.press("Space")
    assert "Whom will the players see?" in gm.panel
    gm.enter("1")
    assert gm.state.started and "Ghoul" in shown(gm)


def test_another_encounter_shows_nothing_until_the_gm_has_chosen(gm):
    gm.scene(Ada={})
    gm.open_player_window()
    scene = 'creatures = [{ name = "Bo" }, { name = "Eel", side = "foe", depth = 5 }]'
    gm.window.open_path(gm.write("next.toml", scene))
    gm.wait_until(lambda: gm.session.asking)
    assert shown(gm) == []
    gm.press("Return")
    assert shown(gm) == ["Bo"]
