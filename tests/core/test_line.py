"""How the one line is read."""

from random import Random

import pytest

from swimtracker.core import targets
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.line.readings import Line
from swimtracker.core.line.words import MAX_LINE
from swimtracker.core.offers import Focus
from swimtracker.core.refusal import Refusal
from swimtracker.d20.power_offers import line_for
from tests.monsters import BITE, crocodile
from tests.table import Table, both_games, fish, pathfinder


def readings(table, text):
    state, actor = table.state, table.state.current
    enemy = next(iter(targets.enemies(state, actor)), None)
    return Line(Focus(state, actor, enemy, (actor,), (actor,))).read(text, 5)


def offer(table, text):
    first = readings(table, text)[0]
    assert first.preview, first.problem
    return first.preview.offer


def take(table, taken, *rolls):
    dice = Answers(rolls, lambda request: request.count * request.sides)
    for step in (*taken.before, taken.step):
        table.state = apply(table.state, step, dice).state


def code(table, text):
    first = readings(table, text)[0]
    return (first.problem or first.preview.refusal).code


def scene(game="pf1", **quillon):
    skum = {f"Skum {n}": fish(side="foe", ac=13, hp=99, x=20 + 5 * n) for n in (1, 2, 12)}
    return Table(game, Quillon=fish(**quillon), Brannoc=fish(x=5, hp=40), Bo=fish(x=-10), **skum)


@both_games
@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("damage 7 bra", "Damage: Brannoc, 7"),
        ("DAM Skum, 2d6+1", "Damage: Skum 1, 2, 12, 2d6+1"),
        ("7 skum 1", "Damage: Skum 1, 7"),
        ("heal party 5", "Heal: Quillon, Brannoc, Bo, 5"),
        ("effect cursed on bo for 1 hour", "Effect “cursed”: Bo, for 1 h, only a reminder"),
        ("note Oru owes 5 gp, <b>", "Note: “Oru owes 5 gp, <b>”"),
        ("swim down 10 ft", "Swim: down, 10 ft"),
        ("bo swim down", "Bo — Swim: down"),
        ("2d6", "Roll dice: 2d6"),
    ],
)
def test_what_whom_and_numbers(game, text, title):
    assert offer(scene(game), text).title == title


@both_games
@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("damage 7 b", "ambiguous-name"),
        ("damage 7 zed", "unknown"),
        ("damage 7 8", "unknown"),
        ("damage", "incomplete"),
    ],
)
def test_nothing_typed_is_dropped_or_guessed(game, text, why):
    assert code(scene(game), text) == why


def test_a_line_has_a_limit():
    with pytest.raises(Refusal, match="at most"):
        readings(scene(), "a" * (MAX_LINE + 1))


@both_games
@pytest.mark.parametrize("seed", range(5))
def test_any_words_give_readings_and_no_crash(game, seed):
    random, table = Random(seed), scene(game, **{"caster_level": 5} if game == "pf1" else {})
    words = "a c s h damage heal cast effect attack use swim ref 2 #1 18 1d6 +2 min party skum bo on ( , é"
    for _ in range(150):
        for reading in readings(table, " ".join(random.choices(words.split(), k=random.randint(1, 5)))):
            assert reading.preview or str(reading.problem)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("attack p", {"kind": "piercing", "using": None}),
        ("attack Ranged, Piercing −4", {"kind": "piercing", "ranged": True, "modifier": -4}),
        ("long +2-1 nonl", {"using": "+1 longsword", "modifier": 1, "nonlethal": True}),
        (
            "flank sneak power",
            {"using": "+1 longsword", "flanking": True, "sneak": True, "power_attack": True},
        ),
        ("attack +2 no grab", {"modifier": 2, "grab": False}),
    ],
)
def test_an_attack(text, keys):
    step = offer(pathfinder(Ada=fish(attacks=[{"name": "+1 longsword"}]), Eel=crocodile(x=5)), text).step
    assert {key: getattr(step, key) for key in keys} == keys


@pytest.mark.parametrize(("text", "why"), [("attack 17", "no-sign"), ("attack", "incomplete")])
def test_an_attack_that_is_unclear(text, why):
    assert code(pathfinder(Ada=fish(), Eel=crocodile(x=5)), text) == why


