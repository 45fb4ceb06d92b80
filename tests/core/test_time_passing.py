import pytest

from swimtracker.core.dice import Answers, RollNeeded
from swimtracker.core.engine import apply
from swimtracker.core.handlers.order import rounds_left
from swimtracker.core.model import events as ev
from swimtracker.core.model.steps import End, PassTime, Rest
from swimtracker.core.refusal import Refusal
from swimtracker.history.timeline import History
from swimtracker.players.seen_events import seen_events
from swimtracker.wording.lines import lines
from tests.fights import highest, lowest
from tests.table import Table, ashore, every_game, fish, newera, pathfinder

VENOM = {"name": "venom", "save": "fort", "dc": 15, "frequency": 3, "ability_damage": {"str": "1"}}


def left(table, name):
    return {each.name: rounds_left(table.state, each) for each in table[name].effects}


def poisoned(**ada):
    table = pathfinder(Asp=ashore(side="foe", abilities=[VENOM]), Ada=ashore(fort=0, **ada))
    return table.do("use", 2, **{"with": "venom"}, targets=["Ada"])


@every_game
@pytest.mark.parametrize("start", [True, False])
def test_effects_run_out_to_the_round(game, start):
    table = Table(game, Ada=ashore(), Bo=ashore(), start=start)
    if start:
        table.end()
    table.effect("Ada", "quick", rounds=10).effect("Ada", "slow to fade", rounds=11).effect("Ada", "cursed")
    table.do("time", rounds=10)
    assert left(table, "Ada") == {"slow to fade": 1, "cursed": None}
    assert (table.state.round, table.turn) == ((11, "Bo") if start else (0, None))


def test_a_quiet_night_is_a_few_lines_of_the_log():
    table = (
        pathfinder(Ada=ashore(hp=20, current_hp=5, hit_dice=3)).effect("Ada", "haste", rounds=5).do("rest")
    )
    assert [each.text for each in lines(table.state.rules, table.events)] == [
        "The party rests for the night.",
        "Round 6 (0:36)",
        "Ada loses “haste”, which has run out.",
        "Round 4801 (8:00:06)",
        "Ada is healed for 3, and has 8 hit points.",
    ]


def test_the_players_arent_told_of_a_round_in_which_only_the_unseen_changed():
    history = History(
        pathfinder(Ada=ashore(), Eel=fish(side="foe", hidden=True)).effect("Eel", "blur", rounds=37).state
    )
    history.record("rest", [apply(history.state, Rest(), Answers())])
    assert {each.round for each in history.events()} == {1, 38, 4801}
    assert {each.round for each in seen_events(history)} == {1, 4801}


def test_a_night_in_pathfinder():
    hurt = {"current_hp": 5, "nonlethal": 30, "ability_damage": {"str": 3, "dex": 1}, "used": {"smite": 1}}
    hero = ashore(hp=40, hit_dice=3, abilities=[{"name": "smite", "uses": 1}], **hurt)
    table = pathfinder(Ada=hero, Ogre=hero | {"side": "foe"}).effect("Ada", "fatigued").do("rest")
    ada, ogre = table["Ada"], table["Ogre"]
    assert (ada.current_hp, ada.ability_damage, ada.used, ada.effects) == (8, (("str", 2),), (), ())
    assert ada.nonlethal == 30 - 8 * 3 - 3  # by the hour, and again as much as it was healed
    assert (ogre.current_hp, ogre.nonlethal, ogre.used) == (5, 6, (("smite", 1),))


def test_an_hour_heals_only_nonlethal_damage_and_with_it_the_cold():
    table = pathfinder(Ada=ashore(hp=20, current_hp=15, nonlethal=5, hit_dice=3)).effect("Ada", "hypothermia")
    assert table.do("time", rounds=599)["Ada"].nonlethal == 5
    assert (table.do("time", rounds=600)["Ada"].nonlethal, table.effects("Ada")) == (2, ["hypothermia"])
    assert (table.do("time", rounds=600)["Ada"].nonlethal, table.effects("Ada")) == (0, [])
    assert table["Ada"].current_hp == 15


def test_parts_of_an_hour_add_up():
    table = pathfinder(Ada=ashore(hp=20, nonlethal=9, hit_dice=3))
    assert [table.do("time", rounds=300)["Ada"].nonlethal for _ in range(4)] == [9, 6, 6, 3]


def test_unknown_hit_dice_are_asked_for_only_if_they_matter():
    table = pathfinder(Ada=ashore(current_hp=5), Bo=ashore())
    assert apply(table.state, Rest(), Answers()).guesses == ((table["Ada"].id, "hit_dice"),)


def test_in_newera_the_gm_says_what_each_of_the_hurt_regained():
    table = newera(Ada=ashore(current_hp=2), Bo=ashore(), Cy=ashore(current_hp=9))
    table.do("rest", {"total": 5}, {"total": 5})
    assert [table[name].current_hp for name in ("Ada", "Bo", "Cy")] == [7, 10, 10]
    table.refuses("no-such-rest", "rest", kind="short")


