"""What fifth edition suggests to the GM."""

import tomllib
from pathlib import Path

import pytest

from swimtracker.core.offers import ATTACK, Focus
from swimtracker.core.options import options
from swimtracker.d20.areas import likely_targets
from swimtracker.rules.fifth.spells import spell_keys
from tests.core.test_line import readings
from tests.rules.test_fifth import RAPIER, SWORD, fifth, foe

RESOURCES = Path(__file__).parents[2] / "resources"


def titles(table, **keys):
    return [each.offer.title for each in options(table.state, **keys) if not each.refusal]


@pytest.mark.parametrize(("x", "title"), [(35, "Close and attack Ada: Longsword"), (50, "Dash toward Ada")])
def test_a_monster_dashes_only_where_it_would_fall_short(x, title):
    best = options(fifth(Eel=foe(attacks=[SWORD]), Ada={"ac": 10, "x": x}).state)[0]
    assert (best.offer.title, best.offer.command, best.move.end.x) == (title, ATTACK, x - 5)


def test_a_hero_is_offered_each_weapon_that_fits_and_a_dash_to_a_friend_in_need():
    table = fifth(Ada={"attacks": [SWORD, RAPIER]}, Eel=foe(), Bo={"depth": 25, "air": 0})
    assert titles(table, toward=table["Bo"].id)[:3] == [
        "Dash to Bo and rescue",
        "Attack Eel: Longsword",
        "Attack Eel: Rapier",
    ]


def test_a_cantrip_takes_the_attack_key_from_a_weapon_that_cannot_hit():
    spear = SWORD | {"name": "Spear", "range": 20, "long_range": 60}
    wizard = {"attacks": [spear], "abilities": [spell_keys("fire bolt", dc=13)]}
    near, far = (fifth(Ada=wizard, Eel=foe(x=x, depth=5)) for x in (15, 30))
    assert titles(near)[:2] == ["Attack Eel: Spear, thrown", "Fire bolt on Eel"]
    best = options(far.state)[0].offer
    assert (best.title, best.command) == ("Fire bolt on Eel", ATTACK)


def test_one_in_a_grip_is_offered_no_dash_and_its_friend_a_dash_to_it():
    table = fifth(Ada={}, Bo={}, Eel=foe(depth=30)).do("attach", who="Ada", to="Eel")
    assert not [each for each in options(table.state) if each.step.do in ("dash", "dodge")]
    assert "Dash toward Ada" in titles(table.end(), toward=table["Ada"].id)


def test_a_cure_is_offered_for_a_friend_who_lies_dying_within_reach():
    table = fifth(Ada={"abilities": [spell_keys("potion of healing")]}, Bo={"x": 5, "current_hp": 0})
    assert titles(table)[0] == "Potion of healing on Bo"
    assert "Potion of healing on Bo" not in titles(table.do("place", who="Bo", x=10))


@pytest.mark.parametrize("count", [1, 2])
def test_multiattack_is_a_word_only_for_one_with_several_attacks(count):
    state = fifth(Ada={"attacks": [SWORD], "multiattack": count}).state
    words = [each.name for each in state.rules.offers.verbs(Focus(state, state.current))]
    assert ("multiattack" in words) == (count > 1)


def test_a_spell_suggests_no_more_targets_than_it_takes():
    table = fifth(Ada={"abilities": [spell_keys("bless")]}, Bo={"x": 20}, Cy={"x": 5}, Di={"x": 10})
    picks = likely_targets(Focus(table.state, table["Ada"]), table["Ada"].abilities[0])
    assert [each.name for each, is_meant in picks if is_meant] == ["Ada", "Cy", "Di"]


@pytest.mark.parametrize("file", ["creatures/5e_party.toml", "samples/reef.toml"])
def test_the_sample_heroes_spells_are_those_of_the_table(file):
    heroes = tomllib.loads((RESOURCES / file).read_text("utf-8"))["creatures"]
    spells = [each for hero in heroes for each in hero.get("abilities", []) if spell_keys(each["name"])]
    assert len(spells) > 10
    for spell in spells:
        assert {k: v for k, v in spell.items() if k not in ("uses", "pool")} == spell_keys(
            spell["name"], dc=14
        )


def test_a_spell_is_offered_and_cast_only_within_its_range():
    cleric = {"attacks": [SWORD], "abilities": [spell_keys("sacred flame", dc=13)]}
    near, far = (fifth(Ada=cleric, Eel=foe(x=x)) for x in (60, 65))
    assert "Sacred flame on Eel" in titles(near) and "Sacred flame on Eel" not in titles(far)
    refusal = far.refuses("too-far", "use", targets=["Eel"], **{"with": "sacred flame"})
    assert refusal.forceable and "reaches 60 ft" in str(refusal)


def test_a_burst_catches_those_within_its_radius_of_its_range():
    table = fifth(Ada={"abilities": [spell_keys("shatter", dc=13)]}, Eel=foe(x=70), Ray=foe(x=75))
    picks = likely_targets(Focus(table.state, table["Ada"], table["Eel"]), table["Ada"].abilities[0])
    assert [each.name for each, _ in picks] == ["Eel"]


def test_a_healing_word_is_offered_for_a_friend_who_lies_dying_far_off():
    cures = [spell_keys("cure wounds"), spell_keys("healing word")]
    assert titles(fifth(Ada={"abilities": cures}, Bo={"x": 40, "current_hp": 0}))[0] == "Healing word on Bo"


@pytest.mark.parametrize(
    ("edition", "weapons"),
    [
        (2024, ["piercing", "slashing", "bludgeoning", "ranged piercing"]),
        (2014, ["spear", "longsword", "mace", "rapier"]),
    ],
)
def test_the_weapons_to_choose_from_are_named_as_the_edition_tells_them_apart(edition, weapons):
    _, *ways = readings(fifth(edition=edition, Ada={}, Eel=foe()), "attack eel")
    assert [each.text for each in ways] == [f"attack eel with {each}" for each in weapons]
    assert [each.preview.offer.title for each in ways] == [f"Attack Eel: {each}" for each in weapons]


@pytest.mark.parametrize(
    ("edition", "attacks", "choices"),
    [
        (2024, [], "piercing, slashing, bludgeoning, ranged piercing"),
        (2024, [SWORD, RAPIER], "Longsword, Rapier, piercing, slashing"),
        (2014, [], "spear, longsword, mace, rapier"),
        (2014, [SWORD, RAPIER], "Longsword, Rapier"),
    ],
)
def test_after_the_word_attack_each_weapon_is_only_its_name(edition, attacks, choices):
    table = fifth(edition=edition, Ada={"attacks": attacks}, Eel=foe())
    _, *ways = readings(table, "attack ")
    assert ", ".join(each.text.removeprefix("attack").strip() for each in ways) == choices


@pytest.mark.parametrize("line", ["dagger eel", "attack dagger eel", "attack eel with dagger"])
def test_a_weapon_that_is_not_among_the_choices_can_be_typed(line):
    assert readings(fifth(Ada={}, Eel=foe()), line)[0].preview.offer.title == "Attack Eel: dagger"
