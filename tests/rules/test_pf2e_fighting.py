"""Second edition: Strikes, grips, abilities, spells and offers."""

import pytest
from msgspec.structs import replace

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.handlers.roster import build, sheet_of
from swimtracker.core.model.events import Acted
from swimtracker.core.offers import ATTACK
from swimtracker.core.options import follow_ups, options
from swimtracker.rules.pf2e.spells import SPELLS
from swimtracker.rules.pf2e.steps import Learn, Use
from tests.table import Table, ashore, fish

CLAW = {
    "name": "claw",
    "bonus": 10,
    "damage": "1d6+1",
    "damage_type": "slashing",
    "natural": True,
    "grab": True,
}
CONSTRICT = {"name": "constrict", "save": "fort", "dc": 17, "damage": "2d6", "damage_type": "bludgeoning"}
VENOM = {
    "name": "venom", "save": "fort", "dc": 15, "rounds": 4, "tags": ["poison"],
    "stages": [{"damage": 1, "effect": "enfeebled 1"}, {"damage": 2, "effect": "slowed 1"}],
}  # fmt: skip


def duel(*water, attack=None, crab=None, ada=None):
    """The crab acts first. Ada is off-guard while she swims, with an AC of 15."""
    foe = fish(side="foe", hp=30, ac=16, aquatic=True, athletics=8, depth=5, attacks=[CLAW | (attack or {})])
    hero = {"hp": 60, "ac": 17, "fort": 5, "athletics": 6, "depth": 5}
    return Table("pf2e", *water, Crab=foe | (crab or {}), Ada=hero | (ada or {}))


def use(table, name, *rolls, **keys):
    return table.do("use", *rolls, **{"with": name} | keys)


def lost(table, name="Ada"):
    return table[name].max_hp - table[name].current_hp


@pytest.mark.parametrize(
    ("attack", "bonuses"), [({}, [10, 5, 0]), ({"agile": True, "natural": False}, [8, 4, 0])]
)
def test_the_multiple_attack_penalty_and_the_water(attack, bonuses):
    table = duel(attack=attack)
    assert [table.do("attack", 2, target="Ada").check.modifier.total for _ in range(3)] == bonuses
    table.refuses("no-action", "attack", target="Ada")


@pytest.mark.parametrize(("add_map", "total"), [(False, 15), (True, 10)])
def test_a_called_total_holds_the_penalty_unless_the_setting_says(add_map, total):
    table = duel().do("settings", add_map=add_map).end().do("act", attack=True)
    assert table.do("attack", {"total": 15}, target="Crab", damage_type="piercing").check.total == total


@pytest.mark.parametrize(
    ("attack", "crab", "ada", "dice", "damage"),
    [
        ({}, {}, {}, [3], 8),
        ({"deadly": "1d8"}, {"precision": "1d6"}, {}, [3, 2, 5], 17),
        ({"fatal": 10}, {}, {}, [9, 10], 30),
        ({"extra": "1d4", "extra_type": "fire"}, {}, {"no_criticals": True}, [3, 4], 4),
        ({"counts_as": ["silver"]}, {}, {"weak": {"silver": 5}, "resist": {"physical": 2}}, [3], 11),
        ({"counts_as": ["silver"]}, {}, {"resist": {"all": 5}, "resist_bypass": "silver"}, [3], 8),
    ],
)
def test_a_critical_hit(attack, crab, ada, dice, damage):
    table = duel(attack=attack, crab=crab, ada=ada).do("attack", 15, *dice, target="Ada")
    assert (lost(table), table["Ada"].air) == (damage, 4)


def test_a_critical_hit_doubles_persistent_damage():
    table = duel(attack={"effect": "persistent bleed 1d4+1"}).do("attack", 15, 1, target="Ada")
    assert table.effects("Ada") == ["persistent bleed 2d4+2"]


def test_called_precision_damage_is_lost_on_the_immune():
    table = duel(crab={"immune": ["precision"]}).end()
    table.do("attack", {"total": 16}, {"total": 9, "precision": 3}, target="Crab", damage_type="piercing")
    assert lost(table, "Crab") == 6


def test_murk_needs_a_flat_check_first():
    table = duel({"concealment": 20}).do("attack", 4, target="Ada")
    assert (table.check.dc.total, lost(table)) == (5, 0)


def test_range_is_halved_under_water():
    table = duel(attack={"ranged": True, "range": 20, "damage_type": "piercing"}, ada={"x": 25})
    assert table.do("attack", 2, target="Ada").check.modifier.total == 6
    table.do("place", who="Ada", x=61).refuses("too-far", "attack", target="Ada")


def test_a_reaction_is_no_part_of_any_turn():
    table = duel().do("attack", 2, target="Ada").end().do("act", attack=True)
    assert table.do("attack", 2, who="Crab", target="Ada", opportunity=True).check.modifier.total == 10
    table.refuses("no-reaction", "attack", who="Crab", target="Ada", opportunity=True)


@pytest.fixture
def grabbed():
    table = duel(crab={"abilities": [CONSTRICT]}).do("attack", 10, 1, target="Ada")
    return table.do("grapple", 7, target="Ada")