def test_a_charge_takes_both_moves_and_strikes():
    table = pathfinder(Croc=crocodile(), Ada=fish(ac=12, x=60, attacks=[BITE]))
    preview = readings(table, "charge")[0].preview
    assert preview.offer.title == "Close and bite Ada, charge" and preview.after.creature(1).x == 55


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("5d6 ref 17", ("5d6", None, "ref", 17, True, None, None)),
        ("7d6 elec ref 18 skum", ("7d6", "electricity", "ref", 18, True, None, None)),
        ("2d6 + 3, Reflex DC 14, half", ("2d6+3", None, "ref", 14, True, None, None)),
        ("21 fort17 none", ("21", None, "fort", 17, False, None, None)),
        ("save will 15 stunned 1d4", (None, None, "will", 15, True, "stunned", "1d4")),
        ("will 15 effect cursed for 2 min", (None, None, "will", 15, True, "cursed", "20")),
    ],
)
def test_a_save(text, meant):
    step = offer(scene(), text).step
    effect = step.effect[0].name if step.effect else None
    assert (step.damage, step.damage_type, step.kind, step.dc, step.half, effect, step.rounds) == meant


@pytest.mark.parametrize(
    "text",
    [
        "5d6",
        "5d6 ref",
        "ref 17 5d6",
        "ref 5d6 17",
        "5 6 ref 17",
        "5d6 ref 1 7",
        "-2d6 ref 17",
        "999d999 ref 10",
    ],
)
def test_a_save_that_is_unclear(text):
    assert not any(each.preview for each in readings(scene(), f"save {text}"))


def picks(table, text):
    return {table.state.creature(id).name: is_on for id, is_on in offer(table, text).picks}


def test_an_area_is_proposed_from_where_they_are_and_a_number_changes_that():
    table = scene(caster_level=7)
    assert picks(table, "light") == {"Skum 1": True, "Skum 2": True, "Skum 12": True, "Brannoc": False}
    assert picks(table, "light24") == {"Skum 1": True, "Skum 2": False, "Skum 12": True, "Brannoc": True}
    assert picks(table, "fireball") == {"Skum 1": True, "Skum 2": True, "Brannoc": False}
    assert offer(table, "haste party #1").step.targets == (2, 3)


def test_missiles_are_spread_and_a_spell_for_one_takes_one():
    table = scene(caster_level=7)
    assert offer(table, "magic mis skum").step.targets == (4, 4, 5, 6)
    assert offer(table, "hold per skum").step.targets == (4,)


def test_healing_goes_to_a_friend_who_is_hurt_and_never_to_the_enemy():
    table = scene(caster_level=7).do("damage", who="Brannoc", amount=5).do("damage", who="Skum 1", amount=9)
    assert offer(table, "cure mod").title == "Cure moderate wounds on Brannoc"


def test_a_casters_level_and_dc_are_asked_once_and_its_spells_grow_with_it():
    table = scene()
    level = offer(table, "lightning").ask
    dc = level.read("7").ask
    assert (level.title, dc.title) == (
        "What is Quillon's caster level?",
        "What is the DC of Quillon's lightning bolt?",
    )
    take(table, dc.read("18"))
    table.end(times=6)
    assert offer(table, "web").ask is None and offer(table, "web").before[0].abilities[0].dc == 17
    table.do("set", who="Quillon", caster_level=8)
    (bolt,) = table["Quillon"].abilities
    assert (bolt.damage, bolt.dc, table["Quillon"].times_used(bolt)) == ("8d6", 18, 1)


def test_a_spell_that_is_not_known_is_remembered_and_takes_a_slot_of_its_level():
    table = scene(abilities=[{"name": "blur", "level": 2, "pool": "2nd", "uses": 1}])
    take(table, offer(table, "cast Flame Blade").ask.read("2 fire"))
    table.end(times=6)
    assert table["Quillon"].abilities[1].damage_type == "fire"
    assert code(table, "flame") == code(table, "cast blur") == "spent"


@pytest.mark.parametrize("game", ["pf1", "5e", "pf2e"])
def test_a_power_that_is_named_as_a_step_is_reached_by_its_name_and_its_link(game):
    table = scene(game, abilities=[{"name": "heal", "heal": "1d8"}, {"name": "rest", "effect": "calm"}])
    assert offer(table, "heal bra").step.using == "heal"
    assert offer(table, "heal 2 bra bo").title == "Heal: Brannoc, Bo, 2"
    for power in table["Quillon"].abilities:
        assert offer(table, line_for(table.state, power)).step.using == power.name


def test_a_spell_that_is_named_as_a_step_and_not_listed_needs_its_rank():
    table = scene("pf2e", level=3)
    assert offer(table, "heal rank 2 bra").step.using == "heal rank 2"
    assert code(table, "heal bra") == "incomplete"


def test_darkness_takes_in_friends_too():
    table = scene("5e").do("place", who="Brannoc", x=20)
    assert picks(table, "darkness") == {"Brannoc": True, "Skum 1": True, "Skum 2": True}
