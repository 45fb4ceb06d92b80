"""Immunities, resistances, weaknesses, and the figures that go with them."""

import pytest

from swimtracker.importers import summary
from tests.importers.samples import monster, pasted, powers

FEAR = {"fear", "shaken", "frightened", "panicked"}


def test_printed_defences_become_the_rules_words():
    found = pasted(
        monster(
            defense="\nImmune paralysis, death effects, mind-\naffecting effects; Resist acid 5, cold 10 and"
            " fire 10; SR 17\nWeaknesses vulnerability to electricity and sonic"
        )
    )
    assert set(found.fields["immune"]) == {"paralyzed", "death", "mind-affecting"} | FEAR
    assert found.fields["resist"] == {"acid": 5, "cold": 10, "fire": 10}
    assert (found.fields["sr"], found.fields["weak"], found.assumed) == (17, ["electricity", "sonic"], {})


@pytest.mark.parametrize(
    ("kind", "immune", "fields"),
    [
        ("dragon (fire)", {"paralyzed", "sleep", "fire"}, {"weak": ("cold",)}),
        ("outsider (elemental, water)", {"bleed", "paralyzed", "poison", "sleep", "stunned"}, {}),
        ("vermin (swarm)", set(), {"swarm": True}),  # it has Intelligence
        ("humanoid (dragon-touched)", set(), {"undead": False}),
    ],
)
def test_a_type_implies_immunities(kind, immune, fields):
    got = summary(pasted(monster(kind=f"N Large {kind}")))
    assert (set(got["immune"]), {key: got[key] for key in fields}) == (immune, fields)


def test_a_ghost_and_a_mindless_bug():
    ghost = pasted(monster(kind="CE Large undead (incorporeal)").replace("swim", "fly")).fields
    assert (ghost["undead"], ghost["incorporeal"], ghost["fly_speed"]) == (True, True, 40)
    assert {"ability damage", "poison", *FEAR} <= set(ghost["immune"])
    assert (
        "mind-affecting" in pasted(monster(kind="N Large vermin").replace("Int 7", "Int —")).fields["immune"]
    )


@pytest.mark.parametrize(
    ("line", "name", "bears_on", "bonus"),
    [
        ("\nImmune fire (first 60 points)", "immune to fire (first 60 points)", ["defence", "save"], 0),
        ("\nResist cold 10 (in mud)", "resists cold 10 (in mud)", ["defence", "save"], 0),
        ("\nImmune gaze attacks", "immune to gaze", ["save"], 0),
        ("; +2 vs. charms, hexes, and fear, +4 vs. poison", "+2 vs. charms, hexes, and fear", ["save"], 2),
        (" (+7 vs. fear)", "Will +7 vs. fear", ["save"], 3),
        ("\nDefensive Abilities channel resistance +4, evasion", "channel resistance", ["save"], 4),
    ],
)
def test_a_defence_with_a_condition_is_shown_at_the_roll_and_not_played(line, name, bears_on, bonus):
    found = pasted(monster(defense=line))
    trait = powers(found)[name]
    assert (trait["passive"], trait["bears_on"], trait.get("bonus", 0)) == (True, bears_on, bonus)
    assert "fire" not in found.fields.get("immune", []) and "resist" not in found.fields
    assert name in found.assumed["abilities"]


def test_spell_resistance_with_a_condition_is_marked():
    found = pasted(monster(defense="\nSR 18 (while submerged)"))
    assert (found.fields["sr"], "sr" in found.assumed) == (18, True)


def test_what_other_fields_play_is_no_ability():
    text = monster(
        defense="\nDefensive Abilities ferocity, uncanny dodge, plant traits",
        offense="Melee arms +11 (1d6+5 plus grab)\n"
        "Special Attacks constrict (1d6+5 plus 1d4 acid), sneak attack +2d6",
        abilities="Tenacious Grapple (Ex) Holding on costs it nothing.",
    ).replace("+24)", "+24); regeneration 5 (fire or good spells)")
    found = pasted(text.replace("scent", "blindsight 30 ft."))
    expected = {
        "constrict_extra": "1d4", "constrict_extra_type": "acid", "sneak_attack": "2d6", "ready": True,
        "tenacious": True, "grips": 2, "stops_regeneration": ["fire", "good"], "hit_dice": 8, "dex": 14,
        "base_attack": 7, "rating": "CR 6", "feats": ["Ferocity", "Blindsight"], "abilities": None,
    }  # fmt: skip
    assert ({key: found.fields.get(key) for key in expected}, found.assumed) == (expected, {})


def test_a_missing_cr_is_told_by_the_xp():
    assert pasted(monster().replace(" CR 6", "")).fields["rating"] == "CR 6"


@pytest.mark.parametrize(
    ("line", "words", "hands"),
    [
        ("bite +11 (1d8+7)", [{"bludgeoning", "piercing", "slashing"}], ["two"]),
        ("2 slams +11 (1d8+5), tail slap +9 (1d6+2)", [set(), set()], ["one", "off"]),
        ("+1 silver glaive +12 (2d8+8), gore +6 (1d6+2)", [{"magic", "silver"}, set()], ["two", "off"]),
        ("+3 holy mace +14 (2d6+8)", [{"magic", "cold iron", "silver", "good"}], ["one"]),
        ("composite longbow (+4 Str) +8 (2d6+4)", [set()], ["one"]),
    ],
)
def test_what_a_weapon_counts_as_and_how_it_is_held(line, words, hands):
    attacks = summary(pasted(monster(offense=f"Melee {line}")))["attacks"]
    assert ([set(each["counts_as"]) for each in attacks], [each["hands"] for each in attacks]) == (
        words,
        hands,
    )


def test_its_own_nature_gets_its_blows_past_dr_and_its_fire_through_water():
    text = monster(
        kind="NE Large outsider (aquatic, evil)",
        defense="\nDR 5/magic",
        offense="Melee slam +11 (1d8+7 plus 1d6 fire)",
    )
    (slam,) = pasted(text).fields["attacks"]
    assert (set(slam["counts_as"]), slam["extra_type"]) == ({"magic", "evil", "steam"}, "fire")


def test_a_player_s_sheet_gives_only_what_is_labelled():
    sheet = (
        "Ada\nHuman rogue 5\nHP 38, AC 17, BAB +3\nImmune: sleep\nResist: cold 5\nSneak attack: +3d6\n"
        "She wishes that she were Immune to fire, and had SR 20."
    )
    got = summary(pasted(sheet))
    keys = ("rating", "hit_dice", "base_attack", "immune", "resist", "sneak_attack", "sr", "abilities")
    assert [got[key] for key in keys] == ["Level 5", 5, 3, ("sleep",), {"cold": 5}, "3d6", 0, []]


def test_a_bestiary_s_columns():
    got = summary(
        pasted(
            "Name,CR,HP,AC,HD,Type,Immune,SR,Weaknesses\nImp,0.33,5,14,1d10,fey,acid,11,vulnerable to cold"
        )
    )
    assert [got[key] for key in ("rating", "immune", "sr", "weak")] == ["CR 1/3", ("acid",), 11, ("cold",)]
