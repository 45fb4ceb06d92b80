import re
from random import Random

import pytest

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.exports.render import FORMATS, render
from swimtracker.players.seen_events import seen_events
from swimtracker.rolling import Roller
from swimtracker.scripts.read import read_step
from swimtracker.wording.headlines import headline
from swimtracker.wording.lines import lines, result_lines
from swimtracker.wording.running_log import RunningLog
from tests.exports.fights import CROCODILE, ORU, SHARK, TAMSIN, data, do, end, fight, last_lines, said, text
from tests.players.worlds import any_fight
from tests.table import every_game

GRABS = do("attack", target="Tamsin", rolls=[14, 4, 12])
CROWD = [SHARK | {"name": f"Shark {n}", "hp": 9, "ref": 4, "xp": 400, "depth": 30} for n in (1, 2, 3)]


def players_lines(history):
    return [line[2:] for line in text(history, players=True).splitlines() if line.startswith("- ")]


@pytest.mark.parametrize(
    ("story", "line", "for_players"),
    [
        (
            [GRABS],
            "Crocodile bites Tamsin: 14 + 5 = 19 against AC 12; 8 damage (1d8+4), leaving 11 hp; "
            "grapples Tamsin (12 + 11 = 23 against CMD 14).",
            "Crocodile bites Tamsin: 8 damage, leaving 11 hp; grapples Tamsin.",
        ),
        (
            [do("attack", target="Tamsin", rolls=[9], **{"with": "tail slap"})],
            "Crocodile's tail slap misses Tamsin: 9 − 2 (bludgeoning in water) = 7 against AC 12.",
            "Crocodile's tail slap misses Tamsin.",
        ),
        (
            [do("attack", target="Tamsin", grab=False, rolls=[20, 18, 12])],
            "Crocodile bites Tamsin: 20 + 5 = 25 against AC 12; a critical hit (18 + 5 = 23); "
            "20 damage (1d8+4, critical), leaving −1 hp; Tamsin is dying.",
            "Crocodile bites Tamsin: a critical hit; 20 damage, leaving −1 hp; Tamsin is dying.",
        ),
        (
            [
                do("set", "Crocodile", dr=3),
                end(),
                do("attack", target="Crocodile", kind="slashing", rolls=[{"total": 18}, {"total": 9}]),
            ],
            "Tamsin hits Crocodile: 18 called − 2 (slashing in water) = 16 against AC 14; "
            "1 damage (called: 9 → halved in water: 4 → less DR 3: 1), leaving 21 hp.",
            "Tamsin hits Crocodile: 9 damage rolled.",
        ),
        (
            [GRABS, end(), do("escape", rolls=[{"total": 18}])],
            "Tamsin escapes from Crocodile: 18 called − 2 (in water) = 16 against CMD 16 "
            "(base 18, grappling −2).",
            "Tamsin escapes from Crocodile.",
        ),
        (
            [GRABS, end(2), do("grapple", then="move", to="down", hazardous=False, rolls=[10, 1])],
            "Crocodile grapples Tamsin: 10 + 16 (grapple bonus +11, maintaining +5) = 26 against CMD 12 "
            "(base 14, grappling −2); swims down to 15 ft with Tamsin; 5 damage (1d8+4), leaving 6 hp.",
            "Crocodile grapples Tamsin: swims down to 15 ft with Tamsin; 5 damage, leaving 6 hp.",
        ),
    ],
)
def test_an_attack_and_all_that_came_of_it_are_one_line(story, line, for_players):
    history = fight([CROCODILE, TAMSIN], *story)
    assert said(history)[-1] == line
    assert [each.text for each in result_lines(history.state.rules, history.head.events)] == [line]
    assert for_players in players_lines(history)


def test_red_is_for_the_partys_trouble():
    history = fight([CROCODILE, TAMSIN], GRABS)
    assert last_lines(history)[0].style == "bad"
    assert [each.style for each in last_lines(fight([CROCODILE], do("damage", "Crocodile", amount=99)))] == [
        "plain"
    ] * 2


def test_an_area_spell_is_a_list_of_who_took_what():
    spell = do(
        "save", ["Shark 1", "Shark 2", "Tamsin"], type="ref", dc=17, damage="5d6", rolls=[14, 3, 18, 15]
    )
    history = fight([TAMSIN, *CROWD], spell)
    assert [line.text for line in result_lines(history.state.rules, history.head.events)] == [
        "Shark 1: Reflex 3 + 4 = 7 against DC 17. Fails by 10; 14 damage (5d6), leaving −5 hp; is dying.",
        "Shark 2: Reflex 18 + 4 = 22 against DC 17. Succeeds; "
        "7 damage (5d6: 14 → halved by the save: 7), leaving 2 hp.",
        "Tamsin: Reflex 15 + 3 = 18 against DC 17. Succeeds; "
        "7 damage (5d6: 14 → halved by the save: 7), leaving 12 hp.",
    ]
    assert {"Shark 2 is a target.", "Tamsin: Reflex save. Succeeds; 7 damage, leaving 12 hp."} <= set(
        players_lines(history)
    )


