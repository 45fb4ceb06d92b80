"""Fifth edition's rules, with fixed dice. Two d20s of which one is kept are given as the kept one."""

import pytest

from swimtracker import odds
from swimtracker.core.dice import Answers, RollNeeded
from swimtracker.core.engine import apply
from swimtracker.core.fields import read
from swimtracker.core.model.events import Checked, Damaged
from swimtracker.core.options import options
from swimtracker.rules.fifth.model import FifthAbility
from swimtracker.rules.fifth.spells import SPELLS, spell_keys
from swimtracker.scripts.read import read_step
from swimtracker.wording.lines import lines
from tests.table import Table, ashore, fish

SWORD = {"name": "Longsword", "bonus": 5, "damage": "1d8+3", "damage_type": "slashing"}
RAPIER = SWORD | {"name": "Rapier", "damage_type": "piercing"}
TENTACLES = {
    "name": "Tentacles",
    "bonus": 5,
    "reach": 15,
    "damage": 4,
    "escape_dc": 13,
    "effect": "restrained",
}
HOLD = {"name": "Hold", "level": 2, "save": "wis", "dc": 14, "effect": "paralyzed", "concentration": True}


def fifth(*water, edition=2024, settings=None, **creatures):
    return Table("5e", *water, settings={"edition": edition} | (settings or {}), **creatures)


def foe(**fields):
    return fish(side="foe", ac=12, hp=40) | fields


def reasons(check):
    return [(each.label, each.value) for each in check.reasons]


def said(table):
    return " ".join(line.text for line in lines(table.state.rules, table.events))


# Moving


def test_movement_is_split_freely_and_a_dash_gives_it_again():
    table = fifth({"depth": 90}, Ada={}).do("swim", to="down", feet=10).do("swim", to="ahead")
    assert table.at("Ada") == (5, 10)
    table.refuses("no-action", "swim", to="down")
    assert table.do("dash").do("swim", to="down").at("Ada") == (5, 25)
    table.refuses("no-action", "dodge")


@pytest.mark.parametrize(
    ("edition", "size", "feet"), [(2024, "medium", 10), (2014, "medium", 7), (2014, "tiny", 15)]
)
def test_towing_costs_more_by_edition(edition, size, feet):
    table = fifth(edition=edition, Ada={}, Bo={"size": size}).do("grab", target="Bo").do("swim", to="ahead")
    assert table.at("Bo") == (feet, 0)


def test_rough_water_takes_one_check_a_turn_and_help_gives_advantage():
    table = fifth({"conditions": "rough"}, Bo={}, Ada={"athletics": 2}).do("aid", target="Ada").end()
    assert table.do("swim", 8, to="ahead").check.keep == "best"
    assert table.at("Ada") == (0, 5)
    table.refuses("failed-swim", "swim", to="up")
    table.end(times=2).do("swim", 13, to="up")
    assert table.check.keep == "one" and table.do("swim", to="ahead").at("Ada") == (10, 0)


def test_standing_up_costs_half_its_speed():
    table = fifth(Ada=ashore()).effect("Ada", "prone").do("stand").do("move", to="ahead")
    assert (table.at("Ada"), table.effects("Ada")) == ((15, 0), [])


def test_a_good_dive_halves_a_fall_only_in_2024():
    new = fifth(Ada=ashore(hp=30)).do("fall", 15, 12, who="Ada", feet=30)
    old = fifth(edition=2014, Ada=ashore(hp=30)).do("fall", 12, who="Ada", feet=30)
    assert (new["Ada"].current_hp, old["Ada"].current_hp, old.effects("Ada")) == (24, 18, ["prone"])


# Breath and dying


def test_in_2024_each_airless_turn_is_exhaustion_until_it_breathes_or_dies():
    table = fifth(Ada={"depth": 5, "air": 1, "exhaustion": 1}, Bo={}).end(times=6)
    assert (table.status("Ada"), table["Ada"].exhaustion_level) == ("suffocating", 3)
    state = table.state
    assert table.do("swim", to="air")["Ada"].exhaustion_level == 1
    table.state = state
    assert table.end(times=5).status("Ada") == "dead"


