"""What a Pathfinder creature is offered, and how the lines typed for attacks and spells are read."""

from random import Random

import pytest

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model.events import Checked, Damaged
from swimtracker.core.model.steps import End
from swimtracker.core.offers import ATTACK, Focus
from swimtracker.core.options import follow_ups, options
from swimtracker.core.refusal import Refusal
from swimtracker.d20.prompts import ask_for_saves, cast_a_spell, read_attack_line
from tests.monsters import BITE, SHIP, crocodile, raider
from tests.table import ashore, fish, pathfinder


def titles(table):
    return [each.offer.title for each in options(table.state) if each.offer.title and not each.refusal]


def best(table):
    return next(each for each in options(table.state) if each.offer.command == ATTACK)


def take(table, offer, *rolls):
    dice = Answers(rolls)
    first = apply(table.state, offer.step, dice)
    results = [first, *follow_ups(first, offer.then, dice)]
    assert dice.used == len(rolls)
    table.state, table.events = results[-1].state, [event for each in results for event in each.events]
    return table


@pytest.mark.parametrize(
    ("x", "title"), [(5, "Full attack on Ada"), (35, "Close and bite Ada"), (40, "Close on Ada")]
)
def test_the_best_attack_goes_by_the_distance(x, title):
    assert titles(pathfinder(Croc=crocodile(), Ada=fish(ac=12, x=x)))[0] == title


@pytest.mark.parametrize(("x", "depth"), [(20, 0), (0, 20), (10, 15), (-15, 5)])
def test_closing_stops_as_soon_as_the_target_is_in_reach(x, depth):
    table = pathfinder(Croc=crocodile(), Ada=fish(ac=12, x=x, depth=depth))
    take(table, best(table).offer, 2)
    assert max(abs(x - table["Croc"].x), abs(depth - table["Croc"].depth)) == 5
    assert table.check.check == "attack"


def test_a_failed_swim_keeps_its_roll_and_makes_no_attack():
    table = pathfinder(Thug={"side": "foe", "attacks": [BITE]}, Ada=fish(ac=12, x=10))
    assert best(table).offer.title == "Close and bite Ada"
    take(table, best(table).offer, 8)
    assert (table.check.check, table.check.outcome) == ("swim", "failure")


def test_the_chance_shown_is_the_one_that_the_rules_give():
    table = pathfinder(Croc=crocodile(x=20), Ada=fish(ac=14, flat_ac=12)).effect("Ada", "stunned")
    option = best(table)
    hits = 0
    for face in range(1, 21):
        arrived = apply(table.state, option.step, Answers())
        (bite,) = follow_ups(arrived, option.offer.then, Answers([face], lambda request: request.count))
        hits += any(isinstance(event, Damaged) for event in bite.events)
    assert option.checks[0].chance == hits / 20 == 0.8


def test_a_full_attack_goes_on_to_the_next_target_when_one_falls():
    table = pathfinder(Raider=raider(), Ada=fish(ac=10, hp=2), Far=fish(ac=10, x=50), Bo=fish(ac=10, x=5))
    take(table, best(table).offer, 15, 3, 15, 3, 15, 3)
    assert [event.who.name for event in table.told(Damaged)] == ["Ada", "Bo", "Bo"]


def test_a_full_attack_ends_when_nobody_else_is_in_reach():
    table = pathfinder(Raider=raider(), Ada=fish(ac=10, hp=2), Far=fish(ac=10, x=50))
    assert len(take(table, best(table).offer, 15, 3).told(Checked)) == 1


def test_two_attacks_of_one_name_are_told_apart():
    spears = [
        {"name": "spear", "bonus": [6], "damage": "1d8", "kind": "piercing"},
        {"name": "spear", "bonus": [3], "damage": "1d8", "kind": "piercing", "thrown": True, "routine": 2},
    ]
    table = pathfinder(*SHIP, Orc=ashore(side="foe", x=20, speed=0, attacks=spears), Ada=ashore(x=50, ac=10))
    assert titles(table)[0] == "Attack Ada: thrown spear"
    assert take(table, best(table).offer, 2).check.modifier.total == 3
    assert [
        read_attack_line(table.state, table["Orc"], line)[0].routine
        for line in ("sp", "thrown spear", "thr sp")
    ] == [
        1,
        2,
        2,
    ]


def test_a_raider_boards_a_ship_and_a_shark_does_not():
    ada = ashore(x=30, ac=12)
    assert titles(pathfinder(*SHIP, Raider=raider(x=30), Ada=ada))[0] == "Climb up and attack Ada: trident"
    assert titles(pathfinder(*SHIP, Shark=raider(x=10, speed=0), Ada=ada))[0] == "Close on Ada"


def test_a_holder_is_offered_the_drag_first_while_its_victim_can_breathe():
    table = pathfinder(Croc=crocodile(), Ada={"ac": 10, "hp": 50, "swim": 20})
    table.do("grapple", 15, target="Ada").end().end()
    assert titles(table)[:4] == ["Drag Ada down", "Hold and bite Ada", "Pin Ada", "Let Ada go"]
    take(table, options(table.state)[0].offer, 10, 2, 4).end().end()
    assert table.at("Ada") == (0, 15) and titles(table)[:2] == ["Hold and bite Ada", "Drag Ada down"]


def test_a_player_is_never_moved_by_the_attack_key():
    table = pathfinder(Ada=fish(attacks=[BITE]), Eel=fish(side="foe", ac=12, x=20))
    assert best(table).refusal.code == "too-far"
    first = next(each for each in options(table.state, toward=table["Eel"].id) if not each.refusal)
    assert (first.move.end.x, first.cost) == (15, "move action")