def test_grab_takes_no_penalty_and_is_kept_with_an_action(grabbed):
    assert (grabbed.check.total, grabbed.check.dc.total, grabbed["Ada"].holder) == (
        15,
        15,
        grabbed["Crab"].id,
    )
    grabbed.end().refuses("carried", "swim", to="up")
    assert grabbed.end().do("grapple", target="Ada").end().end()["Ada"].is_gripped
    assert not grabbed.end()["Ada"].is_gripped


@pytest.mark.parametrize(
    "step", [{"do": "swim", "to": "ahead", "feet": 5}, {"do": "place", "who": "Ada", "x": 10}]
)
def test_moving_ends_a_grip(grabbed, step):
    assert grabbed.do(**step)["Ada"].holder is None


def test_constrict_takes_those_that_are_grabbed(grabbed):
    assert lost(use(grabbed, "constrict", 7, 12)) == 2 + 3
    duel(crab={"abilities": [CONSTRICT]}).refuses("no-target", "use", **{"with": "constrict"})


def test_escape(grabbed):
    grabbed.end().do("escape", 2).refuses("no-action", "escape")
    assert grabbed.do("escape", 17, force=True)["Ada"].holder is None


def test_the_restrained_only_escape_and_the_grabbed_may_lose_a_spell(grabbed):
    assert grabbed.end().do("cast", 4).status("Ada") == "suffocating"
    duel().do("grapple", 17, target="Ada").end().refuses("restrained", "cast")


def test_reposition_pulls_one_off_the_bank_and_trip_needs_footing():
    table = duel(crab={"depth": 0}, ada=ashore(depth=0)).do("trip", 12, 4, target="Ada")
    assert (table.effects("Ada"), lost(table)) == (["prone"], 4)
    table.do("reposition", 12, target="Ada", to="down")
    assert (table.place("Ada"), table.effects("Ada")) == ("surface", [])
    table.refuses("swimming", "trip", target="Ada")


@pytest.mark.parametrize(
    ("die", "damage", "effects", "air"),
    [(20, 0, [], 5), (10, 4, ["clumsy 1"], 5), (9, 9, ["clumsy 2"], 5), (1, 18, ["clumsy 3"], 4)],
)
def test_a_basic_save(die, damage, effects, air):
    degrees = {"success_effect": "clumsy", "effect": "clumsy 2", "critical_effect": "clumsy 3"}
    table = duel().do("save", die, who="Ada", type="fort", dc=15, damage=9, **degrees)
    assert (lost(table), table.effects("Ada"), table["Ada"].air) == (damage, effects, air)


def test_a_worse_condition_stays_and_retching_eases_it():
    table = duel().do("save", 2, who="Ada", type="fort", dc=14, effect="sickened 2")
    assert table.do("save", 9, who="Ada", type="fort", dc=19, effect="sickened 1").effects("Ada") == [
        "sickened 2"
    ]
    assert table.end().do("retch", 11).effects("Ada") == ["sickened 1"]


def test_poison_goes_by_stages():
    table = use(duel(crab={"abilities": [VENOM]}), "venom", 9, targets=["Ada"])
    assert (table.effects("Ada"), table["Ada"].value("enfeebled")) == (["venom 1"], 1)
    assert (table.end().end(9).effects("Ada"), table["Ada"].value("slowed"), lost(table)) == (
        ["venom 2"],
        1,
        3,
    )
    assert table.end().end(20).effects("Ada") == []


def test_incapacitation_helps_the_higher_level_in_each_save():
    stun = {"name": "stun", "save": "fort", "dc": 15, "effect": "paralyzed", "repeat": True}
    table = duel(crab={"abilities": [stun | {"tags": ["incapacitation"]}]}, ada={"level": 1})
    assert use(table, "stun", 1, targets=["Ada"]).effects("Ada") == ["paralyzed"]
    assert table.end().end(9).effects("Ada") == []


def test_fire_is_refused_under_water_and_a_recharge_skips_whole_turns():
    fire = {"name": "flame", "damage": 8, "damage_type": "fire"}
    table = duel(crab={"abilities": [fire, fire | {"name": "steam", "tags": ["steam"], "recharge": 1}]})
    table.refuses("fire", "use", **{"with": "flame"})
    assert lost(use(table, "steam", targets=["Ada"])) == 3
    table.end(times=2).refuses("spent", "use", **{"with": "steam"})
    use(table.end(times=2), "steam")


def test_an_aura_works_as_its_victims_turn_starts():
    aura = {"name": "dread", "aura": 10, "save": "will", "dc": 15, "effect": "slowed 1"}
    table = duel(crab={"abilities": [aura]}).end(10)
    assert table.state.so_far.actions == 2