def test_in_2014_it_drowns_and_nothing_but_air_helps():
    table = fifth(edition=2014, Ada={"depth": 5, "air": 0, "con": 14}).end()
    assert table.status("Ada") == "suffocating"
    assert (table.end().status("Ada"), table["Ada"].current_hp) == ("drowning", 0)
    table.refuses("drowning", "heal", who="Ada", amount=5)
    assert table.end(20).end(15).end(15)["Ada"].successes == 2
    table.do("place", who="Ada", depth=0).do("heal", who="Ada", amount=5)
    assert (table.status("Ada"), table["Ada"].successes) == ("ok", 0)


@pytest.mark.parametrize(
    ("dice", "status"), [((10, 3, 12, 19), "stable"), ((1, 9), "dead"), ((4, 20), "ok"), ((1, 10), "dying")]
)
def test_death_saves(dice, status):
    table = fifth(Ada=ashore()).do("damage", who="Ada", amount=10)
    for die in dice:
        table.end(die)
    assert table.status("Ada") == status


def test_a_monster_dies_at_0_and_a_hero_only_of_massive_damage():
    table = fifth(Ada={}, Bo={}, Eel=foe(hp=10)).do("damage", who=["Ada", "Eel"], amount=19)
    table.do("damage", who="Bo", amount=20)
    assert [table.status(name) for name in ("Ada", "Bo", "Eel")] == ["dying", "dead", "dead"]


def test_the_unconscious_lose_their_air_unless_the_table_rules_otherwise():
    for keeps in (False, True):
        table = fifth(settings={"unconscious_hold": keeps}, Ada={"depth": 5}).effect("Ada", "unconscious")
        assert table["Ada"].air == 10 * keeps


def test_a_troll_gets_up_unless_it_was_burned():
    troll = ashore(side="foe", hp=20, regeneration=10, stops_regeneration=["fire"])
    for kind, status in (("slashing", "ok"), ("fire", "dead")):
        table = fifth(Ada={}, Troll=troll).do("damage", who="Troll", amount=50, damage_type=kind)
        assert table.end().status("Troll") == status


def test_exhaustion_4_halves_the_maximum_in_2014_and_is_no_wound():
    table = fifth(edition=2014, Ada={"hp": 20, "current_hp": 8}).do("set", who="Ada", exhaustion=4)
    assert (table["Ada"].current_hp, table["Ada"].max_hp) == (8, 10)


def test_frigid_water_calls_for_a_save_in_each_minute_past_its_constitution():
    table = fifth({"cold": True}, Ada={"con": 2}).end(times=29).end(5)
    assert table["Ada"].exhaustion == 1 and table.end(times=9).end(20).check.check == "con"


# Attacks


@pytest.mark.parametrize(
    ("edition", "weapon", "keep"),
    [
        (2024, SWORD, "worst"),
        (2024, RAPIER, "one"),
        (2014, RAPIER, "worst"),
        (2014, SWORD | {"name": "Spear"}, "one"),
    ],
)
def test_water_hampers_weapons_by_edition(edition, weapon, keep):
    table = fifth(edition=edition, Ada={"depth": 5, "attacks": [weapon]}, Eel=foe())
    assert table.do("attack", 2, target="Eel").check.keep == keep


def test_a_roll_says_why_it_has_advantage_before_it_is_made_and_the_two_cancel():
    table = fifth(Shark=foe(attacks=[SWORD], feats=["Blood Frenzy"]), Ada={"ac": 12, "current_hp": 9})
    with pytest.raises(RollNeeded) as needed:
        apply(table.state, read_step(table.state, {"do": "attack", "target": "Ada"})[0], Answers())
    assert (needed.value.request.keep, reasons(needed.value.request)) == ("best", [("Blood Frenzy", 1)])
    table.effect("Shark", "poisoned").do("attack", 2, target="Ada")
    assert "advantage (Blood Frenzy) and disadvantage (poisoned) cancel" in said(table)


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus():
    table = fifth(Ada={"attacks": [SWORD]}, Eel=foe()).do("attack", 20, 16, target="Eel")
    assert table["Eel"].current_hp == 21