@pytest.mark.parametrize(
    ("dr", "asks"), [({}, False), ({"dr": 5, "dr_bypass": "—"}, False), ({"dr": 5}, True)]
)
def test_dr_is_asked_about_only_where_it_can_be_overcome(dr, asks):
    assert (
        bool(best(pathfinder(Ada=fish(attacks=[BITE]), Eel=fish(side="foe", ac=12, **dr))).offer.ask) == asks
    )


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_offered_can_be_taken(seed):
    random = Random(seed)

    def somewhere():
        if random.random() < 0.3:
            return ashore(x=random.randrange(20, 60, 5))
        return {"x": random.randrange(0, 60, 5), "depth": random.choice([0, 0, 5, 15])}

    table = pathfinder(
        *SHIP,
        settings={"ask_party": False},
        Croc=crocodile(**somewhere()),
        Ada={"ac": 12, "hp": 30, "cmb": 3, "attacks": [BITE], **somewhere()},
        Raider=raider(**somewhere()),
        Bo={"ac": 14, "hp": 30, "cmb": 1, "concentration": 4, "attacks": [BITE], **somewhere()},
    )
    dice = Answers(otherwise=lambda request: random.randint(request.count, request.count * request.sides))
    for _ in range(30):
        allowed = [each.offer for each in options(table.state) if not each.refusal and not each.offer.ask]
        for offer in allowed[::-1]:
            first = apply(table.state, offer.step, dice)
            after = [first, *follow_ups(first, offer.then, dice)][-1].state
        table.state = after if allowed else table.state
        if not allowed or random.random() < 0.5:
            table.state = apply(table.state, End(), dice).state
    assert table.state.round > 1


@pytest.mark.parametrize(
    ("line", "weapon", "changes"),
    [
        ("p", "piercing", {}),
        ("Ranged, Piercing −4", "ranged piercing", {"modifier": -4}),
        ("+1 longsword", "+1 longsword", {}),
        ("long +2-1 nonl", "+1 longsword", {"modifier": 1, "nonlethal": True}),
        ("+2 no grab", None, {"modifier": 2, "grab": False}),
    ],
)
def test_an_attack_line(line, weapon, changes):
    table = pathfinder(Ada={"attacks": [{"name": "+1 longsword"}]})
    found, fields = read_attack_line(table.state, table["Ada"], line)
    assert (found and found.title, fields) == (weapon, changes)


@pytest.mark.parametrize(
    ("line", "code"),
    [("17", "no-sign"), ("t", "ambiguous"), ("t4", "unknown"), ("ranged", "missing"), ("sl pi", "conflict")],
)
def test_an_attack_line_that_is_unclear_is_refused(line, code):
    table = pathfinder(Ada={})
    with pytest.raises(Refusal) as caught:
        read_attack_line(table.state, table["Ada"], line)
    assert caught.value.code == code


def save_from(line):
    table = pathfinder(Ada={})
    return ask_for_saves(Focus(table.state, table["Ada"], chosen=(table["Ada"],))).read(line).step


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("5d6 ref 17", ("5d6", "ref", 17, True, None, None)),
        ("2d6 + 3, Reflex DC 14, half", ("2d6+3", "ref", 14, True, None, None)),
        ("21 fort17 none", ("21", "fort", 17, False, None, None)),
        ("will 15 stunned 2", (None, "will", 15, True, "stunned", 2)),
        ("will 15 stunned for 2+1/2 min", (None, "will", 15, True, "stunned", 25)),
        (
            "1d8 fortitude 12 negates shield of faith for 5 min",
            ("1d8", "fort", 12, False, "shield of faith", 50),
        ),
    ],
)
def test_a_save_line(line, meant):
    step = save_from(line)
    effect = step.effect[0].name if step.effect else None
    assert (step.damage, step.kind, step.dc, step.half, effect, step.rounds and int(step.rounds)) == meant


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("5d6", "no-save"),
        ("5d6 ref", "no-dc"),
        ("ref 17 5d6", "misplaced"),
        ("ref 5d6 17", "no-dc"),
        ("5 6 ref 17", "no-operator"),
        ("5d6 ref 1 7", "misplaced"),
        ("5d6 ref 17 stunned none", "misplaced"),
        ("will 15 stunned 1d4", "no-duration"),
        ("-2d6 ref 17", "out-of-range"),
        ("999d999 ref 10", "out-of-range"),
    ],
)
def test_a_save_line_drops_nothing(line, code):
    with pytest.raises(Refusal) as caught:
        save_from(line)
    assert caught.value.code == code


def test_a_spells_level_is_asked_for_only_where_it_may_matter():
    dry, wet = pathfinder(Ada=ashore()), pathfinder(Ada={})
    assert cast_a_spell(Focus(dry.state, dry["Ada"])).step.do == "cast"
    step = cast_a_spell(Focus(wet.state, wet["Ada"])).read("3 fire Scorching ray").step
    assert (step.level, step.fire, step.text) == (3, True, "Scorching ray")


def test_what_no_figure_holds_is_copied_up_from_the_text():
    text = "Eel CR 5\nImmune cold\nOffense\nSpecial Attacks gnaw,\nswallow whole\nStatistics\nLanguages none"
    table = pathfinder(Eel=crocodile(text=text))
    block = table.state.rules.sheet.stat_block(table.state.rules, table["Eel"])
    lines = ["".join(span.text for span in line) for line in block.lines]
    figures = lines[: lines.index("As imported")]
    assert {"Immune cold", "Special Attacks gnaw, swallow whole"} <= set(figures) and block.rating == "CR 5"
    assert "Melee bite +5 (1d8+4 plus grab), tail slap +0 (1d12+2)" in figures
    assert lines[len(figures) + 1 :] == text.splitlines()
