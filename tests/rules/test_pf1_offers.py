"""What a Pathfinder creature is offered."""

from random import Random

import pytest

from swimtracker.core.dice import Answers, Total
from swimtracker.core.engine import apply
from swimtracker.core.model.events import Affected, Checked, Damaged, ref
from swimtracker.core.model.steps import End
from swimtracker.core.offers import ATTACK, Offer
from swimtracker.core.options import follow_ups, options, options_on
from swimtracker.rules.pf1.model import Cast, MakeAttack, Swim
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


def test_a_raider_boards_a_ship_and_a_shark_does_not():
    ada = ashore(x=30, ac=12)
    assert titles(pathfinder(*SHIP, Raider=raider(x=30), Ada=ada))[0] == "Climb up and attack Ada: trident"
    assert titles(pathfinder(*SHIP, Shark=raider(x=10, speed=0), Ada=ada))[0] == "Close on Ada"


def test_a_holder_is_offered_the_drag_first_while_its_victim_can_breathe():
    table = pathfinder(Croc=crocodile(), Ada={"ac": 10, "hp": 50, "swim": 20})
    table.do("grapple", 15, target="Ada").end().end()
    assert titles(table)[:4] == ["Drag Ada down", "Grapple and bite Ada", "Pin Ada", "Let Ada go"]
    take(table, options(table.state)[0].offer, 10, 2, 4).end().end()
    assert table.at("Ada") == (0, 15) and titles(table)[:2] == ["Grapple and bite Ada", "Drag Ada down"]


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


BREATH = {"name": "breath", "damage": "6d6", "save": "ref", "dc": 18, "recharge": "1d4", "shape": "cone"}
GAZE = {"name": "gaze", "save": "will", "dc": 15, "effect": "shaken", "rounds": "3", "uses": 2}


def test_a_foe_is_offered_its_best_powers_while_they_can_do_something():
    table = pathfinder(Eel=crocodile(abilities=[GAZE, BREATH]), Ada=fish(ac=12, x=5, hp=99, will=0, ref=0))
    assert titles(table)[2:4] == ["Breath on Ada", "Gaze on Ada"]
    table.do("use", 3, 6, 20, **{"with": "breath", "targets": ["Ada"]}).effect("Ada", "shaken").end().end()
    assert not [each for each in titles(table) if each.startswith(("Breath", "Gaze"))]


def test_after_a_power_that_is_not_played_the_gm_is_offered_its_steps():
    table = pathfinder(Eel=crocodile(abilities=[{"name": "vortex", "dc": 17}]), Ada=fish())
    table.do("use", **{"with": "vortex"})
    lines = [each.offer.line for each in options(table.state) if "vortex" in each.offer.title]
    assert lines == ["save dc 17 ", "damage ", "effect "]


def test_a_click_on_a_creature_offers_what_applies_to_it():
    table = pathfinder(Ada=fish(attacks=[BITE], cmb=2), Eel=crocodile(x=20), Bo={"depth": 5, "x": 15})

    def on(name):
        return [each.offer.title or each.step.do for each in options_on(table.state, table[name])]

    assert on("Eel") == ["Close and grapple Eel", "swim", "Bite Eel"]  # the last says why it can't
    assert on("Bo") == ["Go to Bo and rescue", "swim"]


def reactions(table, offer):
    return table.state.rules.offers.reactions(table.state, offer)


def beside_a_crocodile(**ada):
    return pathfinder(Ada=fish(ac=10, hp=50, concentration=5, **ada), Croc=crocodile(x=5, ready=True))


@pytest.mark.parametrize(
    ("step", "doing"),
    [
        (Swim(to="back"), "moves"),
        (Swim(to="back", feet=5), None),
        (Cast(level=1), "casts"),
        (Cast(level=1, defensive=True), None),
        (MakeAttack(target=2, kind="piercing", ranged=True), "shoots"),
        (MakeAttack(target=2, kind="piercing"), None),
    ],
)
def test_what_provokes(step, doing):
    prompt = reactions(beside_a_crocodile(), Offer(step))
    assert (prompt and prompt.title) == (
        doing and f"Ada {doing} while in reach of Croc. Attack of opportunity?"
    )


def test_a_wound_from_an_attack_of_opportunity_calls_for_concentration_and_there_is_only_one():
    table = beside_a_crocodile()
    take(table, reactions(table, Offer(Cast(level=2))).read("y"), 15, 3, 1, 20)
    last = table.told(Checked)[-1]
    assert (table["Ada"].current_hp, last.check, last.dc.total) == (43, "concentration", 19)
    assert reactions(table, Offer(Swim(to="back"))) is None


def test_the_flat_footed_make_no_attack_of_opportunity():
    table = pathfinder(Ada=fish(ac=10), Croc=crocodile(x=5), settings={"all_ready": False})
    assert reactions(table, Offer(Swim(to="back"))) is None


def test_a_player_is_asked_what_their_attack_of_opportunity_is_made_with():
    table = pathfinder(Croc=crocodile(), Ada=fish(x=5, ready=True))
    asking = reactions(table, Offer(Swim(to="back"))).read("yes").ask
    take(table, asking.read("p"), Total(2))
    assert table.told(Checked)[0].who.name == "Ada" and table["Croc"].x < 0


def block_of(table, name):
    block = table.state.rules.sheet.stat_block(table.state.rules, table[name])
    return [
        "".join(span.text for span in line).replace("\N{NO-BREAK SPACE}", " ") for line in block.lines
    ], block


def test_the_stat_block_has_the_powers_and_their_uses_and_keeps_the_text_apart():
    spell = {"name": "daze", "level": 0, "save": "will", "dc": 12, "uses": 3}
    eel = crocodile(text="Eel CR 5\nLanguages none", immune=["cold"], abilities=[spell, GAZE, BREATH])
    table = pathfinder(Eel=eel).do("use", **{"with": "gaze"})
    lines, block = block_of(table, "Eel")
    assert lines[2:7] == [
        "Immune cold",
        "Melee bite +5 (1d8+4 plus grab), tail slap +0 (1d12+2)",
        "Gaze ●○: Will 15, or shaken for 3 rounds",
        "Breath, 30 ft cone: 6d6 damage, Ref 18 for half; recharge 1d4",
        "Each day daze (DC 12) ●●●",
    ]
    assert block.rating == "CR 5" and len(block.text) == 2


@pytest.mark.parametrize(("save", "said"), [("will", ["bravery", "lucky"]), ("ref", ["lucky"])])
def test_a_trait_that_names_its_saves_is_not_said_at_others(save, said):
    traits = {"bravery": "+2 on Will saves against fear.", "lucky": "+1 on saves."}
    abilities = [
        {"name": name, "passive": True, "bears_on": ["save"], "text": text} for name, text in traits.items()
    ]
    table = pathfinder(Ada=fish(abilities=abilities))
    earlier = [Affected(rule="save", who=ref(table["Ada"]), name="")]
    notes = table.state.rules.sheet.notes(table.state, save, table["Ada"].id, None, earlier)
    assert [each.name for each in notes] == said