def test_a_weapon_misses_beyond_its_range_under_water():
    bow = SWORD | {"ranged": True, "range": 20, "long_range": 60}
    table = fifth(Ada={"attacks": [bow]}, Eel=foe(x=30, depth=5)).do("attack", target="Eel")
    assert table.check.outcome == "failure"


def test_multiattack_keeps_to_each_count():
    attacks = [
        SWORD | {"name": "Tail", "count": 0},
        SWORD | {"name": "Bite", "count": 1},
        SWORD | {"name": "Claw"},
    ]
    table = fifth(Eel=foe(multiattack=3, attacks=attacks), Ada={"ac": 20})
    table.do("attack", 2, 2, 2, target="Ada", all=True)
    assert [each.using for each in table.told(Checked)] == ["Bite", "Claw", "Claw"]
    table.refuses("no-strike", "attack", target="Ada")
    table.end(times=2).do("attack", 2, target="Ada", **{"with": "Tail"}).refuses(
        "no-strike", "attack", target="Ada"
    )


def test_bless_adds_its_die_and_counts_in_the_chance():
    table = fifth(Ada={"attacks": [SWORD]}, Eel=foe(ac=16)).effect("Ada", "bless")
    check = table.do("attack", 8, 3, 1, target="Eel").check
    assert (check.total, check.outcome, check.chance) == (16, "success", pytest.approx(0.625))


@pytest.mark.parametrize(("edition", "status", "hp"), [(2014, "stable", 0), (2024, "unconscious", 1)])
def test_knocking_out(edition, status, hp):
    table = fifth(edition=edition, Ada={"attacks": [SWORD]}, Eel=foe(hp=2))
    table.do("attack", 15, 8, target="Eel", nonlethal=True)
    assert (table.status("Eel"), table["Eel"].current_hp) == (status, hp)


def test_fire_is_halved_once_under_water_and_magic_passes_a_resistance():
    table = fifth(Eel=foe(depth=5, resist=["fire", "slashing"], resist_bypass="magic"))
    taken = [
        table.do("damage", who="Eel", amount=8, **keys).told(Damaged)[0].amount
        for keys in (
            {"damage_type": "fire"},
            {"damage_type": "slashing"},
            {"damage_type": "slashing", "bypass": True},
        )
    ]
    assert taken == [4, 4, 8]


def test_reactions_and_legendary_actions_come_back_with_its_turn():
    table = fifth(Ada={"ac": 20}, Eel=foe(attacks=[SWORD], legendary_actions=2))
    table.do("attack", 2, who="Eel", target="Ada", opportunity=True)
    table.refuses("no-action", "act", who="Eel", action="reaction")
    table.do("act", who="Eel", action="legendary", cost=2).refuses(
        "no-action", "act", who="Eel", action="legendary"
    )
    table.end().refuses("own-turn", "act", action="legendary")
    assert (table["Eel"].reactions, table["Eel"].legendary_left) == (0, 2)


def test_surprise_costs_the_first_turn_in_2014_and_initiative_in_2024():
    table = fifth(edition=2014, Ada={"surprised": True})
    table.refuses("no-action", "swim", to="down")
    table.end().do("swim", to="down")
    with pytest.raises(RollNeeded) as needed:
        fifth(Ada={"surprised": True, "initiative": None})
    assert needed.value.request.keep == "worst"


# Grips