@pytest.mark.parametrize("start", [True, False])
def test_the_dying_roll_until_they_are_stable_or_dead(start):
    def dying():
        return pathfinder(Bo=ashore(), Ada=ashore(current_hp=-8, hit_dice=2), start=start)

    table = dying().do("rest", 1, 20)
    assert (table.status("Ada"), table["Ada"].current_hp) == ("stable", -7)
    table = dying().do("rest", 1, 1)
    assert (table.status("Ada"), table["Ada"].current_hp) == ("dead", -10)


def test_poison_runs_its_course():
    table = poisoned().do("time", 2, 20, 2, rounds=100)
    assert (table["Ada"].ability_damage, table.effects("Ada")) == ((("str", 3),), [])


def test_bleeding_goes_on():
    table = pathfinder(Ada=ashore(hp=20)).effect("Ada", "bleed", bleed=2).do("time", rounds=6)
    assert table["Ada"].current_hp == 8


def test_air_is_spent_from_when_water_breathing_ends():
    table = pathfinder(Ada={"depth": 10, "swim_speed": 30}).effect("Ada", "water breathing", rounds=600)
    assert table.do("time", rounds=605)["Ada"].air == 15
    with pytest.raises(RollNeeded) as needed:
        table.do("time", rounds=600)
    assert needed.value.request.purpose == "breath"


def test_swimmers_must_first_come_ashore_unless_the_gm_insists():
    def diving():
        return pathfinder({"current": 10}, Ada={"depth": 10}, Eel=fish(side="foe", depth=5))

    diving().refuses("swimming", "time", rounds=5)
    table = diving().do("time", rounds=5, force=True)
    assert (table.at("Ada"), table["Ada"].air) == ((0, 10), 15)
    table = diving().do("rest", ashore=True)
    assert (table.place("Ada"), table.place("Eel"), table["Ada"].air) == ("land", "under", 20)


def test_ashore_is_the_nearest_ground():
    water = ({"length": 10, "deck": 0}, {"length": 50}, {"deck": 5})
    table = pathfinder(*water, Ada={"x": 20}, Bo={"x": 50, "depth": 5}).do("time", rounds=1, ashore=True)
    assert (table.at("Ada"), table.at("Bo"), table.place("Bo")) == ((10, 0), (60, 0), "land")


def test_the_senseless_sink_and_drown():
    table = pathfinder(Ada=ashore(), Thug={"side": "foe", "nonlethal": 10, "current_hp": 5})
    state = apply(table.state, PassTime(rounds=100), Answers(otherwise=lowest)).state
    assert state.creature(table["Thug"].id).drowned


@pytest.mark.parametrize("roller", [lowest, highest])
def test_it_comes_to_the_same_as_ending_every_turn(roller):
    table = poisoned(hp=30).effect("Ada", "bleed", rounds=4).effect("Asp", "haste", rounds=7)
    passed, ended = (
        apply(table.state, step, Answers(otherwise=roller)).state
        for step in (PassTime(rounds=9), End(times=18))
    )
    assert passed == ended


def test_the_flood_goes_on_rising():
    table = pathfinder({"depth": 2, "rises": 1, "ceiling": 12}, Eel=fish()).do("time", rounds=600)
    assert table.state.water[0].depth == 12


def test_what_never_settles_is_refused():
    table = pathfinder({"depth": 2, "rises": 1}, **{name: fish() for name in "ABCDEFGHIJ"})
    with pytest.raises(Refusal, match="Something happens to the water"):
        table.do("rest")


def test_an_aura_stops_a_rest_only_while_it_still_calls_for_saves():
    def beside(**aura):
        hag = ashore(side="foe", abilities=[{"name": "gaze", "aura": 30, "save": "will", "dc": 12} | aura])
        return pathfinder(Hag=hag, Ada=ashore(will=0))

    assert beside(immune_after="success").do("rest", 1, 20).state.round == 4801
    with pytest.raises(Refusal, match="Something happens to Ada"):
        apply(beside().state, Rest(), Answers(otherwise=highest))


def test_before_the_start_the_time_passes_on_the_way_and_leaves_the_scene_as_prepared():
    water = {"depth": 20, "rises": 1, "cold": True}
    hero = {"depth": 15, "air": 4, "current_hp": -1, "hit_dice": 5}
    table = pathfinder(water, Ada=hero, Hag=fish(side="foe"), Pet={}, start=False)
    table.effect("Hag", "blur", rounds=3).effect("Pet", "summoned", rounds=3)
    before = table.state
    table.do("rest", 20)
    ada = table["Ada"]
    assert (ada.current_hp, ada.depth, ada.air, ada.had_turn) == (4, 15, 4, False)
    assert (table.state.water, left(table, "Hag"), table.order) == (before.water, {"blur": 3}, ["Ada", "Hag"])
    assert {each.round for each in table.events} == {0} and len(table.told(ev.Removed)) == 1


def test_each_roll_still_names_its_event_before_the_start():
    table = pathfinder(Ada={"current_hp": -1}, start=False)
    result = apply(table.state, PassTime(rounds=10), Answers([1, 2, 20]))
    assert [result.events[each.event].die for each in result.played[0].rolls] == [1, 2, 20]