def test_the_recap_has_damage_dealt_and_taken_and_for_the_gm_the_xp():
    strike = do("attack", target="Crocodile", kind="piercing", rolls=[{"total": 25}, {"total": 24}])
    cleared = [do("damage", "Shark 1", amount=99), do("remove", "Shark 1"), do("remove", "Shark 2")]
    history = fight([CROCODILE, TAMSIN, *CROWD], GRABS, end(4), strike, *cleared)
    [recap], [for_players] = data(history)["recap"], data(history, players=True)["recap"]
    assert (recap["damage_dealt"], recap["damage_taken"]) == (24 + 99, 8)
    assert (for_players["damage_dealt"], for_players["damage_taken"]) == (None, 8)
    assert "1,000 XP for Shark 1 (400) and Crocodile (600)." in text(history)
    assert "XP" not in text(history, players=True) and "xp" not in data(history, players=True)


def test_a_rescue_by_rope():
    deckhand = ORU | {"in_water": False}
    haul = [do("rope", target="Tamsin"), end(2), do("haul", target="Tamsin", rolls=[15])]
    history = fight([deckhand, TAMSIN], *haul, water=[{"deck": 5, "deck_kind": "boat"}])
    assert {
        "Water: calm, DC 10, boat 5 ft up; 30 ft deep",
        "Oru gets a rope on Tamsin (standard action).",
        "Tamsin is hauled out of the water.",
    } <= set(players_lines(history))
    assert data(history)["recap"][1]["pulled_out_by"] == "Oru (round 2)"


def test_a_long_tide_is_one_line():
    log = text(fight([ORU], end(20), water=[{"name": "Cove", "rises": 1}]))
    assert "- The water rises to 50 ft in Cove." in log


def test_a_flood_is_one_line_for_all_its_stretches():
    water = [
        {"name": name, "depth": 3, "rises": 1, "ceiling": top}
        for name, top in (("Cell", 9), ("Nook", 4), ("Shaft", 9))
    ]
    history = fight([ORU], end(), water=water)
    assert "The water rises to 4 ft in Cell and Shaft; to 4 ft in Nook, and reaches the ceiling." in said(
        history
    )
    stopped = fight([ORU], do("lay_water", water=[each | {"rises": 0} for each in water]), water=water)
    assert said(stopped) == ["Cell, Nook and Shaft: the water now stands still."]


def test_a_hazard_shows_its_dice_to_the_players():
    history = fight([ORU], end(10, rolls=[4]), water=[{"cold": True}])
    assert "Oru takes 4 nonlethal damage from the cold (1d6)." in players_lines(history)


def test_the_downed_foes_of_a_round_are_one_line():
    felled = [
        do("damage", each["name"], amount=amount) for each, amount in zip(CROWD, (12, 18, 12), strict=True)
    ]
    history = fight([ORU, *CROWD], *felled, end(), end(rolls=[2]), end(rolls=[2]), end(rolls=[20]))
    line = "Foes down: Shark 1 (−4 hp), Shark 2 (dies) and Shark 3 (is stable)."
    assert [each.text for each in RunningLog(history).lines[-2:]] == [line, "Round 2 (0:12)"]
    assert f"- {line}" in text(history)
    assert [each["check"] for each in data(history)["checks"]].count("dying") == 3


def test_a_log_opens_on_the_fight():
    history = fight([{"name": name, "init": 2, "swim": 9} for name in ("Ada", "Bo", "Cy")], do("act"))
    assert [line for line in text(history).splitlines() if line.startswith("## ")][2:4] == [
        "## Round 1 (0:06)",
        "## Setting up",
    ]
    running = RunningLog(history)
    assert [line.text.partition(" ")[0] for line in running.lines[:3]] == ["Setting", "Round", "Initiative:"]
    running.show_set_up()
    assert running.lines[0].text == "Ada starts at the surface."


def take(history, *tables):
    results = []
    for table in tables:
        state = results[-1].state if results else history.state
        step, rolls = read_step(state, table)
        results.append(apply(state, step, Answers(rolls, Roller(1))))
    history.record(tables[0]["do"], results)