def test_a_grip_with_no_check_is_told_and_takes_its_effect_with_it():
    table = fifth({"depth": 80}, Squid=foe(attacks=[TENTACLES], swim_speed=60), Ada={"ac": 10}, Bo={"ac": 10})
    assert "grapples Ada" in said(table.do("attack", 15, target="Ada"))
    table.refuses("hands-full", "attack", target="Bo", action="bonus")
    assert table.do("swim", to="down").at("Ada") == (0, 30) and table.effects("Ada") == ["restrained"]
    assert table.end().do("escape", 13).effects("Ada") == [] and table["Ada"].hold is None


def test_grappling_is_a_save_in_2024_and_a_contest_in_2014():
    new = fifth(Ada={"str": 16}, Eel=foe(dex=14)).do("grapple", 10, target="Eel")
    old = fifth(edition=2014, Ada={"str": 16}, Eel=foe(dex=14)).do("grapple", 10, 9, target="Eel")
    assert (new.check.check, new.check.dc.total, new["Eel"].is_gripped) == ("dex", 13, True)
    assert (old.check.check, old.check.dc.total, old["Eel"].is_gripped) == ("grapple", 13, False)
    assert said(old.end(times=2).do("grapple", 10, 19, target="Eel")).count("grapples Eel") == 1
    assert old.check.chance == pytest.approx(210 / 400)  # at +3 against +2, a tie on the dice wins


# Abilities


def test_a_spell_ends_with_its_casters_concentration():
    table = fifth(Ada={"hp": 50, "abilities": [HOLD]}, Eel=foe()).do(
        "use", 3, targets=["Eel"], **{"with": "Hold"}
    )
    held = table.state
    assert table.do("damage", 11, who="Ada", amount=22).effects("Eel") == ["paralyzed"]
    assert table.do("damage", 10, who="Ada", amount=22).effects("Eel") == []
    table.state = held
    assert table.do("remove", who="Ada").effects("Eel") == []


def test_legendary_resistance_is_spent_on_a_condition_and_not_on_damage():
    table = fifth(Eel=foe(legendary_resistance=1)).do("save", 2, who="Eel", type="con", dc=15, damage=6)
    assert (table["Eel"].current_hp, table["Eel"].resistance_left) == (34, 1)
    table.do("save", 2, who="Eel", type="con", dc=15, effect="stunned")
    assert (table.effects("Eel"), table["Eel"].resistance_left) == ([], 0)


def test_effects_that_came_together_share_one_save():
    table = fifth(Ada={}).do(
        "save", 2, who="Ada", type="con", dc=15, effect=["poisoned", "paralyzed"], repeat=True
    )
    assert len(table.end(3).effects("Ada")) == 2 and table.end(15).effects("Ada") == []


def test_a_power_recharges_on_a_die():
    table = fifth(Eel=foe(abilities=[{"name": "Steam", "recharge": 5}])).do("use", **{"with": "Steam"})
    table.end(4).refuses("spent", "use", **{"with": "Steam"})
    assert table.end(5)["Eel"].recharging == ()


def test_a_higher_slot_adds_dice_and_is_the_one_spent():
    spells = [
        spell_keys("cure wounds", dc=13) | {"pool": "level 1", "uses": 2},
        spell_keys("shatter", dc=13) | {"pool": "level 2", "uses": 1},
    ]
    table = fifth(Ada={"hp": 50, "current_hp": 1, "abilities": spells})
    table.do("use", 32, targets=["Ada"], slot=2, **{"with": "cure wounds"})
    assert (table["Ada"].current_hp, table["Ada"].used) == (36, (("level 2", 1),))
    table.end().refuses("spent", "use", slot=3, **{"with": "cure wounds"})


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_every_spell_can_be_cast(edition):
    for name in SPELLS.names:
        keys = spell_keys(name, edition, dc=13, caster_level=5)
        table = fifth(edition=edition, Ada={"abilities": [keys]}, Eel=foe(hp=500))
        step, _ = read_step(table.state, {"do": "use", "with": name, "targets": ["Eel"]})
        result = apply(
            table.state, step, Answers(otherwise=lambda ask: max(ask.count, 10 * (ask.sides == 20)))
        )
        assert len(result.events) > 2, name