def test_elite_is_applied_once_and_can_be_taken_back():
    table = duel(crab={"level": 2, "abilities": [CONSTRICT | {"uses": 1}]})
    plain = table["Crab"]
    elite = table.do("set", who="Crab", adjust="elite")["Crab"]
    assert (elite.level, elite.current_hp, elite.ac, elite.attacks[0].damage) == (3, 45, 18, "1d6+3")
    assert (elite.abilities[0].dc, elite.abilities[0].damage) == (19, "2d6+4")
    assert sheet_of(build(table.state.rules, sheet_of(elite))) == sheet_of(elite)
    assert table.do("set", who="Crab", adjust="weak")["Crab"].full_hp == 20
    assert table.do("set", who="Crab", adjust=None)["Crab"] == plain


@pytest.mark.parametrize("name", SPELLS.names)
def test_every_spell_can_be_cast_at_its_lowest_and_highest_rank(name):
    for rank in (1, 10):
        table = Table("pf2e", Ada=ashore(spell_dc=20), Bo=ashore(ac=10, hp=999))
        state, (ada, bo) = table.state, table.state.creatures
        state = replace(state, creatures=(replace(ada, abilities=(SPELLS.spell(ada, name, rank),)), bo))
        step = Use(using=name, targets=(bo.id,))
        events = apply(state, step, Answers(otherwise=lambda request: request.count)).events
        assert [type(each).__name__ for each in events].count("Affected") == 1


def test_cantrips_grow_with_their_caster_and_spells_with_their_rank():
    ada = Table("pf2e", Ada={"level": 5, "spell_dc": 21})["Ada"]
    arc, push = SPELLS.spell(ada, "electric arc"), SPELLS.spell(ada, "hydraulic push")
    assert (arc.damage, arc.dc, push.damage, push.bonus) == ("4d4", 21, "3d6", 11)
    assert SPELLS.spell(ada, "heal", 3).heal == "3d8+24"


def whole_turn(table, face):
    """What the attack key does, if every d20 shows that face and every other die a 1."""
    offer = next(each.offer for each in options(table.state) if each.offer.command == ATTACK)
    dice = Answers(otherwise=lambda request: face if request.sides == 20 else request.count)
    first = apply(table.state, offer.step, dice)
    events = [event for each in (first, *follow_ups(first, offer.then, dice)) for event in each.events]
    return [each.do for each in events if isinstance(each, Acted)]


@pytest.mark.parametrize(
    ("crab", "face", "actions"),
    [
        ({}, 2, ["attack"] * 3),
        ({"x": 20}, 10, ["swim", "attack", "grapple"]),
        ({"abilities": [CONSTRICT]}, 10, ["attack", "grapple", "use"]),
        ({"swim_speed": 0}, 2, ["attack", "attack", "swim"]),
    ],
)
def test_a_foes_whole_turn_is_one_offer(crab, face, actions):
    assert whole_turn(duel(crab=crab), face) == actions


def test_the_whole_turn_leaves_the_fallen_alone():
    assert whole_turn(duel(ada={"current_hp": 1}), 10) == ["attack"]


def test_a_flood_closes_over_one_that_is_grabbed():
    table = duel({"depth": 3, "rises": 5}, ada={"depth": 0}).do("grapple", 10, target="Ada").end(times=2)
    assert table.at("Ada") == (0, 8)


def test_a_fire_aura_is_idle_under_water():
    aura = {"name": "heat", "aura": 30, "damage": "3d6", "damage_type": "fire"}
    table = duel(crab={"abilities": [aura]}).end()
    assert lost(table.do("place", who="Crab", depth=0).end().end(9)) == 4


def test_an_elite_has_the_hit_points_that_its_script_gives():
    crab = duel(crab={"adjust": "elite", "current_hp": 8})["Crab"]
    assert (crab.current_hp, crab.full_hp) == (8, 40)


def test_spells_follow_their_casters_level_and_dc():
    table = Table("pf2e", Ada={"level": 2, "spell_dc": 18})
    spells = [SPELLS.spell(table["Ada"], *each) for each in (("frostbite",), ("hydraulic push", 2))]
    table.state = apply(table.state, Learn(who=table["Ada"].id, abilities=tuple(spells)), Answers()).state
    frost, push = table.do("set", who="Ada", level=3, spell_dc=19)["Ada"].abilities
    assert (frost.damage, frost.dc, push.damage, push.bonus) == ("3d4", 19, "5d6", 9)


TRIDENT = {"name": "trident", "bonus": 7, "damage": "1d8+2", "damage_type": "piercing"}
TRIDENTS = [TRIDENT, TRIDENT | {"name": "thrown trident", "bonus": 9, "thrown": True, "range": 20}]


@pytest.mark.parametrize(("x", "actions"), [(5, ["attack"] * 3), (10, ["swim", "attack", "attack"])])
def test_a_foe_keeps_hold_of_the_weapon_that_it_can_stab_with(x, actions):
    table = duel(crab={"attacks": TRIDENTS, "x": x})
    assert whole_turn(table, 2) == actions
    best = next(each for each in options(table.state) if each.offer.command == ATTACK)
    assert {each.using for each in best.checks if each.check == "attack"} == {"trident"}


def test_a_foe_that_cannot_close_throws_its_weapon_once():
    table = duel(crab={"attacks": TRIDENTS, "x": 10}).effect("Crab", "immobilized")
    assert whole_turn(table, 2) == ["attack"]