def test_the_headline_of_a_group_is_its_attack_or_its_first_end_of_turn():
    history = fight([CROCODILE | {"x": 20}, TAMSIN])
    take(history, do("swim", target="Tamsin"), GRABS)
    assert headline(history, history.head) == "Crocodile bites Tamsin"
    take(history, end(), end())
    assert headline(history, history.head) == "Crocodile's turn ends"


def test_the_running_log_is_the_same_however_it_was_reached():
    history, chance = fight([ORU | {"hp": 999}, *CROWD]), Random(1)
    running = RunningLog(history)
    for _ in range(90):
        match chance.choice(["end", "end", "end", "damage", "heal", "undo", "undo", "redo"]):
            case "end":
                take(history, end(chance.choice([1, 1, 5])))
            case "damage" | "heal" as step:
                take(history, do(step, chance.choice(CROWD)["name"], amount=10, force=True))
            case move:
                getattr(history, move)()
        before = running.lines[:]
        unchanged = running.update()
        assert running.lines == RunningLog(history).lines
        assert running.lines[:unchanged] == before[:unchanged]


def test_an_event_is_found_however_far_back_it_is():
    history = fight([ORU], *(do("note", text=f"Note {n}") for n in range(400)))
    running = RunningLog(history)
    assert len(running.lines) < 200
    entry = next(each for each in history.line if each.do == "note")
    line = running.find((entry.id, 0))
    assert running.lines[line].text == "Note: Note 0"
    assert running.places(running.lines[line]) == [(entry.id, 0)]


@pytest.mark.parametrize("seed", range(12))
@every_game
def test_whatever_happens_can_be_told(game, seed):
    for history in any_fight(game, seed):
        assert headline(history, history.head)
        for line in lines(history.state.rules, history.head.events):
            assert line.text and "{" not in line.text and "someone" not in line.text
    assert all(render(history, format, players=players) for format in FORMATS for players in (False, True))


@pytest.mark.parametrize("rules", ["pf1", "newera"])
@pytest.mark.parametrize(("die", "words"), [(19, "Succeeds and hauls Oru in"), (2, "Fails to haul Oru in")])
def test_a_haul_says_who_is_on_the_rope(rules, die, words):
    crew = [
        {"name": "Tamsin", "initiative": 8, "in_water": False},
        {"name": "Oru", "initiative": 1, "x": 20, "rope": 0},
    ]
    assert words in said(fight(crew, do("haul", target="Oru", rolls=[die]), rules=rules))[0]


def test_no_line_runs_on_into_the_next_turn():
    dying = CROCODILE | {"current_hp": -9, "con": 10}
    story = [do("attack", target="Crocodile", kind="piercing", rolls=[{"total": -9}]), end(), end(rolls=[2])]
    log = text(fight([ORU | {"swim_speed": 30}, dying], *story), players=True)
    assert "- Oru misses Crocodile.\n" in log


@pytest.mark.parametrize(("rules", "step"), [
    ("pf1", do("save", ["Shark", "Tamsin"], type="ref", dc=40, damage="7", rolls=[2, 2])),
    ("newera", do("damage", "Shark", amount=7)),
])  # fmt: skip
def test_a_spell_or_typed_damage_to_a_foe_is_dealt_by_the_one_whose_turn_it_is(rules, step):
    party = [{"name": "Oru", "initiative": 20}, {"name": "Tamsin", "initiative": 1}]
    recap = data(fight([*party, SHARK], step, rules=rules))["recap"]
    assert [each["damage_dealt"] for each in recap] == [7, 0]


def test_water_that_drains_does_not_reach_the_ceiling():
    history = fight([ORU], end(), water=[{"name": "Well", "depth": 20, "ceiling": 10, "rises": -1}])
    assert "The water drains to 19 ft in Well." in said(history)


def test_a_correction_names_only_the_roll_that_changed():
    bite = do("attack", target="Tamsin", grab=False, rolls=[12, 3])
    history = fight([CROCODILE, TAMSIN], bite, do("amend", step=1, rolls=[14, 3]))
    assert "corrected from 12 to 14." in text(history)


@pytest.mark.parametrize("seed", range(6))
@every_game
def test_in_any_fight_no_line_has_a_gap_and_every_sum_adds_up(game, seed):
    *_, history = any_fight(game, seed)
    for events in (list(history.events()), seen_events(history)):
        for line in lines(history.state.rules, events):
            assert not re.search(r"  | [.,;:]|[{}]|None|\(\)", line.text)
            bare = re.sub(r" \([^()=]*\)| called", "", line.text).replace("−", "-")
            for terms, total in re.findall(r"(-?\d+(?: [+-] \d+)+) = (-?\d+)", bare):
                assert sum(map(int, re.findall(r"-?\d+", terms.replace("- ", "-")))) == int(total), line.text