def test_spells_follow_the_edition_and_the_casters_figures():
    def spell(name, **figures):
        return FifthAbility(**read(FifthAbility, spell_keys(name, **figures)))

    assert [spell("cure wounds", edition=each, dc=14).heal for each in ("2014", "2024")] == ["1d8+4", "2d8+4"]
    bolt = spell("fire bolt", dc=15, caster_level=11)
    assert (bolt.damage, bolt.bonus) == ("3d10", 7)


def test_a_spell_from_the_table_changes_with_the_edition():
    table = fifth(edition=2014, Ada={"spell_dc": 14, "abilities": [spell_keys("cure wounds", dc=14)]})
    assert table["Ada"].abilities[0].heal == "1d8+4"
    assert table.do("settings", edition=2024)["Ada"].abilities[0].heal == "2d8+4"


# Odds, offers and rest


def test_the_odds_count_a_bonus_die_on_a_repeated_save():
    """It has one try to shake off the paralysis before it drowns: 11 or more on d20 + d4."""
    table = fifth(edition=2014, Ada={"depth": 10, "air": 1})
    table.do("save", 1, who="Ada", type="con", dc=11, effect="paralyzed", repeat=True).effect("Ada", "bless")
    assert odds.finish(odds.reach_air(table.state, table["Ada"].id)) == pytest.approx(0.625)


def test_the_odds_of_attacking_first_leave_it_its_movement():
    table = fifth({"depth": 50}, edition=2014, Ada={"depth": 45, "air": 1})
    assert odds.finish(odds.outlook(table.state, table["Ada"].id)).if_attacking == 1


def test_one_that_is_short_of_air_is_first_offered_a_dash_to_it():
    best = options(fifth(Ada={"depth": 25, "air": 2}).state)[0]
    assert (best.offer.title, best.move.end.depth) == ("Dash and swim to air", 0)


def test_a_free_power_is_offered_once_and_after_an_attack():
    sting = {"name": "Sting", "action": "free", "save": "con", "dc": 13, "damage": 3}
    table = fifth(Squid=foe(attacks=[TENTACLES], abilities=[sting]), Ada={"ac": 10, "hp": 50})

    def is_offered():
        return "Sting on Ada" in [each.offer.title for each in options(table.state)]

    assert not is_offered()
    assert table.do("attack", 15, target="Ada") and is_offered()
    assert table.do("use", 2, targets=["Ada"], **{"with": "Sting"}) and not is_offered()


def test_one_that_drops_under_water_is_told_to_lose_its_air():
    told = said(fifth(Ada={"depth": 5}).do("damage", who="Ada", amount=10))
    assert "runs out of air (air 10 → 0)" in told and "breathes" not in told


def test_a_spell_is_told_in_plain_words():
    spells = [spell_keys(name, dc=13) for name in ("healing word", "invisibility")]
    table = fifth(Ada={"abilities": spells})
    healing = said(table.do("use", 5, targets=["Ada"], **{"with": "healing word"}))
    assert "Ada casts healing word (bonus action). Ada: healing word: 2d4+3 comes to 8." in healing
    vanishing = said(table.do("use", targets=["Ada"], **{"with": "invisibility"}))
    assert "Ada's invisibility, by its rules: Take it off" in vanishing


def test_a_long_rest_heals_and_ends_a_level_of_exhaustion():
    table = fifth(Ada=ashore(hp=30, current_hp=4, exhaustion=2)).do("rest")
    assert (table["Ada"].current_hp, table["Ada"].exhaustion) == (30, 1)


def test_a_short_rest_gives_back_only_the_uses_that_return_on_one():
    powers = [{"name": "Second Wind", "uses": 3, "short_rest": 1}, {"name": "Rage", "uses": 2}]
    table = fifth(Ada=ashore(abilities=powers, used={"Second Wind": 2, "Rage": 1}))
    assert dict(table.do("rest", kind="short")["Ada"].used) == {"Second Wind": 1, "Rage": 1}
